// One pass of a graph under the control of a tree.
#pragma once

#include "CoreMinimal.h"
#include "Templates/SubclassOf.h"
#include "UObject/WeakObjectPtrTemplates.h"

class AActor;
class UUsgraphComponent;

/** How a task, or a whole pass, stands. */
enum class EUsgraphStatus : uint8 { Running, Success, Failure };

/** Plain data, which a Behavior Tree may keep in its node memory. */
class USGRAPH_API FUsgraphPass
{
public:
	/** Finds the owner's component of this class, or adds one. It keeps its keys and cooldowns from pass to pass. */
	void Prepare(AActor* Owner, TSubclassOf<UUsgraphComponent> GraphClass);

	/** Takes the component over from whatever ran it, and makes the first tick. It follows Prepare at once. */
	EUsgraphStatus Begin() const;

	/** Fails if anything else has stopped or restarted the graph since Begin. */
	EUsgraphStatus Tick(float DeltaSeconds) const;

	/** Does nothing if the pass has ended. */
	void Abort() const;

private:
	UUsgraphComponent* GetGraph() const;

	TWeakObjectPtr<UUsgraphComponent> Component;
	uint32 Epoch = 0;
};
