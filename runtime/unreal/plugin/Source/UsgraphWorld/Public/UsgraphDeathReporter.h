// Tells the world's deadly areas when its owner dies.
#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "UsgraphDeathReporter.generated.h"

/** Put this on a pawn or its controller, and tell it of the pawn's health or of its death. */
UCLASS(ClassGroup = AI, meta = (BlueprintSpawnableComponent))
class USGRAPHWORLD_API UUsgraphDeathReporter : public UActorComponent
{
	GENERATED_BODY()

public:
	/** Call this whenever health changes. It reports when health goes from above 0 to 0 or less: once a life. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Deaths")
	bool ReportHealth(float Health, AActor* Killer);

	/** Reports a death now, and says whether it was recorded. Killer may be an actor, its controller, or none. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Deaths")
	bool ReportDeath(AActor* Killer);

	/** Records where the owner fell, which raises path costs there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph|Deaths")
	bool bRecordVictim = true;

	/** Records where the killer stood and which way it faced. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph|Deaths")
	bool bRecordKiller = true;

	/** Ignores a death with no killer. Turn it off for falls and traps to count. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph|Deaths")
	bool bRequireKiller = true;

private:
	bool bAlive = true;
};
