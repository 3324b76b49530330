// Stand-in: whether this is a cook or the like.
#pragma once

#include "CoreMinimal.h"

namespace StandIn { inline bool bCommandlet = false; }
inline bool IsRunningCommandlet() { return StandIn::bCommandlet; }
