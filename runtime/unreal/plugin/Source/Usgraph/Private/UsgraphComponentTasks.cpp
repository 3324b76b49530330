// The component's tasks and factors. Every task that starts gets exactly one ending: it finishes, or it is aborted.
#include "UsgraphComponent.h"

#include "Engine/LatentActionManager.h"
#include "Engine/World.h"
#include "TimerManager.h"
#include "UObject/UObjectGlobals.h"
#include "UsgraphLog.h"

void FUsgraphRun::FinishExecute(bool bSuccess) const
{
	if (UUsgraphComponent* Graph = Component.Get())
	{
		Graph->FinishExecute(*this, bSuccess);
	}
}

void UUsgraphComponent::FinishExecute(FUsgraphRun Run, bool bSuccess)
{
	if (TaskStatus == EUsgraphStatus::Running && Run.Number == RunNumber && Run.Component.Get() == this)
	{
		TaskStatus = bSuccess ? EUsgraphStatus::Success : EUsgraphStatus::Failure;
		TaskObject = nullptr;
		Record(bSuccess ? TEXT("finished") : TEXT("failed"));
	}
}

EUsgraphStatus UUsgraphComponent::CallTask(const TCHAR* Name, bool bFirst, TFunctionRef<void(FUsgraphRun)> Event)
{
	ExchangeKeys();
	// Once the pass is to be aborted, the brain is held at this step, and no further task starts.
	if (MustHalt())
	{
		return EUsgraphStatus::Running;
	}
	if (bFirst)
	{
		++RunNumber;
		TaskName = Name;
		TaskStatus = EUsgraphStatus::Running;
		Record(TEXT("started"));
	}
	if (TaskStatus == EUsgraphStatus::Running)
	{
		FUsgraphRun Run;
		Run.Component = this;
		Run.Number = RunNumber;
		Event(Run);
		ExchangeKeys();
	}
	bAbortWanted = MustHalt();
	return bAbortWanted ? EUsgraphStatus::Running : TaskStatus;
}

void UUsgraphComponent::AbortTask(TFunctionRef<void()> Event)
{
	if (TaskStatus == EUsgraphStatus::Running)
	{
		TaskStatus = EUsgraphStatus::Failure;
		Record(TEXT("aborted"));
		Event();
		DropTaskObject();
		ExchangeKeys();
	}
}

void UUsgraphComponent::ExecuteTaskObject(int32 Slot, TSubclassOf<UUsgraphTask> Class, FUsgraphRun Run, std::initializer_list<FUsgraphArgument> Arguments)
{
	UUsgraphTask* Object = Cast<UUsgraphTask>(FindOrAddObject(Slot, Class.Get()));
	if (!Object)
	{
		UsgraphWarnOnce(*this, FString::Printf(
			TEXT("the task '%s' fails, because it has no class and its Execute event is not overridden."), TaskName));
		FinishExecute(Run, false);
		return;
	}
	TaskObject = Object;
	Object->CurrentRun = Run;
	Object->CurrentArguments.Reset();
	Object->CurrentArguments.Append(Arguments);
	Object->Execute(GetAgentController(), GetAgentPawn());
}

void UUsgraphComponent::TickTaskObject(float DeltaSeconds, std::initializer_list<FUsgraphArgument> Arguments)
{
	if (UUsgraphTask* Object = TaskObject.Get())
	{
		Object->CurrentArguments.Reset();
		Object->CurrentArguments.Append(Arguments);
		Object->Tick(GetAgentController(), GetAgentPawn(), DeltaSeconds);
	}
}

void UUsgraphComponent::AbortTaskObject()
{
	if (UUsgraphTask* Object = TaskObject.Get())
	{
		Object->Abort(GetAgentController(), GetAgentPawn());
	}
}

void UUsgraphComponent::DropTaskObject()
{
	UUsgraphTask* Object = TaskObject.Get();
	if (!Object)
	{
		return;
	}
	if (UWorld* CurrentWorld = GetWorld())
	{
		CurrentWorld->GetLatentActionManager().RemoveActionsForObject(Object);
		CurrentWorld->GetTimerManager().ClearAllTimersForObject(Object);
	}
	for (TObjectPtr<UObject>& Held : SlotObjects)
	{
		if (Held.Get() == Object)
		{
			Held = nullptr;
		}
	}
	TaskObject = nullptr;
}

float UUsgraphComponent::EvaluateFactorObject(int32 Slot, TSubclassOf<UUsgraphFactor> Class, const TCHAR* Name, UObject* Target)
{
	if (UUsgraphFactor* Object = Cast<UUsgraphFactor>(FindOrAddObject(Slot, Class.Get())))
	{
		return Object->Evaluate(GetAgentController(), GetAgentPawn(), Target);
	}
	UsgraphWarnOnce(*this, FString::Printf(
		TEXT("the factor '%s' is 0, because it has no class and its event is not overridden."), Name));
	return 0.0f;
}

UObject* UUsgraphComponent::FindOrAddObject(int32 Slot, UClass* Class)
{
	if (!Class || Class->HasAnyClassFlags(CLASS_Abstract))
	{
		return nullptr;
	}
	if (Slot >= SlotObjects.Num())
	{
		SlotObjects.SetNum(Slot + 1);
	}
	if (!SlotObjects[Slot] || SlotObjects[Slot]->GetClass() != Class)
	{
		SlotObjects[Slot] = NewObject<UObject>(this, Class);
	}
	return SlotObjects[Slot].Get();
}
