#include "UsgraphTask_RotateToFace.h"

#include "AIController.h"
#include "Detail/UsgraphGoal.h"
#include "GameFramework/Pawn.h"

void UUsgraphTask_RotateToFace::Execute_Implementation(AAIController* Controller, APawn* Pawn)
{
	Turn(Controller, Pawn);
}

void UUsgraphTask_RotateToFace::Tick_Implementation(AAIController* Controller, APawn* Pawn, float DeltaSeconds)
{
	Turn(Controller, Pawn);
}

void UUsgraphTask_RotateToFace::Abort_Implementation(AAIController* Controller, APawn* Pawn)
{
	if (Controller)
	{
		Controller->ClearFocus(EAIFocusPriority::Gameplay);
	}
}

void UUsgraphTask_RotateToFace::Turn(AAIController* Controller, const APawn* Pawn)
{
	if (!Controller || !Pawn)
	{
		FinishExecute(false);
		return;
	}
	const UsgraphDetail::FGoal Goal = UsgraphDetail::FGoal::Of(*this);
	const FVector Toward = (Goal.Place - Pawn->GetActorLocation()).GetSafeNormal2D();
	const double Cosine = FVector::DotProduct(Toward, Pawn->GetActorForwardVector().GetSafeNormal2D());
	const bool bFacing = Toward.IsZero() || Cosine >= FMath::Cos(FMath::DegreesToRadians(Precision));
	if (!Goal.bSet || (bFacing && !bKeepFacing))
	{
		Controller->ClearFocus(EAIFocusPriority::Gameplay);
		FinishExecute(Goal.bSet);
	}
	else if (Goal.Actor.IsValid())
	{
		Controller->SetFocus(Goal.Actor.Get());
	}
	else
	{
		Controller->SetFocalPoint(Goal.Place);
	}
}
