// Stand-in: the Gameplay Debugger's module, with room for one category.
#pragma once

#include "GameplayDebuggerCategory.h"

enum class EGameplayDebuggerCategoryState : uint8 { EnabledInGameAndSimulate, EnabledInGame, EnabledInSimulate, Disabled, Hidden };

class IGameplayDebugger
{
public:
	struct FOnGetCategory
	{
		static FOnGetCategory CreateStatic(TSharedRef<FGameplayDebuggerCategory> (*Function)()) { return {Function}; }

		TSharedRef<FGameplayDebuggerCategory> (*StandInMake)() = nullptr;
	};

	static IGameplayDebugger& Get() { static IGameplayDebugger Only; return Only; }
	static bool IsAvailable() { return true; }

	void RegisterCategory(FName CategoryName, FOnGetCategory MakeInstanceDelegate, EGameplayDebuggerCategoryState CategoryState, int32 SlotIdx = INDEX_NONE)
	{
		StandInCategory = MakeInstanceDelegate;
	}

	void UnregisterCategory(FName CategoryName) { StandInCategory = {}; }
	void NotifyCategoriesChanged() {}

	FOnGetCategory StandInCategory;
};
