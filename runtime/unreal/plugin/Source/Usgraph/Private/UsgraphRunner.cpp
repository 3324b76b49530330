// Starting, stopping and ticking. The tasks and factors, and saving, have files of their own.
#include "Detail/UsgraphRunner.h"

#include "AIController.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BehaviorTree/BlackboardData.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "UsgraphComponent.h"
#include "UsgraphLog.h"
#include "VisualLogger/VisualLogger.h"

namespace UsgraphDetail
{
FRunner& FRunner::Of(UUsgraphComponent& Component)
{
	return Component.UsgraphRunner;
}

void FRunner::SetPaused(bool bPaused)
{
	if (bPaused != bGraphPaused)
	{
		const double Now = GetWorldTime();
		PausedFor += bPaused ? 0.0 : Now - PausedAt;
		PausedAt = Now;
		bGraphPaused = bPaused;
	}
}

void FRunner::Switch(EMode NewMode)
{
	bOnClient |= Graph.GetOwner() && !Graph.GetOwner()->HasAuthority();
	Mode = bOnClient && !Graph.bRunGraphOnClients ? EMode::Stopped : NewMode;
	bEverDriven |= Mode == EMode::Driven;
	++Epoch;
	bWasIdle = true;
	bAbortWanted = true;
	AbortIfWanted();
}

void FRunner::End()
{
	Switch(EMode::Stopped);
#if USGRAPH_LIVE
	// A tape that is in the middle of a tick cannot record the abort below.
	Tape.reset();
#endif
	// If one of the graph's own events brought this about, an abort that waited for it would come too late. But a
	// `finally` that is under way must not begin again.
	if (Loan && !bInsideCleanUp)
	{
		TakeBack();
		AbortIfWanted();
	}
	for (int32 Task = 0; Task < Runs.Num(); ++Task)
	{
		AbortTask(Task);
	}
}

bool FRunner::TakeTurn(float& DeltaSeconds)
{
	if (bGraphPaused)
	{
		return false;
	}
	OwedSeconds += static_cast<double>(DeltaSeconds);
	const bool bScheduled = ++Frame % static_cast<uint32>(FMath::Max(Graph.FramesPerGraphTick, 1)) == 0;
	if (!bScheduled && !bWoken && !bRethinkWanted && !bWasIdle && !MustHalt())
	{
		return false;
	}
	DeltaSeconds = static_cast<float>(OwedSeconds);
	OwedSeconds = 0.0;
	bWoken = false;
	return true;
}

EStatus FRunner::Advance(float DeltaSeconds)
{
	if (bGraphPaused || bInsideBrain)
	{
		return EStatus::Running;
	}
	if (BeginTick(DeltaSeconds))
	{
		Graph.TickBrain(DeltaSeconds);
	}
	return EndTick();
}

void FRunner::AdvanceTogether(TArray<UUsgraphComponent*>& Members, float DeltaSeconds)
{
	Members.RemoveAll([](UUsgraphComponent* Member) { return !Of(*Member).TicksItself() || Of(*Member).bGraphPaused || Of(*Member).bWasIdle; });
	TArray<UUsgraphComponent*> Ticking;
	Ticking.Reserve(Members.Num());
	for (UUsgraphComponent* Member : Members)
	{
		float OwnDeltaSeconds = DeltaSeconds;
		if (Of(*Member).BeginTick(OwnDeltaSeconds))
		{
			Ticking.Add(Member);
		}
	}
	if (!Ticking.IsEmpty())
	{
		Ticking[0]->TickBrains(Ticking, DeltaSeconds);
	}
	for (UUsgraphComponent* Member : Members)
	{
		Of(*Member).EndTick();
	}
}

bool FRunner::BeginTick(float& DeltaSeconds)
{
	if (!bPassUnderWay || bAwaitsPawn)
	{
		PassPawn = FindPawn();
		bAwaitsPawn &= !PassPawn.IsValid();
	}
	TickEpoch = Epoch;
	TickStatus = EStatus::Running;
	if (MustHalt())
	{
		return false;
	}
	const double Now = GetWorldTime() - PausedFor;
	if (bBrainSeeded && bWasIdle)
	{
		DeltaSeconds = static_cast<float>(Now - LastTickTime);
	}
	SeedIfNew();
	if (bRethinkWanted)
	{
		Graph.RethinkBrain();
	}
	LastTickTime = Now;
	bWasIdle = bRethinkWanted = false;
	bInsideBrain = true;
	Graph.ListenToSenses();
	ExchangeKeys();
	return true;
}

void FRunner::SeedIfNew()
{
	if (!bBrainSeeded)
	{
		const uint64 Seed = Graph.RandomSeed != 0 ? static_cast<uint64>(Graph.RandomSeed) : static_cast<uint64>(FMath::Rand()) << 32 | Graph.GetUniqueID();
		Graph.SeedBrain(Seed);
		Frame = static_cast<uint32>(Seed ^ (Seed >> 32));
		bBrainSeeded = true;
		LastTickTime = (bGraphPaused ? PausedAt : GetWorldTime()) - PausedFor;
	}
}

void FRunner::LeaveBrain()
{
	ExchangeKeys();
	bPassUnderWay = TickStatus == EStatus::Running;
	RecordScores();
	bInsideBrain = false;
	DeliverEvents();
}

void FRunner::Send(TFunction<void()> Deliver)
{
	SeedIfNew();
	bWoken = true;
	if (bInsideBrain)
	{
		Undelivered.Add(MoveTemp(Deliver));
	}
	else
	{
		Deliver();
	}
}

void FRunner::DeliverEvents()
{
	for (const TFunction<void()>& Deliver : Undelivered)
	{
		Deliver();
	}
	Undelivered.Reset();
}

void FRunner::TakeBack()
{
	if (FLoan* Left = Loan)
	{
		Loan = nullptr;
		Left->Return();
		LeaveBrain();
	}
}

EStatus FRunner::EndTick()
{
	const EStatus Status = TickStatus;
	// A loop waits for a pawn, and so does a single pass that has not begun. A tree's pass fails.
	const bool bHalted = Status == EStatus::Running && MustHalt() && !bAwaitsPawn;
	const bool bOver = Status != EStatus::Running || (bHalted && (bPassUnderWay || Mode == EMode::Driven));
	if (bOver && Epoch == TickEpoch && Mode != EMode::Looping)
	{
		Switch(EMode::Stopped);
	}
	bWasIdle |= bHalted;
	bAbortWanted |= bHalted;
	AbortIfWanted();
	if (Status != EStatus::Running)
	{
		Graph.OnPassEnded.Broadcast(Status == EStatus::Success);
	}
	return bHalted ? EStatus::Failure : Status;
}

void FRunner::AbortIfWanted()
{
	// Another agent's task may be destroying this one, whose abort then cannot wait for the rest of the crowd.
	if (bAbortWanted && Calls == 0)
	{
		TakeBack();
	}
	if (bInsideBrain || !bAbortWanted)
	{
		return;
	}
	if (bPassUnderWay)
	{
		bInsideBrain = true;
		ExchangeKeys();
		Graph.AbortBrain();
		ExchangeKeys();
		bInsideBrain = bPassUnderWay = bAwaitsPawn = false;
		DeliverEvents();
	}
	bAbortWanted = false;
}

bool FRunner::MustHalt() const
{
	return bAbortWanted || !PassPawn.IsValid() || PassPawn.Get() != FindPawn();
}

AAIController* FRunner::GetController() const
{
	const APawn* OwningPawn = Cast<APawn>(Graph.GetOwner());
	return OwningPawn ? Cast<AAIController>(OwningPawn->GetController()) : Cast<AAIController>(Graph.GetOwner());
}

APawn* FRunner::GetPawn() const
{
	return PassPawn.Get();
}

APawn* FRunner::FindPawn() const
{
	if (const AController* OwningController = Cast<AController>(Graph.GetOwner()))
	{
		return OwningController->GetPawn();
	}
	return Cast<APawn>(Graph.GetOwner());
}

double FRunner::GetWorldTime() const
{
	return Graph.GetWorld() ? Graph.GetWorld()->GetTimeSeconds() : 0.0;
}

bool FRunner::SetKey(const FString& Name, const FValue& Value)
{
	return Graph.SetKeyByName(*Name, Value);
}

void FRunner::ExchangeKeys()
{
	AAIController* AI = Graph.bBindBlackboard || Graph.BlackboardAsset ? GetController() : nullptr;
	if (!IsValid(AI))
	{
		return;
	}
	UBlackboardComponent* Board = AI->GetBlackboardComponent();
	if (!Board && Graph.BlackboardAsset)
	{
		AI->UseBlackboard(Graph.BlackboardAsset, Board);
	}
	if (!Board || !Board->GetBlackboardAsset())
	{
		UsgraphWarnOnce(Graph, TEXT("no key is bound, because the controller has no Blackboard. Set Blackboard Asset."));
		return;
	}
	Binding.Begin(Graph, *Board);
	Graph.BindKeys(Binding);
}

void FRunner::Record(const TCHAR* What, int32 Task) const
{
	UE_VLOG(Graph.GetOwner(), LogUsgraph, Log, TEXT("%s %s"), What, Runs[Task].Name);
}

void FRunner::RecordScores()
{
#if ENABLE_VISUAL_LOG && !UE_BUILD_SHIPPING
	if (FVisualLogger::IsRecording())
	{
		for (const FString& Line : Describe())
		{
			UE_VLOG(Graph.GetOwner(), LogUsgraph, Log, TEXT("%s"), *Line);
		}
	}
#endif
}

#if !UE_BUILD_SHIPPING
TArray<FString> FRunner::Describe()
{
	FString Tasks;
	for (const FTaskRun& Run : Runs)
	{
		if (Run.Status == EStatus::Running)
		{
			Tasks += FString::Printf(TEXT(", %s"), Run.Name);
		}
	}
	const TCHAR* State = Mode == EMode::Stopped ? TEXT("stopped") : bGraphPaused ? TEXT("paused") : TEXT("running");
	TArray<FString> Lines;
	Lines.Add(FString::Printf(TEXT("%s: %s%s"), *Graph.GetClass()->GetName(), State, Tasks.IsEmpty() ? TEXT(", no task") : *Tasks));
	if (bPassUnderWay && !MustHalt())
	{
		Graph.ExplainBrain(Lines);
	}
	return Lines;
}
#endif
} // namespace UsgraphDetail
