// Stand-in: one type of Blackboard key.
#pragma once

#include "UObject/Object.h"

struct UBlackboardKeyType_String { using FDataType = FString; static constexpr char StandInType = 'S'; };
