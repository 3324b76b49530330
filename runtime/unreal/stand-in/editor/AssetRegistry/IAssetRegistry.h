// Stand-in: the asset registry, which knows nothing until its first scan has ended.
#pragma once

#include "AssetRegistry/AssetData.h"

struct IAssetRegistry
{
	static IAssetRegistry* Get() { return &GetChecked(); }
	static IAssetRegistry& GetChecked() { static IAssetRegistry Only; return Only; }

	bool IsLoadingAssets() const { return bStandInScanning; }
	FSimpleMulticastDelegate& OnFilesLoaded() { return FilesLoaded; }
	void AssetCreated(UObject* NewAsset) { StandInAssets.Add(NewAsset); }
	void AssetDeleted(UObject* DeletedAsset) { StandInAssets.RemoveAll([&](UObject* Asset) { return Asset == DeletedAsset; }); }

	bool GetAssetsByClass(const UClass* ClassPathName, TArray<FAssetData>& OutAssetData) const
	{
		for (UObject* Asset : StandInAssets) if (!bStandInScanning && Asset->GetClass() == ClassPathName) OutAssetData.Add({Asset});
		return true;
	}

	TArray<UObject*> StandInAssets;
	bool bStandInScanning = true;

private:
	FSimpleMulticastDelegate FilesLoaded;
};
