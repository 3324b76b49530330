// A test: a world of its own, in which garbage is collected after every tick.
#pragma once

#include "AIController.h"
#include "Engine/World.h"
#include "GameClasses.h"
#include "GameFramework/Pawn.h"

struct FScene
{
	FScene() { StandIn::LogLines.clear(); }
	~FScene() { StandIn::CollectGarbage(nullptr); }

	APawn* SpawnPawn(const TCHAR* Name = TEXT("Pawn"))
	{
		APawn* Pawn = World->SpawnActor<APawn>();
		Pawn->StandInName = Name;
		return Pawn;
	}

	AAIController* SpawnAgent()
	{
		AAIController* Controller = World->SpawnActor<AAIController>();
		Controller->StandInPawn = SpawnPawn();
		Controller->GetPawn()->StandInController = Controller;
		return Controller;
	}

	template <class T = UGameGuard>
	T* Add(AActor* Owner = nullptr)
	{
		T* Component = NewObject<T>(Owner ? Owner : SpawnAgent());
		Component->RegisterComponent();
		return Component;
	}

	void Tick(int32 Count = 1)
	{
		for (; Count > 0; --Count)
		{
			World->StandInTick(0.25f);
			StandIn::CollectGarbage(World);
		}
	}

	UWorld* World = NewObject<UWorld>(nullptr);
};

inline std::vector<std::pair<std::string, void (*)(FScene&)>> Scenes;

inline APawn* PawnOf(const UActorComponent* Component) { return Cast<AController>(Component->GetOwner())->GetPawn(); }

/** Gives the agent a player state, so that its controller outlives its pawn. */
inline void DestroyPawnOnly(const UActorComponent* Component)
{
	Cast<AController>(Component->GetOwner())->bStandInHasPlayerState = true;
	PawnOf(Component)->Destroy();
}

inline int32 CountOf(const std::vector<std::string>& Lines, const char* Part)
{
	int32 Count = 0;
	for (const std::string& Line : Lines) Count += Line.find(Part) != std::string::npos;
	return Count;
}

#define SCENE(Name) \
	static void Name(FScene& Scene); \
	static const bool bAdded##Name = (Scenes.emplace_back(#Name, &Name), true); \
	static void Name(FScene& Scene)

#define EXPECT_JOURNAL(Guard, Expected) \
	{ \
		const std::string Found = (Guard)->TakeJournal(); \
		if (Found != Expected) std::fprintf(stderr, "the journal is: %s\n", Found.c_str()); \
		check(Found == Expected); \
	}
