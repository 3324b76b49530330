// The plugin's log.
#pragma once

#include "CoreMinimal.h"

class UObject;

DECLARE_LOG_CATEGORY_EXTERN(LogUsgraph, Log, All);

/** Warns of a fault in the set-up of a class: once in a world, however many agents share the fault. */
void UsgraphWarnOnce(const UObject& About, const FString& Message);
