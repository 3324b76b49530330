// Stand-in: walks its controller's pawn in a straight line at 400 cm/s. Every listener hears of every request's end, at once.
#pragma once

#include "AITypes.h"
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "UObject/WeakObjectPtrTemplates.h"

namespace EPathFollowingRequestResult { enum Type : int { Failed, AlreadyAtGoal, RequestSuccessful }; }

namespace FPathFollowingResultFlags
{
using Type = uint16;
inline constexpr Type Success = 1, OwnerFinished = 16, NewRequest = 128;
} // namespace FPathFollowingResultFlags

struct FPathFollowingResult
{
	bool IsSuccess() const { return Flags == FPathFollowingResultFlags::Success; }

	FPathFollowingResultFlags::Type Flags;
};

class UPathFollowingComponent : public UActorComponent
{
	STANDIN_CLASS(UPathFollowingComponent, UActorComponent, CLASS_None)

public:
	UPathFollowingComponent() { PrimaryComponentTick.bCanEverTick = true; }

	FAIRequestID GetCurrentRequestId() const { return Current; }

	void AbortMove(const UObject& Instigator, FPathFollowingResultFlags::Type AbortFlags, FAIRequestID RequestID)
	{
		if (Current.IsValid() && RequestID.GetID() == Current.GetID()) End(AbortFlags);
	}

	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override
	{
		if (!Current.IsValid() || !Walker()) return;
		FVector& Place = Walker()->StandInLocation;
		Place = Place + (Goal() - Place) * FMath::Min(1.0, 400.0 * DeltaTime / Left());
		if (Left() <= Radius) End(FPathFollowingResultFlags::Success);
	}

	/** No path leads below the ground. */
	EPathFollowingRequestResult::Type StandInRequest(AActor* Actor, FVector Place, float AcceptanceRadius)
	{
		AbortMove(*this, FPathFollowingResultFlags::NewRequest, Current);
		Current = ++StandInRequests, GoalActor = Actor, GoalPlace = Place, Radius = AcceptanceRadius;
		if (Goal().Z < 0.0) return End(0), EPathFollowingRequestResult::Failed;
		if (Left() <= Radius) return End(FPathFollowingResultFlags::Success), EPathFollowingRequestResult::AlreadyAtGoal;
		return EPathFollowingRequestResult::RequestSuccessful;
	}

	StandIn::TNativeMulticast<FAIRequestID, const FPathFollowingResult&> OnRequestFinished;
	uint32 StandInRequests = 0;

private:
	APawn* Walker() const { return Cast<AController>(GetOwner())->GetPawn(); }
	FVector Goal() const { return GoalActor.IsValid() ? GoalActor->GetActorLocation() : GoalPlace; }
	double Left() const { return FVector::Dist(Goal(), Walker()->GetActorLocation()); }

	void End(FPathFollowingResultFlags::Type Flags)
	{
		const FAIRequestID Ended = Current;
		Current = FAIRequestID();
		OnRequestFinished.Broadcast(Ended, {Flags});
	}

	FAIRequestID Current;
	TWeakObjectPtr<AActor> GoalActor;
	FVector GoalPlace;
	float Radius = 0.0f;
};
