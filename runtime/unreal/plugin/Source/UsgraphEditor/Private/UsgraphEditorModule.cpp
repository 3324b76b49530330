// The editor's module: it watches the folders of graphs, and adds the Message Log's listing and the commands.
#include "AssetRegistry/IAssetRegistry.h"
#include "CoreGlobals.h"
#include "CoreMinimal.h"
#include "DirectoryWatcherModule.h"
#include "IDirectoryWatcher.h"
#include "Kismet2/KismetEditorUtilities.h"
#include "MessageLogModule.h"
#include "Modules/ModuleManager.h"
#include "ToolMenus.h"
#include "UsgraphAsset.h"
#include "UsgraphFactor.h"
#include "UsgraphPage.h"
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
	void Refresh()
	{
		UUsgraphAsset::MirrorFiles();
		FUsgraphTool::FromProject().Check();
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
};

IMPLEMENT_MODULE(FUsgraphEditorModule, UsgraphEditor)
