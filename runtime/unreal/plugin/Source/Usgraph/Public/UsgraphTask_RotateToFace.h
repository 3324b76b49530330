// A ready-made task.
#pragma once

#include "CoreMinimal.h"
#include "UsgraphTask.h"
#include "UsgraphTask_RotateToFace.generated.h"

/**
 * Sets the controller's focus to the task's vec3 or entity argument, until the pawn faces it. The pawn must turn with
 * its controller, as with Use Controller Desired Rotation.
 */
UCLASS(meta = (DisplayName = "Rotate To Face"))
class USGRAPH_API UUsgraphTask_RotateToFace : public UUsgraphTask
{
	GENERATED_BODY()

public:
	/** The angle that counts as facing, in degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph", meta = (ClampMin = "0", ClampMax = "180"))
	float Precision = 10.0f;

	/** Keeps the focus until the task is aborted, in place of succeeding. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bKeepFacing = false;

	virtual void Execute_Implementation(AAIController* Controller, APawn* Pawn) override;
	virtual void Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds) override;
	virtual void Abort_Implementation(AAIController* Controller, APawn* Pawn) override;

private:
	void Turn(AAIController* Controller, const APawn* Pawn);
};
