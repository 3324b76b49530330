// Stand-in: the watcher's module.
#pragma once

#include "IDirectoryWatcher.h"

struct FDirectoryWatcherModule
{
	IDirectoryWatcher* Get() { return &Watcher; }

private:
	IDirectoryWatcher Watcher;
};
