// Stand-in: UWorld, which holds and ticks its actors and subsystems.
#pragma once

#include "Engine/LatentActionManager.h"
#include "GameFramework/Actor.h"
#include "GameFramework/WorldSettings.h"
#include "Subsystems/WorldSubsystem.h"
#include "TimerManager.h"
#include "UObject/UObjectGlobals.h"

struct FURL {};
struct FActorSpawnParameters { FName Name; };

class UWorld : public UObject
{
	STANDIN_CLASS(UWorld, UObject, CLASS_None, Actors, Subsystems)

public:
	UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	double GetTimeSeconds() const { return TimeSeconds; }
	FLatentActionManager& GetLatentActionManager() { return LatentActions; }
	FTimerManager& GetTimerManager() { return Timers; }

	static UWorld* CreateWorld(EWorldType::Type InWorldType, bool bInformEngineOfWorld) { return NewObject<UWorld>(nullptr); }
	void InitializeActorsForPlay(const FURL& InURL) {}
	AWorldSettings* GetWorldSettings() { return &Settings; }
	void DestroyWorld(bool bInformEngineOfWorld) {}

	/** The engine ticks nothing twice in one frame. */
	void Tick(ELevelTick TickType, float DeltaSeconds)
	{
		check(LastFrame != GFrameCounter);
		LastFrame = GFrameCounter;
		if (StandInBeforeTick) StandInBeforeTick(*this);
		if (!bDebugPauseExecution) StandInTick(DeltaSeconds);
	}

	bool bDebugPauseExecution = false;
	static inline void (*StandInBeforeTick)(UWorld&) = nullptr;

	template <class T>
	T* SpawnActor(const FActorSpawnParameters& SpawnParameters = {})
	{
		T* Actor = NewObject<T>(this, T::StaticClass(), SpawnParameters.Name);
		Actors.Add(Actor);
		return Actor;
	}

	template <class T>
	T* GetSubsystem() const
	{
		if (!Offered.Contains(T::StaticClass())) GetWorld()->StandInOfferSubsystem<T>();
		for (UTickableWorldSubsystem* Subsystem : Subsystems) if (Cast<T>(Subsystem)) return Cast<T>(Subsystem);
		return nullptr;
	}

	/** What the engine does for every class of subsystem when it makes a world. Here it waits for the first use. */
	template <class T>
	T* StandInOfferSubsystem(EWorldType::Type WorldType = EWorldType::Game)
	{
		Offered.Add(T::StaticClass());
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
	TArray<UClass*> Offered;
	FLatentActionManager LatentActions;
	FTimerManager Timers;
	AWorldSettings Settings;
	uint64 LastFrame = 0;
	double TimeSeconds = 0.0;
};
