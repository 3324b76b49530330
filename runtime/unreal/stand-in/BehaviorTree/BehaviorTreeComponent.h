// Stand-in: a tree of one task node. It frees the node's memory as soon as the node ends, even inside the node's call.
#pragma once

#include "BehaviorTree/BehaviorTree.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BrainComponent.h"

class UBehaviorTreeComponent : public UBrainComponent
{
	STANDIN_CLASS(UBehaviorTreeComponent, UBrainComponent, CLASS_None, Node)

public:
	UBehaviorTreeComponent(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer) {}

	/** A tree does not start without a Blackboard that suits it. */
	void StartTree(UBehaviorTree& Asset, EBTExecutionMode::Type ExecuteMode = EBTExecutionMode::Looped)
	{
		check(ExecuteMode == EBTExecutionMode::SingleRun);
		if (!Asset.BlackboardAsset || (BlackboardComp && BlackboardComp->IsCompatibleWith(Asset.BlackboardAsset))) StandInExecute(*Asset.StandInNode);
	}

	void StopTree(EBTStopMode::Type StopMode = EBTStopMode::Safe) { StandInAbort(); }
	bool IsRunning() const override { return Memory && !bPaused; }
	bool IsPaused() const override { return bPaused; }
	void PauseLogic(const FString& Reason) override { bPaused = true; }
	EAILogicResuming::Type ResumeLogic(const FString& Reason) override { bPaused = false; return Super::ResumeLogic(Reason); }
	EBTTaskStatus::Type GetTaskStatus(const UBTTaskNode* TaskNode) const { return Memory && TaskNode == Node ? EBTTaskStatus::Active : EBTTaskStatus::Inactive; }

	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override
	{
		if (IsRunning() && Node->bNotifyTick) Node->TickTask(*this, Memory.get() + 4, DeltaTime);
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
	bool bPaused = false;
};
