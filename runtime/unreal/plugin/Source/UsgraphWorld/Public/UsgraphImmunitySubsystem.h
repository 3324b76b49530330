// Who the characters of a world are: their traits, their classes, and whom they seek or avoid.
#pragma once

#include "CoreMinimal.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/ObjectKey.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphImmunitySubsystem.generated.h"

class AActor;
struct UsgraphImmunity;

/** One of a character's nearest neighbours, ready to be a record of a graph's target list. */
USTRUCT(BlueprintType)
struct USGRAPHWORLD_API FUsgraphNeighbour
{
	GENERATED_BODY()

	/** As it was given to Add Character. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	TObjectPtr<AActor> Actor = nullptr;

	/** Its class in the model, such as robber. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	FName ClassName;

	/** The Manhattan distance over X and Y, when the list was made. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	float Distance = 0.0f;

	/** How alike the two were then, from 0 to 1. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	float Affinity = 0.0f;

	/** If not, they avoid each other. */
	UPROPERTY(BlueprintReadOnly, Category = "Usgraph")
	bool bInteract = false;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FOnUsgraphGeneration);

/**
 * Runs the immune network over the actors that are added to it, following them as they move and dropping them when
 * they are destroyed. It exists in game worlds, if the project has the usgraph_ffi library.
 */
UCLASS(Config = Game)
class USGRAPHWORLD_API UUsgraphImmunitySubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Removes every character. Model is the text of a model's TOML file, or empty for the preset. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	bool Restart(int64 Seed, const FString& Model);

	/**
	 * Gives an actor a character with random traits, and returns its id, or -1 if refused. With the id of a character
	 * that was loaded, the actor becomes that character. A negative Id asks for an unused one.
	 */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	int64 AddCharacter(AActor* Actor, int64 Id = -1);

	/** False for an actor that was not added. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	bool RemoveCharacter(AActor* Actor);

	/** Removes the loaded characters that no actor has become. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	void RemoveUnclaimedCharacters();

	/** Gives the actor a new character under the same id. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	bool RespawnCharacter(AActor* Actor);

	/** Sets all traits, in the model's order, and with them the class. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	bool SetTraits(AActor* Actor, const TArray<uint8>& Traits);

	/** None for an actor that was not added. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Immunity")
	FName GetCharacterClass(AActor* Actor) const;

	/** One trait from 0 to 1, ready to be a factor. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Immunity")
	float GetTrait(AActor* Actor, FName Trait) const;

	/** How alike two characters are, from 0 to 1. Above one half they interact. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Immunity")
	float GetAffinity(AActor* Actor, AActor* Other) const;

	/** Nearest first, as of the last generation or refresh. */
	UFUNCTION(BlueprintPure, Category = "Usgraph|Immunity")
	TArray<FUsgraphNeighbour> GetNeighbours(AActor* Actor) const;

	/** The model and every character, for a save game. Keep each actor's id beside it. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Usgraph|Immunity")
	TArray<uint8> SaveState() const;

	/** Replaces every character. Then call AddCharacter with each actor and the id that it had. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Immunity")
	bool LoadState(const TArray<uint8>& Bytes);

	/** Fires when a generation has finished, so that traits and classes may have changed. */
	UPROPERTY(BlueprintAssignable, Category = "Usgraph|Immunity")
	FOnUsgraphGeneration OnGeneration;

	/** Seconds from the start of one generation to the next, or 0 for never. */
	UPROPERTY(Config, BlueprintReadWrite, Category = "Usgraph|Immunity")
	float GenerationInterval = 60.0f;

	/** How many characters' worth of a generation one frame does. The result does not depend on it. */
	UPROPERTY(Config, BlueprintReadWrite, Category = "Usgraph|Immunity")
	int32 CharactersPerFrame = 200;

	/** Seconds between refreshes of the lists of neighbours, or 0 to leave that to generations. */
	UPROPERTY(Config, BlueprintReadWrite, Category = "Usgraph|Immunity")
	float RefreshInterval = 1.0f;

	/** Draws each character's class, with green lines to those it interacts with and red to those it avoids. */
	UPROPERTY(Config, BlueprintReadWrite, Category = "Usgraph|Immunity")
	bool bDrawDebug = false;

	virtual bool ShouldCreateSubsystem(UObject* Outer) const override;
	virtual void Initialize(FSubsystemCollectionBase& Collection) override;
	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	struct FMember
	{
		TWeakObjectPtr<AActor> Actor;
		FObjectKey Key;
		/** False for a loaded character until an actor becomes it. */
		bool bClaimed = false;
	};

	void Adopt(UsgraphImmunity* Replacement);
	void Forget(int64 Id);
	void FollowActors();
	void DrawCharacters() const;
	/** Logs a warning if the actor was not added. */
	bool FindId(const AActor* Actor, uint64& OutId) const;

	UsgraphImmunity* Network = nullptr;
	TMap<int64, FMember> Members;
	TMap<FObjectKey, int64> Ids;
	TArray<FName> TraitNames;
	TArray<FName> ClassNames;
	float TraitMax = 1.0f;
	int64 NextId = 0;
	double SinceGeneration = 0.0;
	double SinceRefresh = 0.0;
	bool bGenerationUnderWay = false;
};
