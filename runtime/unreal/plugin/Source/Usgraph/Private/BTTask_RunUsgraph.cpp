#include "BTTask_RunUsgraph.h"

#include "AIController.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "Detail/UsgraphPass.h"

// One node serves every agent, so the pass lives in the agent's node memory. It is worked on as a copy, because a task
// may stop the tree, which frees that memory.
namespace UsgraphNode
{
static UsgraphDetail::FPass Load(const uint8* NodeMemory)
{
	UsgraphDetail::FPass Pass;
	FMemory::Memcpy(&Pass, NodeMemory, sizeof(Pass));
	return Pass;
}

static EBTNodeResult::Type ToResult(UsgraphDetail::EStatus Status)
{
	return Status == UsgraphDetail::EStatus::Running ? EBTNodeResult::InProgress
		: Status == UsgraphDetail::EStatus::Success ? EBTNodeResult::Succeeded
		: EBTNodeResult::Failed;
}
} // namespace UsgraphNode

UBTTask_RunUsgraph::UBTTask_RunUsgraph(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	NodeName = TEXT("Run Usgraph");
	bNotifyTick = true;
}

EBTNodeResult::Type UBTTask_RunUsgraph::ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory)
{
	UsgraphDetail::FPass Pass;
	Pass.Prepare(OwnerComp.GetAIOwner(), Graph);
	FMemory::Memcpy(NodeMemory, &Pass, sizeof(Pass));
	return UsgraphNode::ToResult(Pass.Begin());
}

void UBTTask_RunUsgraph::TickTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds)
{
	const UsgraphDetail::EStatus Status = UsgraphNode::Load(NodeMemory).Tick(DeltaSeconds);
	// One of the graph's tasks may have made the tree abort this node just now.
	if (Status != UsgraphDetail::EStatus::Running && OwnerComp.GetTaskStatus(this) == EBTTaskStatus::Active)
	{
		FinishLatentTask(OwnerComp, UsgraphNode::ToResult(Status));
	}
}

EBTNodeResult::Type UBTTask_RunUsgraph::AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory)
{
	UsgraphNode::Load(NodeMemory).Abort();
	return EBTNodeResult::Aborted;
}

uint16 UBTTask_RunUsgraph::GetInstanceMemorySize() const
{
	return sizeof(UsgraphDetail::FPass);
}

FString UBTTask_RunUsgraph::GetStaticDescription() const
{
	return FString::Printf(TEXT("One pass of %s"), *GetNameSafe(Graph.Get()));
}
