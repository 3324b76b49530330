// Stand-in: UWorld, which holds and ticks its actors.
#pragma once

#include "Engine/LatentActionManager.h"
#include "GameFramework/Actor.h"
#include "TimerManager.h"
#include "UObject/UObjectGlobals.h"

class UWorld : public UObject
{
	STANDIN_CLASS(UWorld, UObject, CLASS_None, Actors)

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

	void StandInTick(float DeltaSeconds)
	{
		TimeSeconds += DeltaSeconds;
		for (AActor* Actor : TArray(Actors))
		{
			if (!IsValid(Actor)) continue;
			for (UActorComponent* Component : TArray(Actor->StandInComponents))
			{
				if (IsValid(Component) && Component->PrimaryComponentTick.bCanEverTick)
				{
					Component->TickComponent(DeltaSeconds, LEVELTICK_All, &Component->PrimaryComponentTick);
				}
			}
		}
	}

private:
	TArray<TObjectPtr<AActor>> Actors;
	FLatentActionManager LatentActions;
	FTimerManager Timers;
	double TimeSeconds = 0.0;
};
