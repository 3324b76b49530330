#include "UsgraphPlay.h"

#include "Editor.h"
#include "Engine/World.h"
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "Selection.h"
#include "UsgraphComponent.h"
#include "UsgraphPage.h"
#include "UsgraphTool.h"

using UsgraphDetail::FLive;
using UsgraphDetail::FRunner;

void FUsgraphPlay::Tick()
{
	FUsgraphPage& Page = FUsgraphPage::Get();
	if (!GEditor || Page.GetServersStarted() == 0)
	{
		return;
	}
	KeepFullSpeed();
	if (ServersStarted != Page.GetServersStarted())
	{
		ServersStarted = Page.GetServersStarted();
		Selected.Reset();
		Entities.Reset();
		State.Reset();
	}
	for (const FString& Wish : Page.Listen())
	{
		Obey(Wish);
	}
	const UWorld* World = GEditor->PlayWorld;
	const FString Now = !World ? TEXT("stopped") : World->bDebugPauseExecution ? TEXT("paused") : TEXT("playing");
	if (!(Now == State))
	{
		State = Now;
		Page.Tell(State);
	}
	if (World)
	{
		FollowSelection();
	}
	if (Stream)
	{
		Stream->Flush();
	}
	if (!World && bRecording)
	{
		EndSession();
	}
}

void FUsgraphPlay::Close()
{
	FLive::Get().OnEntity = nullptr;
	Stream.reset();
	if (GEditor)
	{
		GEditor->ShouldDisableCPUThrottlingDelegates.RemoveAll([this](const UEditorEngine::FShouldDisableCPUThrottling& Other) { return Other.GetHandle() == FullSpeed; });
	}
}

void FUsgraphPlay::Obey(const FString& Wish)
{
	if (GEditor->PlayWorld && Wish == TEXT("pause") && GEditor->SetPIEWorldsPaused(true))
	{
		GEditor->PlaySessionPaused();
	}
	if (GEditor->PlayWorld && Wish == TEXT("resume") && GEditor->SetPIEWorldsPaused(false))
	{
		GEditor->PlaySessionResumed();
	}
	// The server has gone by what it wished for, and must hear what came of it.
	State.Reset();
}

void FUsgraphPlay::FollowSelection()
{
	TArray<AActor*> Actors;
	GEditor->GetSelectedActors()->GetSelectedObjects<AActor>(Actors);
	Actors.Add(Cast<AActor>(FLive::Get().Debugged.Get()));
	TArray<TWeakObjectPtr<UUsgraphComponent>> Now;
	bool bTold = false;
	for (AActor* Actor : Actors)
	{
		const APawn* Pawn = Cast<APawn>(Actor);
		const AController* Controller = Cast<AController>(Actor);
		AActor* const Partner = Pawn ? static_cast<AActor*>(Pawn->GetController()) : Controller ? static_cast<AActor*>(Controller->GetPawn()) : nullptr;
		for (const AActor* Owner : {Actor, Partner})
		{
			TArray<UUsgraphComponent*> Graphs;
			if (Owner)
			{
				Owner->GetComponents(Graphs);
			}
			for (UUsgraphComponent* Graph : Graphs)
			{
				if (!Graph->HasBegunPlay())
				{
					continue;
				}
				Now.Add(Graph);
				Record(*Graph);
				if (!bTold && Stream && !Selected.Contains(Graph))
				{
					bTold = true;
					FUsgraphPage::Get().Tell(FString::Printf(TEXT("select %d %s"), Stream->GetPort(), *FRunner::Of(*Graph).GetTapeName()));
				}
			}
		}
	}
	Selected = Now;
}

/** A pawn's label is the name that the designer knows. */
static FString UsgraphLabel(const UObject& Object)
{
	const AActor* Actor = Cast<AActor>(&Object);
	return Actor ? Actor->GetActorNameOrLabel() : Object.GetName();
}

void FUsgraphPlay::Record(UUsgraphComponent& Graph)
{
	if (FRunner::Of(Graph).GetTape())
	{
		return;
	}
	const AController* Controller = Cast<AController>(Graph.GetOwner());
	const FString Name = Controller && Controller->GetPawn() ? UsgraphLabel(*Controller->GetPawn()) : UsgraphLabel(*Graph.GetOwner());
	const int32 Count = Names.FindRef(Name) + 1;
	Names.Add(Name, Count);
	FRunner::Of(Graph).StartTape(Stream, Count == 1 ? Name : FString::Printf(TEXT("%s #%d"), *Name, Count));
	if (bRecording || !Stream)
	{
		return;
	}
	bRecording = true;
	if (Stream->GetPort() == 0)
	{
		UsgraphReport(TEXT("The debugger cannot attach, because the editor may not listen on 127.0.0.1."));
	}
	FLive::Get().OnEntity = [this](uint64 Entity, const UObject& Object)
	{
		if (!Entities.Contains(Entity))
		{
			Entities.Add(Entity);
			FUsgraphPage::Get().Tell(FString::Printf(TEXT("entity %llu %s"), Entity, *UsgraphLabel(Object)));
		}
	};
}

/** The debugger keeps its ticks, and takes the next session's agents for those of the same names. */
void FUsgraphPlay::EndSession()
{
	bRecording = false;
	FLive::Get().OnEntity = nullptr;
	Selected.Reset();
	Names.Reset();
	Entities.Reset();
	Stream->Restart();
}

/** The editor would drop to a few frames a second while the designer is in the browser. */
void FUsgraphPlay::KeepFullSpeed()
{
	if (!FullSpeed.IsValid())
	{
		const auto IsPlaying = UEditorEngine::FShouldDisableCPUThrottling::CreateLambda([] { return GEditor->PlayWorld != nullptr; });
		FullSpeed = IsPlaying.GetHandle();
		GEditor->ShouldDisableCPUThrottlingDelegates.Add(IsPlaying);
	}
}
