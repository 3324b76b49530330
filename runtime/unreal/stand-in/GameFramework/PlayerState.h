// Stand-in: APlayerState.
#pragma once

#include "GameFramework/Actor.h"

class APlayerState : public AActor
{
	STANDIN_CLASS(APlayerState, AActor, CLASS_None)
};
