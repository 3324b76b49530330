// Stand-in: FObjectKey, which stays distinct after its object has gone.
#pragma once

#include "UObject/Object.h"

struct FObjectKey
{
	FObjectKey() = default;
	FObjectKey(const UObject* Object)
		: Index(Object ? Object->StandInIndex : 0)
		, Serial(Object ? StandIn::SlotAt(Index).Serial : 0)
	{
	}

	bool operator==(const FObjectKey&) const = default;

private:
	int32 Index = 0;
	int32 Serial = 0;
};
