// Stand-in: the editor's engine, which is not there yet when modules start. Its toolbar hears of a pause only if told, and
// telling it outside play is a crash.
#pragma once

#include "Engine/World.h"

struct USelection;

struct UEditorEngine
{
	using FShouldDisableCPUThrottling = TDelegate<bool()>;

	USelection* GetSelectedActors() const { return StandInSelection; }
	void PlaySessionPaused() { check(PlayWorld); bStandInShownPaused = true; }
	void PlaySessionResumed() { check(PlayWorld); bStandInShownPaused = false; }

	/** Whether anything changed. */
	bool SetPIEWorldsPaused(bool Paused)
	{
		if (!PlayWorld || PlayWorld->bDebugPauseExecution == Paused) return false;
		return PlayWorld->bDebugPauseExecution = Paused, true;
	}

	TObjectPtr<UWorld> PlayWorld;
	TArray<FShouldDisableCPUThrottling> ShouldDisableCPUThrottlingDelegates;
	USelection* StandInSelection = nullptr;
	bool bStandInShownPaused = false;
};

inline UEditorEngine* GEditor = nullptr;
