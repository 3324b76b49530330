#include "UsgraphTask_RunBehaviorTree.h"

#include "AIController.h"
#include "BehaviorTree/BehaviorTree.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BehaviorTree/BlackboardData.h"
#include "UsgraphLog.h"

void UUsgraphTask_RunBehaviorTree::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	UBlackboardComponent* Board = Controller ? Controller->GetBlackboardComponent() : nullptr;
	UBlackboardData* Wanted = Tree ? Tree->BlackboardAsset.Get() : nullptr;
	const bool bSuits = !Wanted || (Board && Board->IsCompatibleWith(Wanted));
	if (!Tree || !Controller || !(bSuits || Controller->UseBlackboard(Wanted, Board)))
	{
		UsgraphWarnOnce(*this, TEXT("the task fails, because it needs a Tree, and an AI controller that can use its Blackboard."));
		FinishExecute(false);
		return;
	}
	// The controller's own RunBehaviorTree would loop the tree, and replace the controller's brain component.
	UBehaviorTreeComponent* Component = NewObject<UBehaviorTreeComponent>(Controller);
	Running = Component;
	Component->RegisterComponent();
	Component->CacheBlackboardComponent(Board);
	Component->StartTree(*Tree, EBTExecutionMode::SingleRun);
}

void UUsgraphTask_RunBehaviorTree::Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds)
{
	const bool bDestroyed = !Running.IsValid();
	if (bDestroyed || !(Running->IsRunning() || Running->IsPaused()))
	{
		RemoveTree();
		FinishExecute(!bDestroyed);
	}
}

void UUsgraphTask_RunBehaviorTree::Abort_Implementation(AAIController* Controller, APawn* Pawn)
{
	RemoveTree();
}

void UUsgraphTask_RunBehaviorTree::RemoveTree()
{
	if (UBehaviorTreeComponent* Component = Running.Get())
	{
		Running.Reset();
		Component->StopTree(EBTStopMode::Forced);
		Component->DestroyComponent();
	}
}
