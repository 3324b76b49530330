// The ready-made factors of a target list whose records are actors.
#pragma once

#include "CoreMinimal.h"
#include "UsgraphFactor.h"
#include "UsgraphTargetFactors.generated.h"

/** 0 at the pawn, and 1 from Max Distance on, or if the target is no actor. */
UCLASS(meta = (DisplayName = "Distance"))
class USGRAPH_API UUsgraphFactor_Distance : public UUsgraphFactor
{
	GENERATED_BODY()

public:
	/** In centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph", meta = (ClampMin = "1"))
	float MaxDistance = 3000.0f;

	virtual float Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target) override;
};

/** 1 if the controller has a line of sight to the target, and otherwise 0. Each reading casts rays. */
UCLASS(meta = (DisplayName = "Line Of Sight"))
class USGRAPH_API UUsgraphFactor_LineOfSight : public UUsgraphFactor
{
	GENERATED_BODY()

public:
	virtual float Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target) override;
};
