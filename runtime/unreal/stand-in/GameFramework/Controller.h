// Stand-in: AController. It is destroyed with its pawn, unless it has a player state.
#pragma once

#include "GameFramework/Pawn.h"

class APlayerState;

class AController : public AActor
{
	STANDIN_CLASS(AController, AActor, CLASS_Abstract, StandInPawn, PlayerState)

public:
	APawn* GetPawn() const { return StandInPawn; }

	void Possess(APawn* InPawn)
	{
		UnPossess();
		StandInPawn = InPawn, InPawn->StandInController = this;
	}

	void UnPossess()
	{
		if (StandInPawn) OnUnPossess();
	}

	void StandInLosePawn() override
	{
		UnPossess();
		if (!PlayerState) Destroy();
	}

	TObjectPtr<APawn> StandInPawn;
	TObjectPtr<APlayerState> PlayerState;

protected:
	virtual void OnUnPossess() { StandInPawn->StandInController = nullptr, StandInPawn = nullptr; }
};
