// Stand-in: a scope for Unreal Insights, whose name is a bare word.
#pragma once

#include "HAL/Platform.h"

namespace StandIn { inline std::vector<const char*> Scopes; }

#define TRACE_CPUPROFILER_EVENT_SCOPE(Name) StandIn::Scopes.push_back(#Name)
