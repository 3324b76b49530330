// Stand-in: UEnvQuery.
#pragma once

#include "UObject/Object.h"

class UEnvQuery : public UObject
{
	STANDIN_CLASS(UEnvQuery, UObject, CLASS_None)
};
