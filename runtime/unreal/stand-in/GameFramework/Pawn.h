// Stand-in: APawn.
#pragma once

#include "GameFramework/Actor.h"

class AController;

class APawn : public AActor
{
	STANDIN_CLASS(APawn, AActor, CLASS_None, StandInController)

public:
	AController* GetController() const { return StandInController; }
	void Destroyed() override { if (StandInController) reinterpret_cast<AActor*>(GetController())->StandInLosePawn(); }

	TObjectPtr<AController> StandInController;
};
