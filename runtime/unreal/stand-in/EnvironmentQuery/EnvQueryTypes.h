// Stand-in: the result of a query, which can succeed with no item.
#pragma once

#include "CoreMinimal.h"

class AActor;

namespace EEnvQueryRunMode { enum Type : int { SingleResult, RandomBest5Pct, RandomBest25Pct, AllMatching }; }

struct FEnvQueryResult
{
	struct FStandInItem { FVector Place; AActor* Actor; };

	bool IsSuccessful() const { return bStandInSuccess; }
	FVector GetItemAsLocation(int32 Index) const { return Items[Index].Place; }
	AActor* GetItemAsActor(int32 Index) const { return Items[Index].Actor; }

	TArray<FStandInItem> Items;
	bool bStandInSuccess = true;
};
