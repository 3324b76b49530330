// Stand-in: a sense.
#pragma once

#include "Perception/AISense.h"

class UAISense_Hearing : public UAISense
{
	STANDIN_CLASS(UAISense_Hearing, UAISense, CLASS_None)
};
