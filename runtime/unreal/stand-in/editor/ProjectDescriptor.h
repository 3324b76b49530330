// Stand-in: a project's build steps.
#pragma once

#include "CoreMinimal.h"

struct FCustomBuildSteps { TMap<FString, TArray<FString>> HostPlatformToCommands; };
struct FProjectDescriptor { FCustomBuildSteps PreBuildSteps; };
