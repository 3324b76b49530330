// A game's own class, for `entity(GameTurret)`.
#pragma once

#include "GameFramework/Actor.h"
#include "GameTurret.generated.h"

UCLASS()
class AGameTurret : public AActor
{
	GENERATED_BODY()
};
