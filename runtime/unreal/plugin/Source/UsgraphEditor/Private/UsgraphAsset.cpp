#include "UsgraphAsset.h"

#include "AssetRegistry/AssetData.h"
#include "AssetRegistry/IAssetRegistry.h"
#include "Misc/EngineVersionComparison.h"
#include "Misc/FileHelper.h"
#include "Misc/PackageName.h"
#include "Misc/Paths.h"
#include "ObjectTools.h"
#include "UObject/Package.h"
#include "UObject/UObjectGlobals.h"
#include "UsgraphPage.h"
#include "UsgraphTool.h"

namespace UsgraphAssets
{
static FString FromProject(const FUsgraphSourceFile& File)
{
	FString Path = File.Path();
	FPaths::MakePathRelativeTo(Path, *FPaths::ConvertRelativePathToFull(FPaths::ProjectDir()));
	return Path;
}

/** Its package is never made dirty, so the editor does not ask to save it. */
static void AddMirror(const FUsgraphSourceFile& File)
{
	const FString Wanted = TEXT("/Game/Usgraph/") + ObjectTools::SanitizeObjectPath(File.Inner.LeftChop(4)).Replace(TEXT("."), TEXT("_"));
	FString Name = Wanted;
	const auto IsTaken = [&] { return FPackageName::DoesPackageExist(Name) || IsValid(FindObject<UObject>(nullptr, *(Name + TEXT(".") + FPaths::GetCleanFilename(Name)))); };
	for (int32 Number = 2; IsTaken(); ++Number)
	{
		Name = FString::Printf(TEXT("%s_%d"), *Wanted, Number);
	}
	UUsgraphAsset* Asset = NewObject<UUsgraphAsset>(CreatePackage(*Name), UUsgraphAsset::StaticClass(), *FPaths::GetCleanFilename(Name), RF_Public | RF_Standalone);
	Asset->SourceFile = FromProject(File);
	Asset->bMirror = true;
	IAssetRegistry::GetChecked().AssetCreated(Asset);
}

/** `BigGuard` is `big_guard`. */
static FString GraphName(const FString& AssetName)
{
	FString Name;
	for (int32 Index = 0; Index < AssetName.Len(); ++Index)
	{
		const TCHAR Letter = AssetName[Index];
		if (Index == 0 ? !FChar::IsAlpha(Letter) : FChar::IsUpper(Letter) && FChar::IsLower(AssetName[Index - 1]))
		{
			Name += Index == 0 ? TEXT("graph_") : TEXT("_");
		}
		Name.AppendChar(FChar::IsAlnum(Letter) ? FChar::ToLower(Letter) : TEXT('_'));
	}
	return Name;
}
} // namespace UsgraphAssets

void UUsgraphAsset::MirrorFiles()
{
	TArray<FUsgraphSourceFile> Unseen = FUsgraphTool::FromProject().FindFiles();
	TArray<FString> OnDisk;
	for (const FUsgraphSourceFile& File : Unseen)
	{
		OnDisk.Add(UsgraphAssets::FromProject(File));
	}
	TArray<FAssetData> Known;
	IAssetRegistry::GetChecked().GetAssetsByClass(StaticClass()->GetClassPathName(), Known);
	for (const FAssetData& Data : Known)
	{
		UUsgraphAsset* Asset = Cast<UUsgraphAsset>(Data.GetAsset());
		if (Asset && OnDisk.Contains(Asset->SourceFile))
		{
			Unseen.RemoveAll([&](const FUsgraphSourceFile& File) { return UsgraphAssets::FromProject(File) == Asset->SourceFile; });
		}
		else if (Asset && Asset->bMirror)
		{
			IAssetRegistry::GetChecked().AssetDeleted(Asset);
			Asset->ClearFlags(RF_Public | RF_Standalone);
			Asset->MarkAsGarbage();
		}
	}
	for (const FUsgraphSourceFile& File : Unseen)
	{
		UsgraphAssets::AddMirror(File);
	}
}

UUsgraphAssetFactory::UUsgraphAssetFactory()
{
	SupportedClass = UUsgraphAsset::StaticClass();
	bCreateNew = true;
	bEditAfterNew = true;
}

UObject* UUsgraphAssetFactory::FactoryCreateNew(UClass* InClass, UObject* InParent, FName InName, EObjectFlags Flags, UObject* Context, FFeedbackContext* Warn)
{
	const FUsgraphTool Tool = FUsgraphTool::FromProject();
	if (Tool.Folders.IsEmpty())
	{
		UsgraphReport(TEXT("The project has no folder of graphs. Run `usl unreal install` on it, and restart the editor."));
		return nullptr;
	}
	const FString Name = UsgraphAssets::GraphName(InName.ToString());
	const FUsgraphSourceFile File = {Tool.Folders[0], Name + TEXT(".usl")};
	const FString Text = FString::Printf(TEXT("graph %s\n\nroot -> wait(1s)\n"), *Name);
	const bool bExists = FPaths::FileExists(File.Path());
	if (bExists || !FFileHelper::SaveStringToFile(Text, *File.Path(), FFileHelper::EEncodingOptions::ForceUTF8WithoutBOM))
	{
		UsgraphReport(File.Path() + (bExists ? TEXT(" is already there. Choose another name.") : TEXT(" cannot be written.")));
		return nullptr;
	}
	UUsgraphAsset* Asset = NewObject<UUsgraphAsset>(InParent, InClass, InName, Flags);
	Asset->SourceFile = UsgraphAssets::FromProject(File);
	return Asset;
}

TConstArrayView<FAssetCategoryPath> UAssetDefinition_Usgraph::GetAssetCategories() const
{
#if UE_VERSION_OLDER_THAN(5, 5, 0)
	static const FAssetCategoryPath Categories[] = {FAssetCategoryPath(NSLOCTEXT("Usgraph", "AICategory", "Artificial Intelligence"))};
#else
	static const FAssetCategoryPath Categories[] = {EAssetCategoryPaths::AI};
#endif
	return Categories;
}

EAssetCommandResult UAssetDefinition_Usgraph::OpenAssets(const FAssetOpenArgs& OpenArgs) const
{
	const FUsgraphTool Tool = FUsgraphTool::FromProject();
	for (const UUsgraphAsset* Asset : OpenArgs.LoadObjects<UUsgraphAsset>())
	{
		TArray<FUsgraphSourceFile> Files = Tool.FindFiles();
		Files.RemoveAll([&](const FUsgraphSourceFile& File) { return !(UsgraphAssets::FromProject(File) == Asset->SourceFile); });
		if (Files.IsEmpty())
		{
			UsgraphReport(Asset->SourceFile + TEXT(" is no longer among the project's graphs. Delete its asset."));
		}
		else if (Tool.RequireProgram())
		{
			FUsgraphPage::Get().Show(Tool.Program, Files[0]);
		}
	}
	return EAssetCommandResult::Handled;
}
