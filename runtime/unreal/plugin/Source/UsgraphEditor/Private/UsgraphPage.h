// The browser editor: the `usl edit` processes that serve it, and the tab or the system's browser that shows it.
#pragma once

#include "CoreMinimal.h"
#include "HAL/PlatformProcess.h"

class SWebBrowser;
struct FUsgraphSourceFile;

class FUsgraphPage
{
public:
	static FUsgraphPage& Get();

	void Show(const FString& Program, const FUsgraphSourceFile& File);

	/** Ends the processes. */
	void Close();

private:
	/** One serves a whole folder of graphs. */
	struct FServer
	{
		FString Folder;
		FString Address;
		FProcHandle Process;
		void* ReadEnd = nullptr;
		void* WriteEnd = nullptr;
	};

	/** Empty if it cannot be started. */
	FString FindOrStart(const FString& Program, const FString& Folder);
	static void Stop(FServer& Server);
	void Browse(const FString& Address);

	TArray<FServer> Servers;
	TWeakPtr<SWebBrowser> Browser;
	bool bHasTab = false;
};
