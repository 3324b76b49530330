// Stand-in: UAISense.
#pragma once

#include "Perception/AIPerceptionTypes.h"
#include "UObject/Object.h"

class UAISense : public UObject
{
	STANDIN_CLASS(UAISense, UObject, CLASS_Abstract)

public:
	template <class TSense>
	static FAISenseID GetSenseID() { return {TSense::StaticClass()}; }
};
