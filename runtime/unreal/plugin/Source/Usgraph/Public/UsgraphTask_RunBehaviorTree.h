// A ready-made task.
#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphTask.h"
#include "UsgraphTask_RunBehaviorTree.generated.h"

class UBehaviorTree;
class UBehaviorTreeComponent;

/**
 * Runs a Behavior Tree once through, and then succeeds: the engine does not tell a tree's result. The controller takes
 * the tree's Blackboard asset unless it has one that suits.
 */
UCLASS(meta = (DisplayName = "Run Behavior Tree"))
class USGRAPH_API UUsgraphTask_RunBehaviorTree : public UUsgraphTask
{
	GENERATED_BODY()

public:
	/** What to run. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	TObjectPtr<UBehaviorTree> Tree;

	virtual void Execute_Implementation(AAIController* Controller, APawn* Pawn) override;
	virtual void Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds) override;
	virtual void Abort_Implementation(AAIController* Controller, APawn* Pawn) override;

private:
	void RemoveTree();

	/** The controller owns it. */
	TWeakObjectPtr<UBehaviorTreeComponent> Running;
};
