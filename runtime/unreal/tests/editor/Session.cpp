// A designer's session, in a project on the disk whose path has a space.
#include "AssetRegistry/IAssetRegistry.h"
#include "CoreGlobals.h"
#include "Framework/Docking/TabManager.h"
#include "Interfaces/IProjectManager.h"
#include "Kismet2/KismetEditorUtilities.h"
#include "Misc/PackageName.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "ProjectDescriptor.h"
#include "SWebBrowser.h"
#include "Session.h"
#include "ToolMenus.h"
#include "UObject/Package.h"
#include "UsgraphAsset.h"
#include "UsgraphFactor.h"
#include "UsgraphPage.h"
#include "UsgraphTask.h"

std::unique_ptr<IModuleInterface> StandInMakeUsgraphEditor();

namespace Session
{
IAssetRegistry& Registry = IAssetRegistry::GetChecked();
FProjectDescriptor Project;

void SetProgram(const FString& Word)
{
	const FString Step = Word + TEXT(" gen \"$(ProjectDir)/My AI\" --target unreal --module Game --out \"$(ProjectDir)/Out\" || exit 1");
	Project.PreBuildSteps.HostPlatformToCommands.Add(TEXT("Linux"), {TEXT("tool gen Other"), Step});
	IProjectManager::Get().StandInProject = &Project;
}

std::string Assets()
{
	FString Text;
	for (UObject* Asset : Registry.StandInAssets) Text += Asset->GetOuter()->GetName() + TEXT("=") + Cast<UUsgraphAsset>(Asset)->SourceFile + TEXT(";");
	return StandIn::Narrow(*Text);
}

UObject* New(const TCHAR* Name)
{
	UFactory* Factory = NewObject<UUsgraphAssetFactory>(nullptr);
	UObject* Asset = Factory->FactoryCreateNew(Factory->SupportedClass, CreatePackage(*(FString(TEXT("/Game")) / Name)), Name, RF_Public, nullptr, nullptr);
	if (Asset) Registry.AssetCreated(Asset);
	return Asset;
}

void Open(UObject* Asset) { NewObject<UAssetDefinition_Usgraph>(nullptr)->OpenAssets({Asset}); }

void FilesComeAndGoAndAreChecked()
{
	FPackageName::StandInSaved.Add(TEXT("/Game/Usgraph/guard"));
	Write(TEXT("My AI/guard.usl"), TEXT("graph guard\nroot -> nothing\n"));
	check(Assets().empty());
	Registry.bStandInScanning = false;
	Registry.OnFilesLoaded().Broadcast();
	Await([] { return FPlatformProcess::StandInOpen == 0; });
	check(Assets() == "/Game/Usgraph/guard_2=My AI/guard.usl;");
	check(Logged('E', "guard.usl(2,9): error E0003") == 1 && FMessageLog::StandInNotices == 1);

	Write(TEXT("My AI/guard.usl"), TEXT("graph guard\nroot -> wait(1s)\n"));
	Write(TEXT("My AI/Wild/big cat.v2.usl"), TEXT("graph cat\nroot -> wait(1s)\n"));
	check(Logged('E', "") == 0 && FMessageLog::StandInNotices == 1);
	Write(TEXT("My AI/copy.usl"), TEXT("graph Guard\nroot -> wait(2s)\n"));
	check(Logged('E', "both hold the graph") == 1);

	// More findings than a pipe holds.
	FString Many = TEXT("graph copy\nroot -> wait(1s)\n");
	for (int32 Number = 0; Number < 80; ++Number) Many += FString::Printf(TEXT("task unused_%d\n"), Number);
	Write(TEXT("My AI/copy.usl"), *Many);
	check(Logged('W', "`unused_") == 80);
	std::remove("My AI/copy.usl");
	std::remove("My AI/guard.usl");
	Changed(TEXT("My AI/guard.usl"));
	check(Assets() == "/Game/Usgraph/Wild/big_cat_v2=My AI/Wild/big cat.v2.usl;");
}

void NewMakesAFileAndReplacesNone()
{
	check(New(TEXT("BigGuard-2"))->IsEditorOnly() && FPaths::FileExists(TEXT("My AI/big_guard_2.usl")));
	Changed(TEXT("My AI/big_guard_2.usl"));
	check(Registry.StandInAssets.Num() == 2 && Logged('E', "") == 0);
	check(!New(TEXT("big_guard_2")) && Logged('E', "is already there") == 1);
	for (const FUIAction& Action : FToolMenuSection::StandInActions) Action.ExecuteAction.ExecuteIfBound();
	check(FKismetEditorUtilities::StandInParents[0] == UUsgraphTask::StaticClass() && FKismetEditorUtilities::StandInParents[1] == UUsgraphFactor::StaticClass());
}

void OneServerShowsEveryGraph()
{
	Open(Registry.StandInAssets[0]);
	FGlobalTabmanager::Get()->StandInTab.reset();
	Open(Registry.StandInAssets[1]);
	const TArray<FString>& Shown = SWebBrowser::StandInLoaded;
	check(Shown.Num() == 2 && Shown[0].EndsWith(TEXT("/#Wild%2Fbig%20cat.v2.usl")) && Shown[1].EndsWith(TEXT("/#big_guard_2.usl")));
	check(FPlatformProcess::StandInOpen == 1 && FPlatformProcess::StandInLaunched.IsEmpty());
	FUsgraphPage::Get().Close();
}

void FaultsAreSaid()
{
	SetProgram(TEXT("false"));
	Open(Registry.StandInAssets[0]);
	check(Logged('E', "false edit did not start") == 1);
	SetProgram(TEXT("\"$(ProjectDir)\\Plugins\\usl\""));
	Open(Registry.StandInAssets[0]);
	check(Logged('E', "usl was not found") == 1);
	check(symlink(USL_PROGRAM, "Plugins/usl") == 0);
	Open(Registry.StandInAssets[0]);
	check(SWebBrowser::StandInLoaded.Num() == 3);
	std::remove("My AI/big_guard_2.usl");
	Changed(TEXT("My AI/big_guard_2.usl"));
	Open(Registry.StandInAssets[1]);
	check(Logged('E', "no longer among the project's graphs") == 1);
}
} // namespace Session

int main()
{
	for (const char* Folder : {"My AI", "My AI/Wild", "Plugins"}) mkdir(Folder, 0700);
	Session::SetProgram(UTF8_TO_TCHAR("\"" USL_PROGRAM "\""));
	const std::unique_ptr<IModuleInterface> Module = StandInMakeUsgraphEditor();
	StandIn::bCommandlet = true;
	Module->StartupModule();
	check(FToolMenuSection::StandInActions.IsEmpty());
	StandIn::bCommandlet = false;
	Module->StartupModule();
	Session::FilesComeAndGoAndAreChecked();
	Session::NewMakesAFileAndReplacesNone();
	Session::OneServerShowsEveryGraph();
	Session::FaultsAreSaid();
	Session::Play();
	Module->ShutdownModule();
	check(FPlatformProcess::StandInOpen == 0 && IDirectoryWatcher::StandInWatches.begin() == IDirectoryWatcher::StandInWatches.end());
	StandIn::CollectGarbage(nullptr);
	std::puts("the session passed");
}
