// Stand-in: the engine's browser.
#pragma once

#include "Widgets/SWidget.h"

class SWebBrowser : public SWidget
{
public:
	void LoadURL(FString NewURL) { StandInLoaded.Add(NewURL); }

	static inline TArray<FString> StandInLoaded;
};
