// A ready-made factor.
#pragma once

#include "CoreMinimal.h"
#include "UsgraphDeathSubsystem.h"
#include "UsgraphFactor.h"
#include "UsgraphFactor_DeadlyArea.generated.h"

/** How deadly the place of the target is, or without one the pawn's. It is 0 in a project without the library. */
UCLASS(meta = (DisplayName = "Deadly Area"))
class USGRAPHWORLD_API UUsgraphFactor_DeadlyArea : public UUsgraphFactor
{
	GENERATED_BODY()

public:
	/** Where victims fell, or where their killers stood. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	EUsgraphDeathKind Kind = EUsgraphDeathKind::Victim;

	virtual float Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target) override;
};
