// An agent in a save game.
#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/SoftObjectPtr.h"
#include "UsgraphSave.generated.h"

/** A graph's brain and keys. Make it a property of your SaveGame class. */
USTRUCT(BlueprintType)
struct USGRAPH_API FUsgraphSave
{
	GENERATED_BODY()

	/** Of this struct's format. It is 0 if nothing was saved. */
	UPROPERTY(SaveGame, BlueprintReadOnly, Category = "Usgraph")
	int32 Version = 0;

	/** The JSON that C++ and Rust games save. An entity is its place in Objects. */
	UPROPERTY(SaveGame, BlueprintReadOnly, Category = "Usgraph")
	FString Text;

	/** Found by their paths. Before loading, replace any that your game has spawned again under another name. */
	UPROPERTY(SaveGame, BlueprintReadWrite, Category = "Usgraph")
	TArray<TSoftObjectPtr<UObject>> Objects;

	/** The texts of the names and the paths of the classes in Text, which may hold only their numbers. */
	UPROPERTY(SaveGame, BlueprintReadOnly, Category = "Usgraph")
	TArray<FString> Names;

	/** Whether the graph was running by itself, and then whether for one pass only. */
	UPROPERTY(SaveGame)
	bool bRunning = false;

	UPROPERTY(SaveGame)
	bool bOnePass = false;

	UPROPERTY(SaveGame)
	bool bPaused = false;
};
