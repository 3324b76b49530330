#include "UsgraphPage.h"

#include "Framework/Docking/TabManager.h"
#include "GenericPlatform/GenericPlatformHttp.h"
#include "Misc/EngineVersionComparison.h"
#include "SWebBrowser.h"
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

void FUsgraphPage::Close()
{
	for (FServer& Server : Servers)
	{
		Stop(Server);
	}
	Servers.Reset();
	if (bHasTab)
	{
		FGlobalTabmanager::Get()->UnregisterNomadTabSpawner(UsgraphTabName);
		bHasTab = false;
	}
}

FString FUsgraphPage::FindOrStart(const FString& Program, const FString& Folder)
{
	for (FServer& Server : Servers)
	{
		if (Server.Folder == Folder)
		{
			if (FPlatformProcess::IsProcRunning(Server.Process))
			{
				return Server.Address;
			}
			Stop(Server);
		}
	}
	Servers.RemoveAll([&](const FServer& Server) { return Server.Folder == Folder; });

	FServer Server;
	Server.Folder = Folder;
	FPlatformProcess::CreatePipe(Server.ReadEnd, Server.WriteEnd);
	const FString Arguments = FString::Printf(TEXT("edit --no-open \"%s\""), *Folder);
	Server.Process = FPlatformProcess::CreateProc(*Program, *Arguments, false, true, true, nullptr, 0, nullptr, Server.WriteEnd);
	// Its first line is its address, or an error. It gets ten seconds.
	FString Printed;
	bool bAlive = Server.Process.IsValid();
	for (int32 Tries = 0; bAlive && Tries < 500 && !Printed.Contains(TEXT("\n")); ++Tries)
	{
		FPlatformProcess::Sleep(0.02f);
		bAlive = FPlatformProcess::IsProcRunning(Server.Process);
		Printed += FPlatformProcess::ReadPipe(Server.ReadEnd);
	}
	TArray<FString> Lines;
	Printed.ParseIntoArrayLines(Lines);
	if (Lines.IsEmpty() || !Lines[0].StartsWith(TEXT("http://127.0.0.1:")))
	{
		Stop(Server);
		UsgraphReport(FString::Printf(TEXT("%s edit did not start. %s"), *Program, *Printed));
		return FString();
	}
	Server.Address = Lines[0];
	Servers.Add(Server);
	return Server.Address;
}

void FUsgraphPage::Stop(FServer& Server)
{
	if (Server.Process.IsValid())
	{
		if (FPlatformProcess::IsProcRunning(Server.Process))
		{
			FPlatformProcess::TerminateProc(Server.Process);
		}
		FPlatformProcess::CloseProc(Server.Process);
	}
	FPlatformProcess::ClosePipe(Server.ReadEnd, Server.WriteEnd);
}

void FUsgraphPage::Browse(const FString& Address)
{
	// The page needs Chromium 120, and older engines embed 90.
#if !UE_VERSION_OLDER_THAN(5, 7, 0)
	if (IWebBrowserModule::Get().IsWebModuleAvailable())
	{
		if (!bHasTab)
		{
			const FOnSpawnTab Spawn = FOnSpawnTab::CreateLambda([this](const FSpawnTabArgs&)
			{
				const TSharedRef<SWebBrowser> Widget = SNew(SWebBrowser).ShowControls(false).ShowAddressBar(false);
				Browser = Widget;
				return SNew(SDockTab).TabRole(ETabRole::NomadTab)[Widget];
			});
			FGlobalTabmanager::Get()->RegisterNomadTabSpawner(UsgraphTabName, Spawn).SetDisplayName(INVTEXT("Utility Graph")).SetMenuType(ETabSpawnerMenuType::Hidden);
			bHasTab = true;
		}
		FGlobalTabmanager::Get()->TryInvokeTab(FName(UsgraphTabName));
		const TSharedPtr<SWebBrowser> Shown = Browser.Pin();
		if (Shown.IsValid())
		{
			Shown->LoadURL(Address);
			return;
		}
	}
#endif
	FPlatformProcess::LaunchURL(*Address, nullptr, nullptr);
}
