#include "UsgraphPage.h"

#include "Framework/Docking/TabManager.h"
#include "GenericPlatform/GenericPlatformHttp.h"
#include "Misc/EngineVersionComparison.h"
#include "SWebBrowser.h"
#include "UsgraphProcess.h"
#include "UsgraphTool.h"
#include "WebBrowserModule.h"
#include "Widgets/Docking/SDockTab.h"

static const TCHAR* const UsgraphTabName = TEXT("UsgraphPage");

FUsgraphPage& FUsgraphPage::Get()
{
	static FUsgraphPage Page;
	return Page;
}

void FUsgraphPage::Show(const FString& Program, const FUsgraphSourceFile& File)
{
	const FString Address = FindOrStart(Program, File.Folder);
	if (!Address.IsEmpty())
	{
		Browse(Address + TEXT("#") + FGenericPlatformHttp::UrlEncode(File.Inner));
	}
}

void FUsgraphPage::Tell(const FString& Line)
{
	for (const FServer& Server : Servers)
	{
		Server.Process->WriteLine(Line);
	}
}

TArray<FString> FUsgraphPage::Listen()
{
	TArray<FString> Lines;
	for (const FServer& Server : Servers)
	{
		Server.Process->ReadLines(Lines);
	}
	return Lines;
}

void FUsgraphPage::Close()
{
	Servers.Reset();
	if (bHasTab)
	{
		FGlobalTabmanager::Get()->UnregisterNomadTabSpawner(UsgraphTabName);
		bHasTab = false;
	}
}

FString FUsgraphPage::FindOrStart(const FString& Program, const FString& Folder)
{
	Servers.RemoveAll([](const FServer& Server) { return !Server.Process->IsRunning(); });
	for (const FServer& Server : Servers)
	{
		if (Server.Folder == Folder)
		{
			return Server.Address;
		}
	}
	const TSharedPtr<FUsgraphProcess> Process = MakeShareable(new FUsgraphProcess(Program, FString::Printf(TEXT("edit --no-open --hosted \"%s\""), *Folder)));
	// Its first line is its address, or an error. It gets ten seconds.
	TArray<FString> Lines;
	bool bAlive = true;
	for (int32 Tries = 0; bAlive && Tries < 500 && Lines.IsEmpty(); ++Tries)
	{
		FPlatformProcess::Sleep(0.02f);
		bAlive = Process->IsRunning();
		Process->ReadLines(Lines);
	}
	if (Lines.IsEmpty() || !Lines[0].StartsWith(TEXT("http://127.0.0.1:")))
	{
		UsgraphReport(FString::Printf(TEXT("%s edit did not start. %s"), *Program, Lines.IsEmpty() ? TEXT("") : *Lines[0]));
		return FString();
	}
	Servers.Add({Folder, Lines[0], Process});
	++ServersStarted;
	return Lines[0];
}

void FUsgraphPage::Browse(const FString& Address)
{
	// The page needs Chromium 120, and 5.7 is the first engine that embeds a newer one than 90 on Windows.
#if !UE_VERSION_OLDER_THAN(5, 7, 0)
	if (IWebBrowserModule::Get().IsWebModuleAvailable())
	{
		if (!bHasTab)
		{
			const FOnSpawnTab Spawn = FOnSpawnTab::CreateLambda([this](const FSpawnTabArgs&)
			{
				const TSharedRef<SWebBrowser> Widget = SNew(SWebBrowser).InitialURL(Latest).ShowControls(false).ShowAddressBar(false);
				Browser = Widget;
				return SNew(SDockTab).TabRole(ETabRole::NomadTab)[Widget];
			});
			FGlobalTabmanager::Get()->RegisterNomadTabSpawner(UsgraphTabName, Spawn).SetDisplayName(INVTEXT("Utility Graph")).SetMenuType(ETabSpawnerMenuType::Hidden);
			bHasTab = true;
		}
		Latest = Address;
		const TSharedPtr<SWebBrowser> Shown = Browser.Pin();
		if (Shown.IsValid())
		{
			Shown->LoadURL(Address);
		}
		if (FGlobalTabmanager::Get()->TryInvokeTab(FName(UsgraphTabName)).IsValid())
		{
			return;
		}
	}
#endif
	FPlatformProcess::LaunchURL(*Address, nullptr, nullptr);
}
