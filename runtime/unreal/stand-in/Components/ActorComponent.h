// Stand-in: UActorComponent, which checks that overrides call Super.
#pragma once

#include "UObject/Object.h"

class AActor;

namespace EEndPlayReason { enum Type : int { Destroyed, LevelTransition, EndPlayInEditor, RemovedFromWorld, Quit }; }
enum ELevelTick : int { LEVELTICK_TimeOnly, LEVELTICK_ViewportsOnly, LEVELTICK_All };
struct FActorComponentTickFunction { bool bCanEverTick = false; };

class UActorComponent : public UObject
{
	STANDIN_CLASS(UActorComponent, UObject, CLASS_Abstract)

public:
	UActorComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get()) {}

	virtual void BeginPlay() { bStandInPlaying = true; }
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) { bStandInPlaying = false; }
	virtual void TickComponent(float DeltaTime, enum ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) {}
	bool HasBegunPlay() const { return bStandInPlaying; }
	void SetComponentTickEnabled(bool bEnabled) { bStandInTickEnabled = bEnabled; }
	AActor* GetOwner() const { return reinterpret_cast<AActor*>(GetOuter()); }

	void RegisterComponent()
	{
		StandInAttach(*this);
		BeginPlay();
		check(bStandInPlaying);
	}

	void DestroyComponent(bool bPromoteChildren = false)
	{
		if (bStandInPlaying) EndPlay(EEndPlayReason::Destroyed);
		check(!bStandInPlaying);
		MarkAsGarbage();
	}

	FActorComponentTickFunction PrimaryComponentTick;
	bool bStandInPlaying = false;
	bool bStandInTickEnabled = true;
	/** Set by the actor's header, which this one must not include. */
	static inline void (*StandInAttach)(UActorComponent&) = nullptr;
};
