// A run of usl that the editor never waits for, with a pipe in each direction.
#pragma once

#include "CoreMinimal.h"
#include "HAL/PlatformProcess.h"

class FUsgraphProcess
{
public:
	FUsgraphProcess(const FString& Program, const FString& Arguments);
	FUsgraphProcess(const FUsgraphProcess&) = delete;
	/** Ends the process. */
	~FUsgraphProcess();

	bool IsRunning();
	/** For one that has ended. */
	bool HasSucceeded();

	/** Adds the whole lines that it has printed since the last call, errors included. */
	void ReadLines(TArray<FString>& Lines);
	void WriteLine(const FString& Line);

private:
	FProcHandle Handle;
	void* Output[2] = {};
	void* Input[2] = {};
	FString Unfinished;
};
