// Stand-in: the Visual Logger. UE_VLOG is a bare `if`, and is gone from shipping builds.
#pragma once

#include "UObject/Object.h"

#if ENABLE_VISUAL_LOG
struct FVisualLogger
{
	static bool IsRecording() { return bStandInRecording; }

	static inline bool bStandInRecording = false;
	static inline std::vector<std::string> StandInLines;
};

#define UE_VLOG(Owner, Category, Verbosity, ...) \
	if (FVisualLogger::IsRecording() && static_cast<const UObject*>(Owner)) \
		StandIn::Write(FVisualLogger::StandInLines, Category, ELogVerbosity::Verbosity, FString::Printf(__VA_ARGS__))
#else
#define UE_VLOG(Owner, Category, Verbosity, ...)
#endif
