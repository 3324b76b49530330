// A factor that any number of graphs can use.
#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UsgraphFactor.generated.h"

class AAIController;
class APawn;

/** Derive from this, and name the class in a graph component's Factors. Each agent has its own object. */
UCLASS(Abstract, Blueprintable, EditInlineNew, CollapseCategories)
class USGRAPH_API UUsgraphFactor : public UObject
{
	GENERATED_BODY()

public:
	/**
	 * A reading of the world, which the graph clamps to [0, 1]. Target is the record's Id for a factor of a target
	 * list, and otherwise none. It must change nothing: the graph skips the calls that cannot affect its pick.
	 */
	UFUNCTION(BlueprintNativeEvent, Category = "Usgraph")
	float Evaluate(AAIController* Controller, APawn* Pawn, UObject* Target);
	virtual float Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target) { return 0.0f; }

	virtual UWorld* GetWorld() const override;
};
