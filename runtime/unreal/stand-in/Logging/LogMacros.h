// Stand-in: UE_LOG, which keeps its lines for tests to read.
#pragma once

#include "Containers/UnrealString.h"

namespace ELogVerbosity { enum Type { Error, Warning, Display, Log, Verbose, All }; }

namespace StandIn
{
struct FLogCategory {};
inline std::vector<std::string> LogLines;

inline void Write(std::vector<std::string>& Lines, const FLogCategory&, ELogVerbosity::Type, const FString& Line)
{
	Lines.push_back(Narrow(*Line));
}
} // namespace StandIn

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Compiled) extern StandIn::FLogCategory Name
#define DEFINE_LOG_CATEGORY(Name) StandIn::FLogCategory Name
#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, Compiled) static StandIn::FLogCategory Name
#define UE_LOG(Category, Verbosity, ...) { StandIn::Write(StandIn::LogLines, Category, ELogVerbosity::Verbosity, FString::Printf(__VA_ARGS__)); }
