// Where a ready-made task is to go or look.
#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtrTemplates.h"

class AActor;
class UUsgraphTask;

namespace UsgraphDetail
{
struct USGRAPH_API FGoal
{
	/** The task's first entity or vec3 argument, whatever its name. */
	static FGoal Of(const UUsgraphTask& Task);

	/** False for an entity that is none, or is no actor. */
	bool bSet = false;
	TWeakObjectPtr<AActor> Actor;
	FVector Place = FVector(0.0, 0.0, 0.0);
};
} // namespace UsgraphDetail
