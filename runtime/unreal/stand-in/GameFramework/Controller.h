// Stand-in: AController. It is destroyed with its pawn, unless it has a player state.
#pragma once

#include "GameFramework/Actor.h"

class APawn;

class AController : public AActor
{
	STANDIN_CLASS(AController, AActor, CLASS_Abstract, StandInPawn)

public:
	APawn* GetPawn() const { return StandInPawn; }

	void UnPossess()
	{
		if (StandInPawn) OnUnPossess();
	}

	void StandInLosePawn() override
	{
		UnPossess();
		if (!bStandInHasPlayerState) Destroy();
	}

	TObjectPtr<APawn> StandInPawn;
	bool bStandInHasPlayerState = false;

protected:
	virtual void OnUnPossess() { StandInPawn = nullptr; }
};
