// Stand-in: USceneComponent, without which an actor has no place.
#pragma once

#include "Components/ActorComponent.h"

class USceneComponent : public UActorComponent
{
	STANDIN_CLASS(USceneComponent, UActorComponent, CLASS_None)
};
