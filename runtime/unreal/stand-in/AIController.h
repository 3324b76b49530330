// Stand-in: AAIController.
#pragma once

#include "BehaviorTree/BlackboardComponent.h"
#include "GameFramework/Controller.h"
#include "UObject/UObjectGlobals.h"

class AAIController : public AController
{
	STANDIN_CLASS(AAIController, AController, CLASS_None, Blackboard)

public:
	UBlackboardComponent* GetBlackboardComponent() { return Blackboard; }

	bool UseBlackboard(UBlackboardData* BlackboardAsset, UBlackboardComponent*& BlackboardComponent)
	{
		if (!Blackboard) Blackboard = NewObject<UBlackboardComponent>(this);
		Blackboard->StandInUse(*BlackboardAsset);
		BlackboardComponent = Blackboard;
		return true;
	}

protected:
	TObjectPtr<UBlackboardComponent> Blackboard;
};
