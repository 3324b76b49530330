// A .usl file as an asset: the object, the factory behind New, and how the Content Browser shows and opens it.
#pragma once

#include "AssetDefinitionDefault.h"
#include "CoreMinimal.h"
#include "Factories/Factory.h"
#include "UObject/Object.h"
#include "UsgraphAsset.generated.h"

/** Stands for a .usl file, and holds none of its text. */
UCLASS()
class UUsgraphAsset : public UObject
{
	GENERATED_BODY()

public:
	/** From the project's folder. */
	UPROPERTY(VisibleAnywhere, AssetRegistrySearchable, Category = "Usgraph")
	FString SourceFile;

	/** Whether it was made for a file that was found on the disk. Such an asset comes and goes with its file. */
	bool bMirror = false;

	virtual bool IsEditorOnly() const override { return true; }

	/** Gives each of the project's .usl files an asset, and removes the mirrors whose files have gone. */
	static void MirrorFiles();
};

UCLASS()
class UUsgraphAssetFactory : public UFactory
{
	GENERATED_BODY()

public:
	UUsgraphAssetFactory();

	virtual UObject* FactoryCreateNew(UClass* InClass, UObject* InParent, FName InName, EObjectFlags Flags, UObject* Context, FFeedbackContext* Warn) override;
};

UCLASS()
class UAssetDefinition_Usgraph : public UAssetDefinitionDefault
{
	GENERATED_BODY()

public:
	virtual FText GetAssetDisplayName() const override { return INVTEXT("Utility Graph"); }
	virtual FLinearColor GetAssetColor() const override { return FLinearColor(0.1f, 0.5f, 0.4f); }
	virtual TSoftClassPtr<UObject> GetAssetClass() const override { return UUsgraphAsset::StaticClass(); }
	virtual TConstArrayView<FAssetCategoryPath> GetAssetCategories() const override;
	virtual EAssetCommandResult OpenAssets(const FAssetOpenArgs& OpenArgs) const override;
};
