// Stand-in: TObjectPtr.
#pragma once

#include "HAL/Platform.h"

template <class T>
class TObjectPtr
{
public:
	TObjectPtr() = default;
	TObjectPtr(std::nullptr_t) {}
	TObjectPtr(T* Object) : Pointer(Object) {}

	T* Get() const { return Pointer; }
	T* operator->() const { return Pointer; }
	operator T*() const { return Pointer; }

private:
	T* Pointer = nullptr;
};
