// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Name { using FDataType = FName; static constexpr char StandInType = 'N'; };
