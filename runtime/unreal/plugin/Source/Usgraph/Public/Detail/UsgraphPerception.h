// What ready-made lists and events read from AI Perception.
#pragma once

#include "CoreMinimal.h"

class AActor;
class UAIPerceptionComponent;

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

/** What a ready-made event is told. */
struct FStimulus
{
	enum class EKind : uint8 { Seen, Lost, Heard, Damaged };

	EKind Kind = EKind::Seen;
	AActor* Source = nullptr;
	FVector At = FVector(0.0, 0.0, 0.0);
	float Strength = 0.0f;
};

/** The controller's AI Perception component, or else the pawn's. */
UAIPerceptionComponent* FindPerception(const FRunner& Runner);

USGRAPH_API void ForEachPerceived(const FRunner& Runner, TFunctionRef<void(const FPerceived&)> Visit);
} // namespace UsgraphDetail
