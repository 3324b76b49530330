// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Object { using FDataType = UObject*; static constexpr char StandInType = 'O'; };
