// Stand-in: escaping for an address.
#pragma once

#include "CoreMinimal.h"

struct FGenericPlatformHttp
{
	static FString UrlEncode(const FString& UnencodedString) { return UnencodedString.Replace(TEXT("/"), TEXT("%2F")).Replace(TEXT(" "), TEXT("%20")); }
};
