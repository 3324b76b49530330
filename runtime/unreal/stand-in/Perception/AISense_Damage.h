// Stand-in: a sense.
#pragma once

#include "Perception/AISense.h"

class UAISense_Damage : public UAISense
{
	STANDIN_CLASS(UAISense_Damage, UAISense, CLASS_None)
};
