// Stand-in: the core ticker, with room for one. It ticks whether or not a world does.
#pragma once

#include "CoreMinimal.h"

using FTickerDelegate = TDelegate<bool(float)>;

struct FTSTicker
{
	/** It is not the global type of that name. */
	struct FDelegateHandle {};

	static FTSTicker& GetCoreTicker() { static FTSTicker Only; return Only; }
	static void RemoveTicker(FDelegateHandle Handle) { GetCoreTicker().StandInTicker = {}; }
	FDelegateHandle AddTicker(const FTickerDelegate& InDelegate, float InDelay = 0.0f) { return StandInTicker = InDelegate, FDelegateHandle(); }
	void Tick(float DeltaTime) { if (StandInTicker.StandInCall && !StandInTicker.StandInCall(DeltaTime)) StandInTicker = {}; }

	FTickerDelegate StandInTicker;
};
