// An automation test with a world of its own, in which garbage is collected after every tick.
#pragma once

#include "AIController.h"
#include "Engine/Engine.h"
#include "Engine/World.h"
#include "GameClasses.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerState.h"
#include "GameFramework/WorldSettings.h"
#include "Misc/AutomationTest.h"

struct FScene
{
	explicit FScene(FAutomationTestBase& InTest) : Test(InTest)
	{
		GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
		World->InitializeActorsForPlay(FURL());
		World->GetWorldSettings()->NotifyBeginPlay();
	}

	~FScene()
	{
		// The hooks refer to what has gone with the scene's function.
		for (const TWeakObjectPtr<UGameGuard>& Guard : Guards)
		{
			if (Guard.IsValid()) Guard->Hook = nullptr;
		}
		GEngine->DestroyWorldContext(World);
		World->DestroyWorld(false);
		CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS);
	}

	APawn* SpawnPawn(FName Name = NAME_None)
	{
		FActorSpawnParameters Parameters;
		Parameters.Name = Name;
		return World->SpawnActor<APawn>(Parameters);
	}

	AAIController* SpawnAgent()
	{
		AAIController* Controller = World->SpawnActor<AAIController>();
		Controller->Possess(SpawnPawn());
		return Controller;
	}

	template <class T = UGameGuard>
	T* Add(AActor* Owner = nullptr)
	{
		T* Component = NewObject<T>(Owner ? Owner : SpawnAgent());
		Component->RegisterComponent();
		if constexpr (std::is_same_v<T, UGameGuard>) Guards.Add(Component);
		return Component;
	}

	void Tick(int32 Count = 1)
	{
		for (; Count > 0; --Count)
		{
			++GFrameCounter;
			World->Tick(LEVELTICK_All, 0.25f);
			CollectGarbage(GARBAGE_COLLECTION_KEEPFLAGS);
		}
	}

	void Expect(bool bHolds, const std::string& Otherwise, int32 Line)
	{
		if (!bHolds) Test.AddError(UTF8_TO_TCHAR(("line " + std::to_string(Line) + ": " + Otherwise).c_str()));
	}

	FAutomationTestBase& Test;
	UWorld* World = UWorld::CreateWorld(EWorldType::Game, false);
	TArray<TWeakObjectPtr<UGameGuard>> Guards;
};

inline APawn* PawnOf(const UActorComponent* Component) { return Cast<AController>(Component->GetOwner())->GetPawn(); }

/** Gives the agent a player state, so that its controller outlives its pawn. */
inline void DestroyPawnOnly(const UActorComponent* Component)
{
	Cast<AController>(Component->GetOwner())->PlayerState = Component->GetWorld()->SpawnActor<APlayerState>();
	PawnOf(Component)->Destroy();
}

inline int32 CountOf(const std::vector<std::string>& Lines, const char* Part)
{
	int32 Count = 0;
	for (const std::string& Line : Lines) Count += Line.find(Part) != std::string::npos ? 1 : 0;
	return Count;
}

#define SCENE(Name) \
	static void Name(FScene& Scene); \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(F##Name, "Usgraph.Scenes." #Name, EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter) \
	bool F##Name::RunTest(const FString& Parameters) \
	{ \
		FScene Scene(*this); \
		Name(Scene); \
		return true; \
	} \
	static void Name(FScene& Scene)

#define EXPECT(Condition) Scene.Expect(Condition, "expected " #Condition, __LINE__)

#define EXPECT_JOURNAL(Guard, Expected) \
	{ \
		const std::string Found = (Guard)->TakeJournal(); \
		Scene.Expect(Found == Expected, "the journal is: " + Found, __LINE__); \
	}
