// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Bool { using FDataType = bool; static constexpr char StandInType = 'B'; };
