// Stand-in: the engine's version, which a test defines as STANDIN_MINOR.
#pragma once

#include "CoreMinimal.h"

#define UE_VERSION_OLDER_THAN(Major, Minor, Patch) (STANDIN_MINOR < Minor)
