#include "UsgraphTask_MoveTo.h"

#include "AIController.h"
#include "Navigation/PathFollowingComponent.h"

void UUsgraphTask_MoveTo::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	Request(Controller);
}

void UUsgraphTask_MoveTo::Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds)
{
	// The engine itself follows an actor that moves.
	const UsgraphDetail::FGoal Now = UsgraphDetail::FGoal::Of(*this);
	const bool bMoved = !Now.Actor.IsValid() && FVector::Dist(Now.Place, Goal.Place) > RepathDistance;
	if (!Now.bSet || Now.Actor.Get() != Goal.Actor.Get() || bMoved)
	{
		Request(Controller);
	}
}

void UUsgraphTask_MoveTo::Abort_Implementation(AAIController* Controller, APawn* Pawn)
{
	StopMove();
}

void UUsgraphTask_MoveTo::Request(AAIController* Controller)
{
	Goal = UsgraphDetail::FGoal::Of(*this);
	UPathFollowingComponent* Path = Controller ? Controller->GetPathFollowingComponent() : nullptr;
	if (!Goal.bSet || !Path)
	{
		StopMove();
		FinishExecute(false);
		return;
	}
	// A new request ends the old one, and keeps the pawn's speed.
	Path->OnRequestFinished.RemoveAll(this);
	const EPathFollowingRequestResult::Type Result = Goal.Actor.IsValid()
		? Controller->MoveToActor(Goal.Actor.Get(), AcceptanceRadius, bStopOnOverlap, true, bCanStrafe, FilterClass, bAllowPartialPath)
		: Controller->MoveToLocation(Goal.Place, AcceptanceRadius, bStopOnOverlap, true, true, bCanStrafe, FilterClass, bAllowPartialPath);
	if (Result != EPathFollowingRequestResult::RequestSuccessful)
	{
		FinishExecute(Result == EPathFollowingRequestResult::AlreadyAtGoal);
		return;
	}
	Follower = Path;
	Move = Path->GetCurrentRequestId();
	Path->OnRequestFinished.AddUObject(this, &UUsgraphTask_MoveTo::OnMoveEnded);
}

void UUsgraphTask_MoveTo::OnMoveEnded(FAIRequestID Ended, const FPathFollowingResult& Result)
{
	if (Follower.IsValid() && Ended.GetID() == Move.GetID())
	{
		Follower->OnRequestFinished.RemoveAll(this);
		Follower.Reset();
		FinishExecute(Result.IsSuccess());
	}
}

void UUsgraphTask_MoveTo::StopMove()
{
	if (UPathFollowingComponent* Path = Follower.Get())
	{
		Follower.Reset();
		Path->OnRequestFinished.RemoveAll(this);
		Path->AbortMove(*this, FPathFollowingResultFlags::OwnerFinished, Move);
	}
}
