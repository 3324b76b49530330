// Stand-in: UWorld, which holds and ticks its actors and subsystems.
#pragma once

#include "Engine/LatentActionManager.h"
#include "GameFramework/Actor.h"
#include "Subsystems/WorldSubsystem.h"
#include "TimerManager.h"
#include "UObject/UObjectGlobals.h"

class UWorld : public UObject
{
	STANDIN_CLASS(UWorld, UObject, CLASS_None, Actors, Subsystems)

public:
	UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	double GetTimeSeconds() const { return TimeSeconds; }
	FLatentActionManager& GetLatentActionManager() { return LatentActions; }
	FTimerManager& GetTimerManager() { return Timers; }

	template <class T>
	T* SpawnActor()
	{
		T* Actor = NewObject<T>(this);
		Actors.Add(Actor);
		return Actor;
	}

	template <class T>
	T* GetSubsystem() const
	{
		for (UTickableWorldSubsystem* Subsystem : Subsystems) if (Cast<T>(Subsystem)) return Cast<T>(Subsystem);
		return nullptr;
	}

	/** What the engine does for every class of subsystem when it makes a world. */
	template <class T>
	T* StandInOfferSubsystem(EWorldType::Type WorldType = EWorldType::Game)
	{
		T* Subsystem = NewObject<T>(this);
		Subsystem->StandInWorldType = WorldType;
		if (!Subsystem->ShouldCreateSubsystem(this)) return nullptr;
		Subsystems.Add(Subsystem);
		FSubsystemCollectionBase Collection;
		Subsystem->Initialize(Collection);
		return Subsystem;
	}

	virtual void BeginDestroy() override
	{
		for (UTickableWorldSubsystem* Subsystem : Subsystems)
		{
			Subsystem->Deinitialize();
			check(!Subsystem->bStandInTicking);
		}
	}

	const TArray<TObjectPtr<AActor>>& StandInActors() const { return Actors; }

	void StandInTick(float DeltaSeconds)
	{
		TimeSeconds += DeltaSeconds;
		for (UTickableWorldSubsystem* Subsystem : Subsystems) if (Subsystem->bStandInTicking) Subsystem->Tick(DeltaSeconds);
		for (AActor* Actor : TArray(Actors))
		{
			if (!IsValid(Actor)) continue;
			for (UActorComponent* Component : TArray(Actor->StandInComponents))
			{
				if (IsValid(Component) && Component->PrimaryComponentTick.bCanEverTick && Component->bStandInTickEnabled)
				{
					Component->TickComponent(DeltaSeconds * Actor->CustomTimeDilation, LEVELTICK_All, &Component->PrimaryComponentTick);
				}
			}
		}
	}

private:
	TArray<TObjectPtr<AActor>> Actors;
	TArray<TObjectPtr<UTickableWorldSubsystem>> Subsystems;
	FLatentActionManager LatentActions;
	FTimerManager Timers;
	double TimeSeconds = 0.0;
};
