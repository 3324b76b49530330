// Stand-in: a category of the Gameplay Debugger.
#pragma once

#include "CoreMinimal.h"

static_assert(WITH_GAMEPLAY_DEBUGGER, "A shipping build has no Gameplay Debugger.");

class AActor;
class APlayerController;

class FGameplayDebuggerCategory
{
public:
	virtual ~FGameplayDebuggerCategory() = default;
	virtual void CollectData(APlayerController* OwnerPC, AActor* DebugActor) {}
	void AddTextLine(const FString& TextLine) { StandInLines.push_back(StandIn::Narrow(*TextLine)); }

	std::vector<std::string> StandInLines;
};
