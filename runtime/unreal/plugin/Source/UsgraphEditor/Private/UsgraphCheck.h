// Runs `usl check` in the background. Its findings go to the Message Log, and its compiled graphs to running agents.
#pragma once

#include <optional>

#include "CoreMinimal.h"
#include "UsgraphProcess.h"

class FUsgraphCheck
{
public:
	/** A check that is under way ends first. */
	void Request() { bWanted = true; }
	void Tick();
	void Cancel() { Process.reset(); }

private:
	void Start();
	void Conclude();

	std::optional<FUsgraphProcess> Process;
	TArray<FString> Lines;
	bool bWanted = false;
};
