// A ready-made task.
#pragma once

#include "AITypes.h"
#include "CoreMinimal.h"
#include "Detail/UsgraphGoal.h"
#include "NavFilters/NavigationQueryFilter.h"
#include "Templates/SubclassOf.h"
#include "UsgraphTask.h"
#include "UsgraphTask_MoveTo.generated.h"

class UPathFollowingComponent;
struct FPathFollowingResult;

/** Walks a path to the task's vec3 or entity argument, and follows it if it changes. It fails if there is no path. */
UCLASS(meta = (DisplayName = "Move To"))
class USGRAPH_API UUsgraphTask_MoveTo : public UUsgraphTask
{
	GENERATED_BODY()

public:
	/** How near is near enough, in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph", meta = (ClampMin = "0"))
	float AcceptanceRadius = 50.0f;

	/** How far a vec3 argument must move before a new path is found. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph", meta = (ClampMin = "0"))
	float RepathDistance = 100.0f;

	/** Adds the pawn's own radius to Acceptance Radius. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bStopOnOverlap = true;

	/** Lets the pawn face its focus, in place of its path. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bCanStrafe = false;

	/** Walks as near as it can to a goal that is out of reach, and succeeds there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bAllowPartialPath = false;

	/** None is the controller's default. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	TSubclassOf<UNavigationQueryFilter> FilterClass;

	virtual void Execute_Implementation(AAIController* Controller, APawn* Pawn) override;
	virtual void Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds) override;
	virtual void Abort_Implementation(AAIController* Controller, APawn* Pawn) override;

private:
	void Request(AAIController* Controller);
	void OnMoveEnded(FAIRequestID Ended, const FPathFollowingResult& Result);
	void StopMove();

	UsgraphDetail::FGoal Goal;
	TWeakObjectPtr<UPathFollowingComponent> Follower;
	FAIRequestID Move;
};
