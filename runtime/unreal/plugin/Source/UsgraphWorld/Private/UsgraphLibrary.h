// Calls into the Rust library, which a project need not have.
#pragma once

#include "CoreMinimal.h"
#include "UsgraphInterface.h"

DECLARE_LOG_CATEGORY_EXTERN(LogUsgraphWorld, Log, All);

// USGRAPH_CALL says whether a call succeeded, and logs why if it did not. Without the library the call is still
// type-checked, but never made, so nothing needs linking.
#if WITH_USGRAPH_LIBRARY
#define USGRAPH_CALL(Call) UsgraphLibrary::Succeeded(Call)
#define USGRAPH_FREE(Call) Call
#else
#define USGRAPH_CALL(Call) UsgraphLibrary::Succeeded(decltype(Call)(USGRAPH_RESULT_INTERNAL))
#define USGRAPH_FREE(Call) decltype(Call)()
#endif

namespace UsgraphLibrary
{
/** Whether the library is linked, and is the one that this module was written for. */
bool IsUsable();
bool Succeeded(UsgraphResult Result);

/** Copies a save, and frees it. */
TArray<uint8> Take(UsgraphBytes& Bytes);

inline UsgraphVec3 ToLibrary(const FVector& Vector) { return {Vector.X, Vector.Y, Vector.Z}; }
inline FVector ToEngine(const UsgraphVec3& Vector) { return FVector(Vector.x, Vector.y, Vector.z); }
} // namespace UsgraphLibrary
