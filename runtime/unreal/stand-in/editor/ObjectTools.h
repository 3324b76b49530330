// Stand-in: making a legal path, which may still hold a dot.
#pragma once

#include "CoreMinimal.h"

namespace ObjectTools
{
inline FString SanitizeObjectPath(const FString& InObjectPath) { return InObjectPath.Replace(TEXT(" "), TEXT("_")); }
} // namespace ObjectTools
