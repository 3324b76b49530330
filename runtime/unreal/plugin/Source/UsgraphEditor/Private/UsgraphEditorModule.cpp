// The editor's module: it watches the folders of graphs, ticks the checks and the debugger, and adds
// the Message Log's listing and the commands.
#include "AssetRegistry/IAssetRegistry.h"
#include "Containers/Ticker.h"
#include "CoreGlobals.h"
#include "CoreMinimal.h"
#include "DirectoryWatcherModule.h"
#include "IDirectoryWatcher.h"
#include "Kismet2/KismetEditorUtilities.h"
#include "MessageLogModule.h"
#include "Modules/ModuleManager.h"
#include "ToolMenus.h"
#include "UsgraphAsset.h"
#include "UsgraphCheck.h"
#include "UsgraphFactor.h"
#include "UsgraphPage.h"
#include "UsgraphPlay.h"
#include "UsgraphTask.h"
#include "UsgraphTool.h"

class FUsgraphEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		// Cooking loads this module too.
		if (IsRunningCommandlet())
		{
			return;
		}
		FModuleManager::LoadModuleChecked<FMessageLogModule>("MessageLog").RegisterLogListing(UsgraphListing, INVTEXT("Usgraph"));
		UToolMenus::RegisterStartupCallback(FSimpleMulticastDelegate::FDelegate::CreateRaw(this, &FUsgraphEditorModule::AddCommands));
		Ticker = FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateRaw(this, &FUsgraphEditorModule::Tick));
		if (IDirectoryWatcher* Watcher = FModuleManager::LoadModuleChecked<FDirectoryWatcherModule>("DirectoryWatcher").Get())
		{
			for (const FString& Folder : FUsgraphTool::FromProject().Folders)
			{
				FDelegateHandle Handle;
				Watcher->RegisterDirectoryChangedCallback_Handle(Folder, IDirectoryWatcher::FDirectoryChanged::CreateRaw(this, &FUsgraphEditorModule::OnChanged), Handle);
				Watched.Add(Folder, Handle);
			}
		}
		// Until its first scan has ended, the registry cannot say which files have assets.
		IAssetRegistry& Registry = IAssetRegistry::GetChecked();
		if (Registry.IsLoadingAssets())
		{
			Registry.OnFilesLoaded().AddRaw(this, &FUsgraphEditorModule::Refresh);
		}
		else
		{
			Refresh();
		}
	}

	virtual void ShutdownModule() override
	{
		FTSTicker::GetCoreTicker().RemoveTicker(Ticker);
		Check.Cancel();
		Play.Close();
		FUsgraphPage::Get().Close();
		UToolMenus::UnRegisterStartupCallback(this);
		UToolMenus::UnregisterOwner(this);
		if (IAssetRegistry* Registry = IAssetRegistry::Get())
		{
			Registry->OnFilesLoaded().RemoveAll(this);
		}
		FDirectoryWatcherModule* Module = FModuleManager::GetModulePtr<FDirectoryWatcherModule>("DirectoryWatcher");
		if (IDirectoryWatcher* Watcher = Module ? Module->Get() : nullptr)
		{
			for (const auto& Watch : Watched)
			{
				Watcher->UnregisterDirectoryChangedCallback_Handle(Watch.Key, Watch.Value);
			}
		}
	}

private:
	bool Tick(float DeltaSeconds)
	{
		Check.Tick();
		Play.Tick();
		return true;
	}

	void Refresh()
	{
		UUsgraphAsset::MirrorFiles();
		Check.Request();
	}

	void OnChanged(const TArray<FFileChangeData>& Changes)
	{
		bool bGraphChanged = false;
		for (const FFileChangeData& Change : Changes)
		{
			bGraphChanged |= Change.Filename.EndsWith(TEXT(".usl"));
		}
		if (bGraphChanged && !IAssetRegistry::GetChecked().IsLoadingAssets())
		{
			Refresh();
		}
	}

	void AddCommands()
	{
		const FToolMenuOwnerScoped Owner(this);
		FToolMenuSection& Section = UToolMenus::Get()->ExtendMenu("LevelEditor.MainMenu.Tools")->AddSection("Usgraph", INVTEXT("Usgraph"));
		AddCommand(Section, TEXT("NewUsgraphTask"), INVTEXT("New Usgraph Task..."), UUsgraphTask::StaticClass());
		AddCommand(Section, TEXT("NewUsgraphFactor"), INVTEXT("New Usgraph Factor..."), UUsgraphFactor::StaticClass());
	}

	static void AddCommand(FToolMenuSection& Section, const TCHAR* Name, const FText& Label, UClass* Parent)
	{
		const FExecuteAction Create = FExecuteAction::CreateLambda([=] { FKismetEditorUtilities::CreateBlueprintFromClass(Label, Parent, Name); });
		Section.AddMenuEntry(Name, Label, INVTEXT("Makes a Blueprint that any graph's component can name."), FSlateIcon(), FUIAction(Create));
	}

	TMap<FString, FDelegateHandle> Watched;
	FTSTicker::FDelegateHandle Ticker;
	FUsgraphCheck Check;
	FUsgraphPlay Play;
};

IMPLEMENT_MODULE(FUsgraphEditorModule, UsgraphEditor)
