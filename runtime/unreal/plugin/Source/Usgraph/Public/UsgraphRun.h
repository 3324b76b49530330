// Names one run of one task.
#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphRun.generated.h"

class UUsgraphComponent;

namespace UsgraphDetail
{
class FRunner;
}

/** One run of a task, from its Execute event to its ending. A copy is safe to keep for any length of time. */
USTRUCT(BlueprintType)
struct USGRAPH_API FUsgraphRun
{
	GENERATED_BODY()

	/** Ends the run. It does nothing if the run has already finished or was aborted. */
	void FinishExecute(bool bSuccess) const;

private:
	friend class UsgraphDetail::FRunner;

	UPROPERTY()
	TWeakObjectPtr<UUsgraphComponent> Component;

	UPROPERTY()
	int32 Task = 0;

	UPROPERTY()
	int64 Number = 0;
};
