// Stand-in: USkeletalMeshComponent, which may have no animation instance.
#pragma once

#include "Components/SceneComponent.h"

class UAnimInstance;

class USkeletalMeshComponent : public USceneComponent
{
	STANDIN_CLASS(USkeletalMeshComponent, USceneComponent, CLASS_None, StandInAnimation)

public:
	UAnimInstance* GetAnimInstance() const { return StandInAnimation; }

	TObjectPtr<UAnimInstance> StandInAnimation;
};
