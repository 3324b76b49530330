// Stand-in: a tree of one task node. It frees the node's memory as soon as the node ends, even inside the node's call.
#pragma once

#include "BehaviorTree/BTTaskNode.h"
#include "Components/ActorComponent.h"

class AAIController;

class UBehaviorTreeComponent : public UActorComponent
{
	STANDIN_CLASS(UBehaviorTreeComponent, UActorComponent, CLASS_None, Node)

public:
	UBehaviorTreeComponent() { PrimaryComponentTick.bCanEverTick = true; }

	AAIController* GetAIOwner() const { return reinterpret_cast<AAIController*>(GetOwner()); }
	EBTTaskStatus::Type GetTaskStatus(const UBTTaskNode* TaskNode) const { return Memory && TaskNode == Node ? EBTTaskStatus::Active : EBTTaskStatus::Inactive; }

	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override
	{
		if (Memory && Node->bNotifyTick) Node->TickTask(*this, Memory.get() + 4, DeltaTime);
	}

	void StandInExecute(UBTTaskNode& Task)
	{
		check(!Memory);
		Node = &Task;
		Memory = std::make_unique<uint8[]>(Task.GetInstanceMemorySize() + 4u);
		StandInResult = EBTNodeResult::InProgress;
		const EBTNodeResult::Type Result = Task.ExecuteTask(*this, Memory.get() + 4);
		if (Memory && Result != EBTNodeResult::InProgress) StandInFinish(Result);
	}

	void StandInAbort() { if (Memory) StandInFinish(Node->AbortTask(*this, Memory.get() + 4)); }

	void StandInFinish(EBTNodeResult::Type Result)
	{
		check(Memory && Result != EBTNodeResult::InProgress);
		Memory.reset();
		StandInResult = Result;
	}

	EBTNodeResult::Type StandInResult = EBTNodeResult::InProgress;

private:
	TObjectPtr<UBTTaskNode> Node;
	std::unique_ptr<uint8[]> Memory;
};
