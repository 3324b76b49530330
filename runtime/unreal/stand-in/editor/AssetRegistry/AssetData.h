// Stand-in: FAssetData.
#pragma once

#include "UObject/Object.h"

struct FAssetData
{
	UObject* GetAsset() const { return StandInAsset; }

	UObject* StandInAsset;
};
