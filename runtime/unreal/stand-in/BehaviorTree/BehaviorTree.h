// Stand-in: a Behavior Tree asset of one task node.
#pragma once

#include "BehaviorTree/BTTaskNode.h"

class UBlackboardData;

class UBehaviorTree : public UObject
{
	STANDIN_CLASS(UBehaviorTree, UObject, CLASS_None, BlackboardAsset, StandInNode)

public:
	TObjectPtr<UBlackboardData> BlackboardAsset;
	TObjectPtr<UBTTaskNode> StandInNode;
};
