// Stand-in: the location of a vector key that is not set, and the small types of a controller.
#pragma once

#include "CoreMinimal.h"

namespace FAISystem
{
inline const FVector InvalidLocation(MAX_flt, MAX_flt, MAX_flt);
inline bool IsValidLocation(const FVector& Location) { return Location.X < MAX_flt && Location.Y < MAX_flt && Location.Z < MAX_flt; }
inline const FRotator InvalidRotation(MAX_flt, MAX_flt, MAX_flt);
inline bool IsValidRotation(const FRotator& Rotation) { return !(Rotation == InvalidRotation); }
} // namespace FAISystem

namespace EAIFocusPriority
{
using Type = uint8;
inline constexpr Type Gameplay = 2;
} // namespace EAIFocusPriority

namespace EAILogicResuming { enum Type { Continue, RestartedInstead }; }

struct FAIRequestID
{
	FAIRequestID(uint32 InRequestID = ~0u) : RequestID(InRequestID) {}
	bool IsValid() const { return RequestID != ~0u; }
	uint32 GetID() const { return RequestID; }

private:
	uint32 RequestID;
};
