// Stand-in: AController. It goes on naming a destroyed pawn until the next collection, which is the worst case.
#pragma once

#include "GameFramework/Actor.h"

class APawn;

class AController : public AActor
{
	STANDIN_CLASS(AController, AActor, CLASS_Abstract, StandInPawn)

public:
	APawn* GetPawn() const { return StandInPawn; }

	TObjectPtr<APawn> StandInPawn;
};
