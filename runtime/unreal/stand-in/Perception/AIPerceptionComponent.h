// Stand-in: UAIPerceptionComponent, which keeps an entry after its actor has gone or its stimuli have expired.
#pragma once

#include "GameFramework/Actor.h"
#include "Perception/AIPerceptionTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"

struct FActorPerceptionInfo
{
	bool HasAnyKnownStimulus() const { return !LastSensedStimuli.IsEmpty() && !LastSensedStimuli[0].IsExpired(); }

	bool IsSenseActive(const FAISenseID Sense) const
	{
		for (const FAIStimulus& Stimulus : LastSensedStimuli) if (Stimulus.Type == Sense) return Stimulus.WasSuccessfullySensed();
		return false;
	}

	FVector GetLastStimulusLocation(float* OptionalAge = nullptr) const
	{
		if (OptionalAge) *OptionalAge = LastSensedStimuli[0].StandInAge;
		return LastSensedStimuli[0].StimulusLocation;
	}

	TWeakObjectPtr<AActor> Target;
	TArray<FAIStimulus> LastSensedStimuli;
	uint32 bIsHostile : 1;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FActorPerceptionUpdatedDelegate, AActor*, Actor, FAIStimulus, Stimulus);

class UAIPerceptionComponent : public UActorComponent
{
	STANDIN_CLASS(UAIPerceptionComponent, UActorComponent, CLASS_None)

	using FData = TMap<const void*, FActorPerceptionInfo>;

	struct FIterator
	{
		explicit operator bool() const { return At != End; }
		void operator++() { ++At; }
		const FActorPerceptionInfo& Value() const { return At->Value; }

		decltype(FData().begin()) At, End;
	};

public:
	FIterator GetPerceptualDataConstIterator() const { return {Data.begin(), Data.end()}; }

	/** It replaces all that is known of the actor. */
	void StandInSense(AActor* Actor, const FAIStimulus& Stimulus)
	{
		Data.Add(Actor, {Actor, {Stimulus}, 1});
		OnTargetPerceptionUpdated.Broadcast(Actor, Stimulus);
	}

	FActorPerceptionUpdatedDelegate OnTargetPerceptionUpdated;

private:
	FData Data;
};
