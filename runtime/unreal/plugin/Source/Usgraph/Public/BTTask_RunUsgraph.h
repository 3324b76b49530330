// The Behavior Tree node.
#pragma once

#include "BehaviorTree/BTTaskNode.h"
#include "CoreMinimal.h"
#include "Templates/SubclassOf.h"
#include "UsgraphComponent.h"
#include "BTTask_RunUsgraph.generated.h"

/** Runs exactly one pass of a graph, and ends with its result. Aborting the node aborts the graph's running task. */
UCLASS()
class USGRAPH_API UBTTask_RunUsgraph : public UBTTaskNode
{
	GENERATED_BODY()

public:
	UBTTask_RunUsgraph(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** The graph's component. One is added to the AI controller if it has none of this class. */
	UPROPERTY(EditAnywhere, Category = "Usgraph")
	TSubclassOf<UUsgraphComponent> Graph;

	virtual EBTNodeResult::Type ExecuteTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) override;
	virtual uint16 GetInstanceMemorySize() const override;
	virtual FString GetStaticDescription() const override;

protected:
	virtual EBTNodeResult::Type AbortTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory) override;
	virtual void TickTask(UBehaviorTreeComponent& OwnerComp, uint8* NodeMemory, float DeltaSeconds) override;
};
