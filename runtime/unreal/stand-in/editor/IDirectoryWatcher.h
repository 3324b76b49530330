// Stand-in: a watcher that a test tells of changes.
#pragma once

#include "CoreMinimal.h"

struct FFileChangeData { FString Filename; };

struct IDirectoryWatcher
{
	using FDirectoryChanged = TDelegate<void(const TArray<FFileChangeData>&)>;

	bool RegisterDirectoryChangedCallback_Handle(const FString& Directory, const FDirectoryChanged& InDelegate, FDelegateHandle& OutHandle) { return StandInWatches.Add(Directory, InDelegate), true; }
	bool UnregisterDirectoryChangedCallback_Handle(const FString& Directory, FDelegateHandle InHandle) { return StandInWatches.Remove(Directory), true; }

	static inline TMap<FString, FDirectoryChanged> StandInWatches;
};
