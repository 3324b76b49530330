// Stand-in: the open project.
#pragma once

#include "CoreMinimal.h"

struct FProjectDescriptor;

struct IProjectManager
{
	static IProjectManager& Get() { static IProjectManager Only; return Only; }
	const FProjectDescriptor* GetCurrentProject() const { return StandInProject; }

	const FProjectDescriptor* StandInProject = nullptr;
};
