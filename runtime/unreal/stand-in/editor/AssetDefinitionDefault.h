// Stand-in: asset definitions. The category AI is there from 5.5 on.
#pragma once

#include "Templates/Casts.h"

template <class T>
using TConstArrayView = const T*;
template <class T>
using TSoftClassPtr = const UClass*;

struct FLinearColor { FLinearColor(float R, float G, float B) {} };
struct FAssetCategoryPath { FAssetCategoryPath(const FText& InCategory) {} };
enum class EAssetCommandResult : uint8 { Handled, Unhandled };

#if STANDIN_MINOR >= 5
struct EAssetCategoryPaths { static inline FAssetCategoryPath AI = {INVTEXT("Artificial Intelligence")}; };
#endif

struct FAssetOpenArgs
{
	template <class T>
	TArray<T*> LoadObjects() const { return {Cast<T>(StandInAsset)}; }

	UObject* StandInAsset;
};

class UAssetDefinitionDefault : public UObject
{
	STANDIN_CLASS(UAssetDefinitionDefault, UObject, CLASS_Abstract)

public:
	virtual FText GetAssetDisplayName() const { return {}; }
	virtual FLinearColor GetAssetColor() const { return {0.0f, 0.0f, 0.0f}; }
	virtual TSoftClassPtr<UObject> GetAssetClass() const { return nullptr; }
	virtual TConstArrayView<FAssetCategoryPath> GetAssetCategories() const { return nullptr; }
	virtual EAssetCommandResult OpenAssets(const FAssetOpenArgs& OpenArgs) const { return EAssetCommandResult::Unhandled; }
};
