// Stand-in: the location of a vector key that is not set.
#pragma once

#include "CoreMinimal.h"

namespace FAISystem
{
inline const FVector InvalidLocation(MAX_flt, MAX_flt, MAX_flt);
inline bool IsValidLocation(const FVector& Location) { return Location.X < MAX_flt && Location.Y < MAX_flt && Location.Z < MAX_flt; }
} // namespace FAISystem
