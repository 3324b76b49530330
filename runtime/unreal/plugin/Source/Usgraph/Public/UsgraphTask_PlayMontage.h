// A ready-made task.
#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphTask.h"
#include "UsgraphTask_PlayMontage.generated.h"

class UAnimInstance;
class UAnimMontage;

/** Plays a montage on the pawn's mesh. It succeeds when that ends, and fails if something else interrupts it. */
UCLASS(meta = (DisplayName = "Play Montage"))
class USGRAPH_API UUsgraphTask_PlayMontage : public UUsgraphTask
{
	GENERATED_BODY()

public:
	/** What to play. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	TObjectPtr<UAnimMontage> Montage;

	/** 1 is the montage's own speed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	float PlayRate = 1.0f;

	/** None starts at the beginning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	FName StartSection;

	virtual void Execute_Implementation(AAIController* Controller, APawn* Pawn) override;
	virtual void Abort_Implementation(AAIController* Controller, APawn* Pawn) override;

private:
	void OnMontageEnded(UAnimMontage* Ended, bool bInterrupted);

	TWeakObjectPtr<UAnimInstance> Animation;
};
