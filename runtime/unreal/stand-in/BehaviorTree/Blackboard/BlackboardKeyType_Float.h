// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Float { using FDataType = float; static constexpr char StandInType = 'F'; };
