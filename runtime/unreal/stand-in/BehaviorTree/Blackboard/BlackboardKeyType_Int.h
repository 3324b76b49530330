// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Int { using FDataType = int32; static constexpr char StandInType = 'I'; };
