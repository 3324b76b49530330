// Stand-in: the Message Log's module.
#pragma once

#include "CoreMinimal.h"

struct FMessageLogModule
{
	void RegisterLogListing(const FName& LogName, const FText& LogLabel) {}
};
