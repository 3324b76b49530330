// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Class { using FDataType = UClass*; static constexpr char StandInType = 'C'; };
