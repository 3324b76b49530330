// Stand-in: Linux.
#pragma once

#include "CoreMinimal.h"

struct FPlatformMisc
{
	static const TCHAR* GetUBTPlatform() { return TEXT("Linux"); }
	static const TCHAR* GetPathVarDelimiter() { return TEXT(":"); }
	static FString GetEnvironmentVariable(const TCHAR* VariableName) { return UTF8_TO_TCHAR(std::getenv(StandIn::Narrow(VariableName).c_str())); }
};
