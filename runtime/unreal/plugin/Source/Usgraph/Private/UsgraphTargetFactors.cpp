#include "UsgraphTargetFactors.h"

#include "AIController.h"
#include "GameFramework/Pawn.h"

float UUsgraphFactor_Distance::Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target)
{
	const AActor* Actor = Cast<AActor>(Target);
	return Pawn && Actor ? static_cast<float>(FVector::Dist(Pawn->GetActorLocation(), Actor->GetActorLocation()) / MaxDistance) : 1.0f;
}

float UUsgraphFactor_LineOfSight::Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target)
{
	return Controller && Controller->LineOfSightTo(Cast<AActor>(Target)) ? 1.0f : 0.0f;
}
