// Stand-in: FLatentActionManager.
#pragma once

#include "UObject/WeakObjectPtrTemplates.h"

struct FLatentActionManager
{
	void RemoveActionsForObject(TWeakObjectPtr<UObject> InObject) { StandInCancelled.Add(InObject.Get()); }

	TArray<const UObject*> StandInCancelled;
};
