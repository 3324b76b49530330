// Stand-in: UBTTaskNode.
#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"
#include "UObject/Object.h"

class UBehaviorTreeComponent;

class UBTTaskNode : public UObject
{
	STANDIN_CLASS(UBTTaskNode, UObject, CLASS_Abstract)

public:
	UBTTaskNode(const FObjectInitializer& ObjectInitializer) {}

	virtual EBTNodeResult::Type ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) { return EBTNodeResult::Succeeded; }
	virtual uint16 GetInstanceMemorySize() const { return 0; }
	virtual FString GetStaticDescription() const { return NodeName; }

	template <class TreeType>
	void FinishLatentTask(TreeType& OwnerComp, EBTNodeResult::Type TaskResult) const { OwnerComp.StandInFinish(TaskResult); }

	FString NodeName;

protected:
	friend class UBehaviorTreeComponent;

	virtual EBTNodeResult::Type AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) { return EBTNodeResult::Aborted; }
	virtual void TickTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds) {}

	bool bNotifyTick = false;
};
