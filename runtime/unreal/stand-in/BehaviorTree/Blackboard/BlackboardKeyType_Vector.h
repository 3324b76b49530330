// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_Vector { using FDataType = FVector; static constexpr char StandInType = 'V'; };
