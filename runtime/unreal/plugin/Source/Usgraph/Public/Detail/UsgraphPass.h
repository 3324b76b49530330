// One pass of a graph under the control of a tree.
#pragma once

#include "CoreMinimal.h"
#include "Detail/UsgraphRunner.h"
#include "Templates/SubclassOf.h"
#include "UObject/WeakObjectPtrTemplates.h"

class AActor;
class UUsgraphComponent;

namespace UsgraphDetail
{
/** Plain data, which a Behavior Tree may keep in its node memory. */
class USGRAPH_API FPass
{
public:
	/** Finds the owner's component of this class, or adds one. It keeps its keys and cooldowns from pass to pass. */
	void Prepare(AActor* Owner, TSubclassOf<UUsgraphComponent> GraphClass);

	/** Takes the component over from whatever ran it, and makes the first tick. It follows Prepare at once. */
	EStatus Begin() const;

	/** Fails if anything else has stopped or restarted the graph since Begin. */
	EStatus Tick(float DeltaSeconds) const;

	/** Does nothing if the pass has ended. */
	void Abort() const;

private:
	/** None once the pass has ended. */
	FRunner* GetRunner() const;

	TWeakObjectPtr<UUsgraphComponent> Component;
	uint32 Epoch = 0;
};
} // namespace UsgraphDetail
