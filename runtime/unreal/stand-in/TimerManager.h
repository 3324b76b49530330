// Stand-in: FTimerManager.
#pragma once

#include "CoreMinimal.h"

class FTimerManager
{
public:
	void ClearAllTimersForObject(const void* Object) { StandInCancelled.Add(Object); }

	TArray<const void*> StandInCancelled;
};
