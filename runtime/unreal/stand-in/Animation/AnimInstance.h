// Stand-in: plays one montage at a time. An end delegate belongs to the montage that is playing when it is set.
#pragma once

#include "UObject/WeakObjectPtr.h"

class UAnimMontage;

using FOnMontageEnded = TDelegate<void(UAnimMontage*, bool)>;

class UAnimInstance : public UObject
{
	STANDIN_CLASS(UAnimInstance, UObject, CLASS_None, StandInPlaying)

public:
	float Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate = 1.0f)
	{
		StandInEnd(true);
		StandInPlaying = MontageToPlay, StandInRate = InPlayRate;
		return MontageToPlay ? 1.0f : 0.0f;
	}

	void Montage_JumpToSection(FName SectionName, const UAnimMontage* Montage) { StandInSection = SectionName; }
	void Montage_SetEndDelegate(FOnMontageEnded& InOnMontageEnded, UAnimMontage* Montage) { if (Montage == StandInPlaying) OnEnded = InOnMontageEnded; }
	void Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage) { if (Montage == StandInPlaying) StandInEnd(true); }

	void StandInEnd(bool bInterrupted)
	{
		OnEnded.ExecuteIfBound(StandInPlaying, bInterrupted);
		OnEnded = {}, StandInPlaying = nullptr;
	}

	TObjectPtr<UAnimMontage> StandInPlaying;
	float StandInRate = 0.0f;
	FName StandInSection;

private:
	FOnMontageEnded OnEnded;
};
