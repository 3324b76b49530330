// Stand-in: integer types, build switches and memory functions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#ifndef WITH_EDITOR
#define WITH_EDITOR 0
#elif WITH_EDITOR
#include <atomic>
#include <chrono>
#include <deque>
#include <filesystem>
#include <fstream>
#include <mutex>
#endif

using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
using uint64 = unsigned long long;
using TCHAR = char16_t;

#ifndef UE_BUILD_SHIPPING
#define UE_BUILD_SHIPPING 0
#endif
#define ENABLE_VISUAL_LOG (!UE_BUILD_SHIPPING)
#define WITH_GAMEPLAY_DEBUGGER (!UE_BUILD_SHIPPING)
#define TEXT(Literal) u##Literal
#define check(Condition) { if (!(Condition)) { std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #Condition); std::abort(); } }

enum { INDEX_NONE = -1 };
inline uint64 GFrameCounter = 0;

template <class T>
std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
	return static_cast<std::remove_reference_t<T>&&>(Value);
}

inline bool IsInGameThread() { return true; }

struct FMemory
{
	static void* Memcpy(void* To, const void* From, std::size_t Size) { return std::memcpy(To, From, Size); }
	static int32 Memcmp(const void* A, const void* B, std::size_t Size) { return std::memcmp(A, B, Size); }
};
