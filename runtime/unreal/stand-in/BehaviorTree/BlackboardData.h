// Stand-in: a Blackboard asset.
#pragma once

#include "UObject/Object.h"

class UBlackboardData : public UObject
{
	STANDIN_CLASS(UBlackboardData, UObject, CLASS_None)

public:
	struct FStandInKey { FName Name; char Type; };

	template <class KeyType>
	void StandInAdd(FName Name) { StandInKeys.Add({Name, KeyType::StandInType}); }

	TArray<FStandInKey> StandInKeys;
};
