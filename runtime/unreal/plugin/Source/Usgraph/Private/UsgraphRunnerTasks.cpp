// The runner's tasks and factors. Every task that starts gets exactly one ending: it finishes, or it is aborted.
#include "Detail/UsgraphRunner.h"

#include "Engine/LatentActionManager.h"
#include "Engine/World.h"
#include "TimerManager.h"
#include "UObject/UObjectGlobals.h"
#include "UsgraphComponent.h"
#include "UsgraphLog.h"

namespace UsgraphDetail
{
void FRunner::Finish(const FUsgraphRun& Run, bool bSuccess)
{
	if (Run.Component.Get() != &Graph || !Runs.IsValidIndex(Run.Task))
	{
		return;
	}
	FTaskRun& Latest = Runs[Run.Task];
	if (Latest.Status == EStatus::Running && Latest.Number == Run.Number)
	{
		Latest.Status = bSuccess ? EStatus::Success : EStatus::Failure;
		Latest.bUsesObject = false;
		// The brain takes at once a result that comes during its own call.
		bWoken |= Calls == 0;
		Record(bSuccess ? TEXT("finished") : TEXT("failed"), Run.Task);
	}
}

EStatus FRunner::CallTask(int32 Task, const TCHAR* Name, uint32 Ticket, bool bFirst, bool bCleansUp, TFunctionRef<void(FUsgraphRun, bool bStarts)> Event)
{
	ExchangeKeys();
	// Once the pass is to be aborted, the brain is held at this step, and no further task starts but to clean up.
	if (MustHalt() && !bCleansUp)
	{
		return EStatus::Running;
	}
	Runs.SetNum(FMath::Max(Runs.Num(), Task + 1));
	const bool bStarts = bFirst || !Runs[Task].Name;
	if (bStarts)
	{
		Runs[Task] = {Name, Runs[Task].Number + 1, EStatus::Running, false, bCleansUp, Ticket};
		Record(TEXT("started"), Task);
	}
	if (Runs[Task].Status == EStatus::Running)
	{
		FUsgraphRun Run;
		Run.Component = &Graph;
		Run.Task = Task;
		Run.Number = Runs[Task].Number;
		bInsideCleanUp = bCleansUp;
		Event(Run, bStarts);
		bInsideCleanUp = false;
		ExchangeKeys();
	}
	bAbortWanted = MustHalt();
	return bAbortWanted ? EStatus::Running : Runs[Task].Status;
}

void FRunner::AbortTask(int32 Task)
{
	if (Runs.IsValidIndex(Task) && Runs[Task].Status == EStatus::Running)
	{
		Runs[Task].Status = EStatus::Failure;
		Record(TEXT("aborted"), Task);
		bInsideCleanUp = Runs[Task].bCleansUp;
		Graph.SendAbortEvent(Task);
		bInsideCleanUp = false;
		DropTaskObject(Task);
		ExchangeKeys();
	}
}

void FRunner::ExecuteTaskObject(int32 Slot, FWorker Worker, FUsgraphRun Run, std::initializer_list<FArgument> Arguments)
{
	// The event is public, so the game may call it while no such task runs.
	if (!Runs.IsValidIndex(Slot))
	{
		return;
	}
	UUsgraphTask* Object = Cast<UUsgraphTask>(FindOrAddObject(Slot, Worker));
	if (!Object)
	{
		UsgraphWarnOnce(Graph, FString::Printf(
			TEXT("the task '%s' fails, because it has no class and its Execute event is not overridden."), Runs[Slot].Name));
		Finish(Run, false);
		return;
	}
	Runs[Slot].bUsesObject = Runs[Slot].Status == EStatus::Running;
	Object->UsgraphRun = Run;
	Object->UsgraphArguments.Reset();
	Object->UsgraphArguments.Append(Arguments);
	Object->Execute(GetController(), GetPawn());
}

UUsgraphTask* FRunner::GetTaskObject(int32 Slot) const
{
	return Runs.IsValidIndex(Slot) && Runs[Slot].bUsesObject ? Cast<UUsgraphTask>(Graph.UsgraphObjects[Slot].Get()) : nullptr;
}

void FRunner::TickTaskObject(int32 Slot, float DeltaSeconds, std::initializer_list<FArgument> Arguments)
{
	if (UUsgraphTask* Object = GetTaskObject(Slot))
	{
		Object->UsgraphArguments.Reset();
		Object->UsgraphArguments.Append(Arguments);
		Object->Tick(GetController(), GetPawn(), DeltaSeconds);
	}
}

void FRunner::AbortTaskObject(int32 Slot)
{
	if (UUsgraphTask* Object = GetTaskObject(Slot))
	{
		Object->Abort(GetController(), GetPawn());
	}
}

void FRunner::DropTaskObject(int32 Slot)
{
	UUsgraphTask* Object = GetTaskObject(Slot);
	if (!Object)
	{
		return;
	}
	if (UWorld* CurrentWorld = Graph.GetWorld())
	{
		CurrentWorld->GetLatentActionManager().RemoveActionsForObject(Object);
		CurrentWorld->GetTimerManager().ClearAllTimersForObject(Object);
	}
	Graph.UsgraphObjects[Slot] = nullptr;
	Runs[Slot].bUsesObject = false;
}

float FRunner::EvaluateFactorObject(int32 Slot, FWorker Worker, const TCHAR* Name, UObject* Target)
{
	if (UUsgraphFactor* Object = Cast<UUsgraphFactor>(FindOrAddObject(Slot, Worker)))
	{
		return Object->Evaluate(GetController(), GetPawn(), Target);
	}
	UsgraphWarnOnce(Graph, FString::Printf(
		TEXT("the factor '%s' is 0, because it has no class and its event is not overridden."), Name));
	return 0.0f;
}

UObject* FRunner::FindOrAddObject(int32 Slot, FWorker Worker)
{
	UClass* Class = Worker.Template ? Worker.Template->GetClass() : Worker.Class;
	if (!Class || Class->HasAnyClassFlags(CLASS_Abstract))
	{
		return nullptr;
	}
	if (Slot >= Graph.UsgraphObjects.Num())
	{
		Graph.UsgraphObjects.SetNum(Slot + 1);
		Templates.SetNum(Slot + 1);
	}
	if (!Graph.UsgraphObjects[Slot] || Graph.UsgraphObjects[Slot]->GetClass() != Class || Templates[Slot].Get() != Worker.Template)
	{
		Graph.UsgraphObjects[Slot] = NewObject<UObject>(&Graph, Class, NAME_None, RF_NoFlags, Worker.Template);
		Templates[Slot] = Worker.Template;
	}
	return Graph.UsgraphObjects[Slot].Get();
}
} // namespace UsgraphDetail
