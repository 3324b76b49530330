// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Rotator { using FDataType = FRotator; static constexpr char StandInType = 'R'; };
