// The browser editor: the `usl edit` processes that serve it, and the tab or the system's browser that shows it.
#pragma once

#include "CoreMinimal.h"

class FUsgraphProcess;
class SWebBrowser;
struct FUsgraphSourceFile;

class FUsgraphPage
{
public:
	static FUsgraphPage& Get();

	void Show(const FString& Program, const FUsgraphSourceFile& File);

	/** Gives a line to every server. */
	void Tell(const FString& Line);
	/** What they have printed since the last call. */
	TArray<FString> Listen();
	int32 GetServersStarted() const { return ServersStarted; }

	/** Ends the processes. */
	void Close();

private:
	/** One serves a whole folder of graphs. */
	struct FServer
	{
		FString Folder;
		FString Address;
		TSharedPtr<FUsgraphProcess> Process;
	};

	/** Empty if it cannot be started. */
	FString FindOrStart(const FString& Program, const FString& Folder);
	void Browse(const FString& Address);

	TArray<FServer> Servers;
	int32 ServersStarted = 0;
	TWeakPtr<SWebBrowser> Browser;
	/** What a new tab shows. */
	FString Latest;
	bool bHasTab = false;
};
