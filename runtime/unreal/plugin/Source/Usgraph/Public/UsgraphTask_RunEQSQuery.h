// A ready-made task.
#pragma once

#include "CoreMinimal.h"
#include "EnvironmentQuery/EnvQueryTypes.h"
#include "UsgraphTask.h"
#include "UsgraphTask_RunEQSQuery.generated.h"

class UEnvQuery;

/**
 * Runs a query for the pawn, and writes the item that it finds to a key. It fails if there is none. Each float argument
 * of the task is a named parameter of the query.
 */
UCLASS(meta = (DisplayName = "Run EQS Query"))
class USGRAPH_API UUsgraphTask_RunEQSQuery : public UUsgraphTask
{
	GENERATED_BODY()

public:
	/** What to run. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	TObjectPtr<UEnvQuery> Query;

	/** Which item to take. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	TEnumAsByte<EEnvQueryRunMode::Type> RunMode = EEnvQueryRunMode::SingleResult;

	/** A vec3 key, which gets the item's location, or an entity key, which gets its actor; by its name in the graph. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	FString ResultKey = TEXT("found_place");

	virtual void Execute_Implementation(AAIController* Controller, APawn* Pawn) override;
	virtual void Abort_Implementation(AAIController* Controller, APawn* Pawn) override;

private:
	void OnQueryEnded(TSharedPtr<FEnvQueryResult> Result);

	int32 QueryId = INDEX_NONE;
};
