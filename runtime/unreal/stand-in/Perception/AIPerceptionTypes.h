// Stand-in: senses and stimuli.
#pragma once

#include "AITypes.h"

class AActor;

struct FAISenseID
{
	bool operator==(const FAISenseID&) const = default;

	const void* StandInClass = nullptr;
};

struct FAIStimulus
{
	bool WasSuccessfullySensed() const { return bStandInSensed; }
	bool IsExpired() const { return bStandInExpired; }

	FAISenseID Type;
	FVector StimulusLocation = FAISystem::InvalidLocation;
	float Strength = 1.0f;
	float StandInAge = 0.0f;
	bool bStandInSensed = true;
	bool bStandInExpired = false;
};
