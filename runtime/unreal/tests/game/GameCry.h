// A task object that keeps its arguments, and the component that uses it.
#pragma once

#include "UsgraphTask.h"
#include "Usgraph_Herald.h"
#include "GameCry.generated.h"

UCLASS()
class GAME_API UGameCry : public UUsgraphTask
{
	GENERATED_BODY()

public:
	void Execute_Implementation(AAIController*, APawn*) override
	{
		Line = GetStringArgument(TEXT("line"));
		Mood = GetNameArgument(TEXT("mood"));
		State = GetTagArgument(TEXT("state"));
		Mount = GetClassArgument(TEXT("mount"));
		Gaze = GetRotatorArgument(TEXT("gaze"));
		FinishExecute(true);
	}

	static inline FString Line;
	static inline FName Mood;
	static inline FGameplayTag State;
	static inline UClass* Mount = nullptr;
	static inline FRotator Gaze;
};

UCLASS()
class GAME_API UGameHerald : public UUsgraph_Herald
{
	GENERATED_BODY()

public:
	void List_Folk_Implementation(AAIController*, APawn*, TArray<FUsgraph_Herald_Record_Folk>& Targets) override { Targets = Folk; }

	TArray<FUsgraph_Herald_Record_Folk> Folk;
};
