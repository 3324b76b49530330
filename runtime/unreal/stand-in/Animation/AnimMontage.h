// Stand-in: UAnimMontage.
#pragma once

#include "UObject/Object.h"

class UAnimMontage : public UObject
{
	STANDIN_CLASS(UAnimMontage, UObject, CLASS_None)

public:
	float GetDefaultBlendOutTime() const { return 0.25f; }
};
