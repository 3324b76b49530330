// What a ready-made target list reads from AI Perception.
#pragma once

#include "CoreMinimal.h"

class AActor;

namespace UsgraphDetail
{
class FRunner;

/** An actor that is sensed or still remembered. */
struct FPerceived
{
	AActor* Actor = nullptr;
	/** Where it was last sensed, how far that is from the pawn, and how many seconds ago it was. */
	FVector Position = FVector(0.0, 0.0, 0.0);
	float Distance = 0.0f;
	float Age = 0.0f;
	bool bSeen = false;
	bool bHeard = false;
	bool bHostile = false;
};

/** It reads the controller's AI Perception component, or else the pawn's. */
USGRAPH_API void ForEachPerceived(const FRunner& Runner, TFunctionRef<void(const FPerceived&)> Visit);
} // namespace UsgraphDetail
