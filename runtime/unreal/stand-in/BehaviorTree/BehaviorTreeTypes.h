// Stand-in: the results of nodes, and the id of a Blackboard key.
#pragma once

#include "CoreMinimal.h"

namespace EBTNodeResult { enum Type : int { Succeeded, Failed, Aborted, InProgress }; }
namespace EBTExecutionMode { enum Type { SingleRun, Looped }; }
namespace EBTStopMode { enum Type { Safe, Forced }; }
namespace EBTTaskStatus { enum Type : int { Active, Aborting, Inactive }; }

namespace FBlackboard
{
struct FKey
{
	bool operator==(const FKey& Other) const = default;

	uint16 StandInIndex = 0xFFFF;
};

inline constexpr FKey InvalidKey;
} // namespace FBlackboard
