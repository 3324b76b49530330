// Stand-in: the packages on the disk.
#pragma once

#include "CoreMinimal.h"

struct FPackageName
{
	static bool DoesPackageExist(const FString& LongPackageName) { return StandInSaved.Contains(LongPackageName); }

	static inline TArray<FString> StandInSaved;
};
