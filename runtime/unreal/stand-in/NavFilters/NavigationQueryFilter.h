// Stand-in: UNavigationQueryFilter.
#pragma once

#include "UObject/Object.h"

class UNavigationQueryFilter : public UObject
{
	STANDIN_CLASS(UNavigationQueryFilter, UObject, CLASS_Abstract)
};
