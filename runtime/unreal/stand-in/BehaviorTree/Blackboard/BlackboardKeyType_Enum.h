// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Enum { using FDataType = uint8; static constexpr char StandInType = 'E'; };
