// Where characters have died in a world, and what that does to its navigation.
#pragma once

#include "CoreMinimal.h"
#include "NavAreas/NavArea.h"
#include "Subsystems/WorldSubsystem.h"
#include "Templates/SubclassOf.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphDeathSubsystem.generated.h"

class AActor;
struct UsgraphClustering;

/** Whose positions an area holds. */
UENUM(BlueprintType)
enum class EUsgraphDeathKind : uint8
{
	/** Where a character fell. Only these areas raise path costs. */
	Victim,
	/** Where the killer stood. */
	Killer,
};

/** How deaths form areas. */
USTRUCT(BlueprintType)
struct USGRAPHWORLD_API FUsgraphDeathSettings
{
	GENERATED_BODY()

	/** The radius of every area. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	double Radius = 175.0;

	/** Seconds after which a death is forgotten, or 0 for never. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	double MaxAge = 0.0;

	/** The most positions of each kind, or 0 for no limit. Beyond it the oldest goes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	int32 MaxEntries = 0;

	/** The number of deaths in an area at which its danger reaches 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	int32 FullDanger = 8;

	/** Whether areas of victims get navigation modifiers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bModifyNavigation = true;

	/** The classes for 1, 2, 3... deaths; larger areas take the last. If empty, the plugin's eight. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	TArray<TSubclassOf<UNavArea>> TierAreas;
};

/** The positions to record of one death. It needs a victim, a killer or both. */
USTRUCT(BlueprintType)
struct USGRAPHWORLD_API FUsgraphDeath
{
	GENERATED_BODY()

	/** Whether Victim is recorded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bHasVictim = true;

	/** Where the character fell. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	FVector Victim = FVector(0.0, 0.0, 0.0);

	/** Whether Killer is recorded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bHasKiller = false;

	/** Where the killer stood. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	FVector Killer = FVector(0.0, 0.0, 0.0);

	/** Zero if unknown. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	FVector KillerFacing = FVector(0.0, 0.0, 0.0);
};

/** A sphere that holds positions of one kind. */
USTRUCT(BlueprintType)
struct USGRAPHWORLD_API FUsgraphDeadlyArea
{
	GENERATED_BODY()

	/** It stays the same as the area moves and grows. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	int64 Id = 0;

	/** The mean of its positions. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	FVector Centre = FVector(0.0, 0.0, 0.0);

	/** The way that its killers faced, on the whole; or zero. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	FVector Direction = FVector(0.0, 0.0, 0.0);

	/** The same for every area. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	double Radius = 0.0;

	/** How many positions it holds. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	int32 Count = 0;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FOnUsgraphAreasChanged);

/**
 * Clusters deaths into deadly areas, and keeps one navigation modifier on each area of victims. It exists in game
 * worlds, if the project has the usgraph_ffi library. A refused call logs why and changes nothing.
 */
UCLASS(Config = Game)
class USGRAPHWORLD_API UUsgraphDeathSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Forgets every death, and goes on with these settings. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Deaths")
	bool Restart(const FUsgraphDeathSettings& NewSettings);

	/** Records a death now. A UUsgraphDeathReporter calls this for its owner. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Deaths")
	bool ReportDeath(const FUsgraphDeath& Death);

	/** How deadly a point is, from 0 to 1, ready to be a factor. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Deaths")
	float GetDanger(FVector Location, EUsgraphDeathKind Kind = EUsgraphDeathKind::Victim) const;

	/** What a straight walk costs, where open ground costs its length. Negative if an end is out of range. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Deaths")
	double GetSegmentCost(FVector From, FVector To) const;

	/** All areas of one kind, oldest first. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Deaths")
	TArray<FUsgraphDeadlyArea> GetAreas(EUsgraphDeathKind Kind) const;

	/** The areas whose centres are within Distance, nearest first. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Deaths")
	TArray<FUsgraphDeadlyArea> GetAreasNear(FVector Location, double Distance, EUsgraphDeathKind Kind) const;

	/** The deaths, their ages and the numeric settings, for a save game. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Usgraph|Deaths")
	TArray<uint8> SaveState() const;

	/** Replaces the deaths and their modifiers. Ages go on from where they were, whatever the world's time. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Deaths")
	bool LoadState(const TArray<uint8>& Bytes);

	/** Fires after areas have been made, moved or removed, once the modifiers are up to date. */
	UPROPERTY(BlueprintAssignable, Category = "Usgraph|Deaths")
	FOnUsgraphAreasChanged OnAreasChanged;

	/** Draws each area's sphere, count and direction, in builds that can. */
	UPROPERTY(Config, BlueprintReadWrite, Category = "Usgraph|Deaths")
	bool bDrawDebug = false;

	virtual bool ShouldCreateSubsystem(UObject* Outer) const override;
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	void Adopt(UsgraphClustering* Replacement);
	void ApplyChanges();
	void PlaceModifier(int64 Id);
	void RemoveModifier(int64 Id);
	void DrawAreas() const;

	UPROPERTY(Config)
	FUsgraphDeathSettings Settings;

	UsgraphClustering* Clustering = nullptr;
	/** A clock of our own, since the world's starts again from 0 in a loaded game. */
	double Now = 0.0;
	TMap<int64, TWeakObjectPtr<AActor>> Modifiers;
};
