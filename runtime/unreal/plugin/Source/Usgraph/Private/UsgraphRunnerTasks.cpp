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
	if (TaskStatus == EStatus::Running && Run.Number == RunNumber && Run.Component.Get() == &Graph)
	{
		TaskStatus = bSuccess ? EStatus::Success : EStatus::Failure;
		Graph.UsgraphTaskObject = nullptr;
		Record(bSuccess ? TEXT("finished") : TEXT("failed"));
	}
}

EStatus FRunner::CallTask(const TCHAR* Name, bool bFirst, TFunctionRef<void(FUsgraphRun)> Event)
{
	ExchangeKeys();
	// Once the pass is to be aborted, the brain is held at this step, and no further task starts.
	if (MustHalt())
	{
		return EStatus::Running;
	}
	if (bFirst)
	{
		++RunNumber;
		TaskName = Name;
		TaskStatus = EStatus::Running;
		Record(TEXT("started"));
	}
	if (TaskStatus == EStatus::Running)
	{
		FUsgraphRun Run;
		Run.Component = &Graph;
		Run.Number = RunNumber;
		Event(Run);
		ExchangeKeys();
	}
	bAbortWanted = MustHalt();
	return bAbortWanted ? EStatus::Running : TaskStatus;
}

void FRunner::AbortTask(TFunctionRef<void()> Event)
{
	if (TaskStatus == EStatus::Running)
	{
		TaskStatus = EStatus::Failure;
		Record(TEXT("aborted"));
		Event();
		DropTaskObject();
		ExchangeKeys();
	}
}

void FRunner::ExecuteTaskObject(int32 Slot, TSubclassOf<UUsgraphTask> Class, FUsgraphRun Run, std::initializer_list<FArgument> Arguments)
{
	UUsgraphTask* Object = Cast<UUsgraphTask>(FindOrAddObject(Slot, Class.Get()));
	if (!Object)
	{
		UsgraphWarnOnce(Graph, FString::Printf(
			TEXT("the task '%s' fails, because it has no class and its Execute event is not overridden."), TaskName));
		Finish(Run, false);
		return;
	}
	Graph.UsgraphTaskObject = Object;
	Object->UsgraphRun = Run;
	Object->UsgraphArguments.Reset();
	Object->UsgraphArguments.Append(Arguments);
	Object->Execute(GetController(), GetPawn());
}

void FRunner::TickTaskObject(float DeltaSeconds, std::initializer_list<FArgument> Arguments)
{
	if (UUsgraphTask* Object = Graph.UsgraphTaskObject.Get())
	{
		Object->UsgraphArguments.Reset();
		Object->UsgraphArguments.Append(Arguments);
		Object->Tick(GetController(), GetPawn(), DeltaSeconds);
	}
}

void FRunner::AbortTaskObject()
{
	if (UUsgraphTask* Object = Graph.UsgraphTaskObject.Get())
	{
		Object->Abort(GetController(), GetPawn());
	}
}

void FRunner::DropTaskObject()
{
	UUsgraphTask* Object = Graph.UsgraphTaskObject.Get();
	if (!Object)
	{
		return;
	}
	if (UWorld* CurrentWorld = Graph.GetWorld())
	{
		CurrentWorld->GetLatentActionManager().RemoveActionsForObject(Object);
		CurrentWorld->GetTimerManager().ClearAllTimersForObject(Object);
	}
	for (TObjectPtr<UObject>& Held : Graph.UsgraphObjects)
	{
		if (Held.Get() == Object)
		{
			Held = nullptr;
		}
	}
	Graph.UsgraphTaskObject = nullptr;
}

float FRunner::EvaluateFactorObject(int32 Slot, TSubclassOf<UUsgraphFactor> Class, const TCHAR* Name, UObject* Target)
{
	if (UUsgraphFactor* Object = Cast<UUsgraphFactor>(FindOrAddObject(Slot, Class.Get())))
	{
		return Object->Evaluate(GetController(), GetPawn(), Target);
	}
	UsgraphWarnOnce(Graph, FString::Printf(
		TEXT("the factor '%s' is 0, because it has no class and its event is not overridden."), Name));
	return 0.0f;
}

UObject* FRunner::FindOrAddObject(int32 Slot, UClass* Class)
{
	if (!Class || Class->HasAnyClassFlags(CLASS_Abstract))
	{
		return nullptr;
	}
	if (Slot >= Graph.UsgraphObjects.Num())
	{
		Graph.UsgraphObjects.SetNum(Slot + 1);
	}
	if (!Graph.UsgraphObjects[Slot] || Graph.UsgraphObjects[Slot]->GetClass() != Class)
	{
		Graph.UsgraphObjects[Slot] = NewObject<UObject>(&Graph, Class);
	}
	return Graph.UsgraphObjects[Slot].Get();
}
} // namespace UsgraphDetail
