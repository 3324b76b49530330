// The StateTree task.
#pragma once

#include "CoreMinimal.h"
#include "Detail/UsgraphPass.h"
#include "StateTreeTaskBase.h"
#include "Templates/SubclassOf.h"
#include "UsgraphComponent.h"
#include "UsgraphStateTreeTask.generated.h"

class AActor;

/** One agent's settings and progress for Run Usgraph. */
USTRUCT()
struct USGRAPHSTATETREE_API FUsgraphStateTreeTaskData
{
	GENERATED_BODY()

	/** The agent: its AI controller, or its pawn. */
	UPROPERTY(EditAnywhere, Category = "Context")
	TObjectPtr<AActor> Actor = nullptr;

	/** The graph's component. One is added to the agent's controller if the agent has none of this class. */
	UPROPERTY(EditAnywhere, Category = "Parameter")
	TSubclassOf<UUsgraphComponent> Graph;

private:
	friend struct FUsgraphStateTreeTask;

	UsgraphDetail::FPass Pass;
	/** Kept, since a task that has ended is still ticked while others keep its state active. */
	UsgraphDetail::EStatus Status = UsgraphDetail::EStatus::Failure;
};

/** Runs exactly one pass of a graph, and ends with its result. Leaving the state aborts the graph's running task. */
USTRUCT(meta = (DisplayName = "Run Usgraph"))
struct USGRAPHSTATETREE_API FUsgraphStateTreeTask : public FStateTreeTaskCommonBase
{
	GENERATED_BODY()

	using FInstanceDataType = FUsgraphStateTreeTaskData;

	virtual const UStruct* GetInstanceDataType() const override { return FInstanceDataType::StaticStruct(); }
	virtual EStateTreeRunStatus EnterState(FStateTreeExecutionContext& Context, const FStateTreeTransitionResult& Transition) const override;
	virtual EStateTreeRunStatus Tick(FStateTreeExecutionContext& Context, const float DeltaTime) const override;
	virtual void ExitState(FStateTreeExecutionContext& Context, const FStateTreeTransitionResult& Transition) const override;
};
