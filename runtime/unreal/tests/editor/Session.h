// What the parts of a designer's session share.
#pragma once

#include "Containers/Ticker.h"
#include "HAL/PlatformProcess.h"
#include "IDirectoryWatcher.h"
#include "Logging/MessageLog.h"
#include "Misc/FileHelper.h"

namespace Session
{
/** Ticks the editor until something holds. The minute is only for when it never will. */
template <class TestType>
void Await(const TestType& Holds, int32 Line = __builtin_LINE())
{
	for (int32 Tries = 0; FTSTicker::GetCoreTicker().Tick(0.0f), !Holds(); ++Tries)
	{
		if (Tries == 6000) std::fprintf(stderr, "line %d waited in vain\n", Line), std::abort();
		FPlatformProcess::Sleep(0.01f);
	}
}

/** Tells the watcher, and waits for any check that follows. */
inline void Changed(const TCHAR* Path)
{
	const int32 Servers = FPlatformProcess::StandInOpen;
	for (const auto& Watch : IDirectoryWatcher::StandInWatches) Watch.Value.ExecuteIfBound({{Path}});
	Await([&] { return FPlatformProcess::StandInOpen == Servers; });
}

inline void Write(const TCHAR* Path, const TCHAR* Text)
{
	check(FFileHelper::SaveStringToFile(Text, Path, FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM));
	Changed(Path);
}

inline int32 Logged(char Severity, const char* Part)
{
	int32 Count = 0;
	for (const std::string& Line : FMessageLog::StandInPage) Count += Line[0] == Severity && Line.find(Part) != std::string::npos;
	return Count;
}

void Play();
} // namespace Session
