// Stand-in: the browser's module.
#pragma once

#include "CoreMinimal.h"

struct IWebBrowserModule
{
	static IWebBrowserModule& Get() { static IWebBrowserModule Only; return Only; }
	bool IsWebModuleAvailable() const { return true; }
};
