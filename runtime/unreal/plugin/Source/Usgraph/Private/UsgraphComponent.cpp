// The component's life cycle: starting, stopping and ticking. UsgraphComponentTasks.cpp has its tasks and factors.
#include "UsgraphComponent.h"

#include "AIController.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BehaviorTree/BlackboardData.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "UsgraphLog.h"
#include "VisualLogger/VisualLogger.h"

UUsgraphComponent::UUsgraphComponent()
{
	PrimaryComponentTick.bCanEverTick = true;
}

void UUsgraphComponent::BeginPlay()
{
	Super::BeginPlay();
	if (bStartAutomatically && Mode == EMode::Stopped)
	{
		StartGraph();
	}
}

void UUsgraphComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	StopGraph();
	Super::EndPlay(EndPlayReason);
}

void UUsgraphComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (Mode == EMode::Looping || Mode == EMode::OnePass)
	{
		Advance(DeltaTime);
	}
}

void UUsgraphComponent::StartGraph()
{
	if (Mode != EMode::Looping)
	{
		Switch(EMode::Looping);
	}
}

void UUsgraphComponent::RunOnePass()
{
	Switch(EMode::OnePass);
}

void UUsgraphComponent::StopGraph()
{
	Switch(EMode::Stopped);
}

void UUsgraphComponent::SetGraphPaused(bool bPaused)
{
	if (bPaused != bGraphPaused)
	{
		const double Now = GetWorld() ? GetWorld()->GetTimeSeconds() : 0.0;
		PausedFor += bPaused ? 0.0 : Now - PausedAt;
		PausedAt = Now;
		bGraphPaused = bPaused;
	}
}

void UUsgraphComponent::Switch(EMode NewMode)
{
	Mode = NewMode;
	++Epoch;
	bWasIdle = true;
	bAbortWanted = true;
	AbortIfWanted();
}

EUsgraphStatus UUsgraphComponent::Advance(float DeltaSeconds)
{
	if (bGraphPaused || bInsideBrain)
	{
		return EUsgraphStatus::Running;
	}
	if (!bPassUnderWay)
	{
		PassPawn = FindPawn();
	}
	const uint32 OwnEpoch = Epoch;
	EUsgraphStatus Status = EUsgraphStatus::Running;
	if (!MustHalt())
	{
		const double Now = GetGraphTime();
		if (!bBrainSeeded)
		{
			SeedBrain(RandomSeed != 0 ? static_cast<uint64>(RandomSeed) : static_cast<uint64>(FMath::Rand()) << 32 | GetUniqueID());
			bBrainSeeded = true;
		}
		else if (bWasIdle)
		{
			DeltaSeconds = static_cast<float>(Now - LastTickTime);
		}
		const bool bRethink = bRethinkWanted;
		LastTickTime = Now;
		bWasIdle = bRethinkWanted = false;
		bInsideBrain = true;
		ExchangeKeys();
		Status = TickBrain(DeltaSeconds, bRethink);
		ExchangeKeys();
		bPassUnderWay = Status == EUsgraphStatus::Running;
		Record(nullptr);
		bInsideBrain = false;
	}

	// A loop waits for a pawn, and so does a single pass that has not begun. A tree's pass fails.
	const bool bHalted = Status == EUsgraphStatus::Running && MustHalt();
	const bool bOver = Status != EUsgraphStatus::Running || (bHalted && (bPassUnderWay || Mode == EMode::Driven));
	if (bOver && Epoch == OwnEpoch && Mode != EMode::Looping)
	{
		StopGraph();
	}
	bWasIdle |= bHalted;
	bAbortWanted |= bHalted;
	AbortIfWanted();
	if (Status != EUsgraphStatus::Running)
	{
		OnPassEnded.Broadcast(Status == EUsgraphStatus::Success);
	}
	return bHalted ? EUsgraphStatus::Failure : Status;
}

void UUsgraphComponent::AbortIfWanted()
{
	if (bInsideBrain || !bAbortWanted)
	{
		return;
	}
	if (bPassUnderWay)
	{
		bInsideBrain = true;
		ExchangeKeys();
		AbortBrain();
		ExchangeKeys();
		bInsideBrain = bPassUnderWay = false;
	}
	bAbortWanted = false;
}

bool UUsgraphComponent::MustHalt() const
{
	return bAbortWanted || !PassPawn.IsValid() || PassPawn.Get() != FindPawn();
}

AAIController* UUsgraphComponent::GetAgentController() const
{
	const APawn* OwningPawn = Cast<APawn>(GetOwner());
	return OwningPawn ? Cast<AAIController>(OwningPawn->GetController()) : Cast<AAIController>(GetOwner());
}

APawn* UUsgraphComponent::GetAgentPawn() const
{
	return PassPawn.Get();
}

APawn* UUsgraphComponent::FindPawn() const
{
	if (const AController* OwningController = Cast<AController>(GetOwner()))
	{
		return OwningController->GetPawn();
	}
	return Cast<APawn>(GetOwner());
}

double UUsgraphComponent::GetGraphTime() const
{
	return GetWorld() ? GetWorld()->GetTimeSeconds() - PausedFor : 0.0;
}

void UUsgraphComponent::ExchangeKeys()
{
	AAIController* AI = bBindBlackboard || BlackboardAsset ? GetAgentController() : nullptr;
	if (!IsValid(AI))
	{
		return;
	}
	UBlackboardComponent* Board = AI->GetBlackboardComponent();
	if (!Board && BlackboardAsset)
	{
		AI->UseBlackboard(BlackboardAsset, Board);
	}
	if (!Board || !Board->GetBlackboardAsset())
	{
		UsgraphWarnOnce(*this, TEXT("no key is bound, because the controller has no Blackboard. Set Blackboard Asset."));
		return;
	}
	Binding.Begin(*this, *Board);
	BindKeys(Binding);
}

// With What, logs that of the running task; without, logs the scores.
void UUsgraphComponent::Record(const TCHAR* What)
{
#if ENABLE_VISUAL_LOG && !UE_BUILD_SHIPPING
	if (What)
	{
		UE_VLOG(GetOwner(), LogUsgraph, Log, TEXT("%s %s"), What, TaskName);
	}
	else if (FVisualLogger::IsRecording())
	{
		for (const FString& Line : DescribeGraph())
		{
			UE_VLOG(GetOwner(), LogUsgraph, Log, TEXT("%s"), *Line);
		}
	}
#endif
}

#if !UE_BUILD_SHIPPING
TArray<FString> UUsgraphComponent::DescribeGraph()
{
	const TCHAR* Task = TaskStatus == EUsgraphStatus::Running ? TaskName : TEXT("no task");
	const TCHAR* State = Mode == EMode::Stopped ? TEXT("stopped") : bGraphPaused ? TEXT("paused") : TEXT("running");
	TArray<FString> Lines;
	Lines.Add(FString::Printf(TEXT("%s: %s, %s"), *GetClass()->GetName(), State, Task));
	if (bPassUnderWay && !MustHalt())
	{
		ExplainBrain(Lines);
	}
	return Lines;
}
#endif
