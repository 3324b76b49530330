// Which actor gives a character's place in the world.
#pragma once

#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"

/** A controller's pawn, since a controller does not move with it; any other actor itself. Null if it has gone. */
inline AActor* UsgraphBodyOf(AActor* Actor)
{
	const AController* Controller = Cast<AController>(Actor);
	AActor* Body = Controller ? Controller->GetPawn() : Actor;
	return IsValid(Body) ? Body : nullptr;
}
