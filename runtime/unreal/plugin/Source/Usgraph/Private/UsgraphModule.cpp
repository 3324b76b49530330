// The module, and its category in the Gameplay Debugger.
#include "CoreMinimal.h"
#include "Modules/ModuleManager.h"

#if WITH_GAMEPLAY_DEBUGGER && !UE_BUILD_SHIPPING
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "GameplayDebugger.h"
#include "GameplayDebuggerCategory.h"
#include "UsgraphComponent.h"

class FUsgraphDebuggerCategory : public FGameplayDebuggerCategory
{
public:
	static TSharedRef<FGameplayDebuggerCategory> MakeInstance()
	{
		return MakeShareable(new FUsgraphDebuggerCategory());
	}

	virtual void CollectData(APlayerController* OwnerPC, AActor* DebugActor) override
	{
#if USGRAPH_LIVE
		UsgraphDetail::FLive::Get().Debugged = DebugActor;
#endif
		AddGraphsOf(DebugActor);
		if (const APawn* Pawn = Cast<APawn>(DebugActor))
		{
			AddGraphsOf(Pawn->GetController());
		}
	}

private:
	void AddGraphsOf(const AActor* Actor)
	{
		TArray<UUsgraphComponent*> Graphs;
		if (Actor)
		{
			Actor->GetComponents(Graphs);
		}
		for (UUsgraphComponent* Graph : Graphs)
		{
			for (const FString& Line : Graph->DescribeGraph())
			{
				AddTextLine(FString::Printf(TEXT("{%s}%s"), **Line == TEXT('>') ? TEXT("green") : TEXT("white"), *Line));
			}
		}
	}
};

class FUsgraphModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		IGameplayDebugger& Debugger = IGameplayDebugger::Get();
		Debugger.RegisterCategory(
			TEXT("Usgraph"),
			IGameplayDebugger::FOnGetCategory::CreateStatic(&FUsgraphDebuggerCategory::MakeInstance),
			EGameplayDebuggerCategoryState::EnabledInGameAndSimulate);
		Debugger.NotifyCategoriesChanged();
	}

	virtual void ShutdownModule() override
	{
		if (IGameplayDebugger::IsAvailable())
		{
			IGameplayDebugger::Get().UnregisterCategory(TEXT("Usgraph"));
			IGameplayDebugger::Get().NotifyCategoriesChanged();
		}
	}
};

IMPLEMENT_MODULE(FUsgraphModule, Usgraph)
#else
IMPLEMENT_MODULE(FDefaultModuleImpl, Usgraph)
#endif
