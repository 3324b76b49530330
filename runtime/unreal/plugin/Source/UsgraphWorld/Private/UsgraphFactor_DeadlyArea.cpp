#include "UsgraphFactor_DeadlyArea.h"

#include "Engine/World.h"
#include "GameFramework/Pawn.h"

float UUsgraphFactor_DeadlyArea::Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject* Target)
{
	const AActor* Actor = Target ? Cast<AActor>(Target) : Pawn;
	const UWorld* World = Actor ? Actor->GetWorld() : nullptr;
	const UUsgraphDeathSubsystem* Deaths = World ? World->GetSubsystem<UUsgraphDeathSubsystem>() : nullptr;
	return Deaths ? Deaths->GetDanger(Actor->GetActorLocation(), Kind) : 0.0f;
}
