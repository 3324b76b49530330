// Stand-in: UNavArea, whose cost belongs to the class.
#pragma once

#include "UObject/Object.h"

class UNavArea : public UObject
{
	STANDIN_CLASS(UNavArea, UObject, CLASS_Abstract)

public:
	UNavArea(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get()) {}

	float DefaultCost = 1.0f;
};
