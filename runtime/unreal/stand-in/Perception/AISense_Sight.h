// Stand-in: a sense.
#pragma once

#include "Perception/AISense.h"

class UAISense_Sight : public UAISense
{
	STANDIN_CLASS(UAISense_Sight, UAISense, CLASS_None)
};
