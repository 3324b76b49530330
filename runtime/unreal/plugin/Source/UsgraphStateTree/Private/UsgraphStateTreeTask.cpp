#include "UsgraphStateTreeTask.h"

#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "Modules/ModuleManager.h"
#include "StateTreeExecutionContext.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, UsgraphStateTree)

namespace UsgraphState
{
static EStateTreeRunStatus ToRunStatus(UsgraphDetail::EStatus Status)
{
	return Status == UsgraphDetail::EStatus::Running ? EStateTreeRunStatus::Running
		: Status == UsgraphDetail::EStatus::Success ? EStateTreeRunStatus::Succeeded
		: EStateTreeRunStatus::Failed;
}
} // namespace UsgraphState

EStateTreeRunStatus FUsgraphStateTreeTask::EnterState(FStateTreeExecutionContext& Context, const FStateTreeTransitionResult& Transition) const
{
	FInstanceDataType& Data = Context.GetInstanceData(*this);
	AActor* Owner = Data.Actor.Get();
	const APawn* Pawn = Cast<APawn>(Owner);
	if (Pawn && Pawn->GetController() && !Pawn->FindComponentByClass(Data.Graph.Get()))
	{
		Owner = Pawn->GetController();
	}
	Data.Pass.Prepare(Owner, Data.Graph);
	Data.Status = Data.Pass.Begin();
	return UsgraphState::ToRunStatus(Data.Status);
}

EStateTreeRunStatus FUsgraphStateTreeTask::Tick(FStateTreeExecutionContext& Context, const float DeltaTime) const
{
	FInstanceDataType& Data = Context.GetInstanceData(*this);
	if (Data.Status == UsgraphDetail::EStatus::Running)
	{
		Data.Status = Data.Pass.Tick(DeltaTime);
	}
	return UsgraphState::ToRunStatus(Data.Status);
}

void FUsgraphStateTreeTask::ExitState(FStateTreeExecutionContext& Context, const FStateTreeTransitionResult& Transition) const
{
	Context.GetInstanceData(*this).Pass.Abort();
}
