// Stand-in: making a Blueprint.
#pragma once

#include "UObject/Object.h"

struct FKismetEditorUtilities
{
	static void CreateBlueprintFromClass(FText InWindowTitle, UClass* InParentClass, FString NewNameSuggestion) { StandInParents.Add(InParentClass); }

	static inline TArray<UClass*> StandInParents;
};
