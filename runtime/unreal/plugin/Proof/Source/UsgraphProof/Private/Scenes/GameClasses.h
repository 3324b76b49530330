// The game's classes: a component that overrides events, and a task and a factor that graphs share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "GameFramework/Pawn.h"
#include "Usl/Usgraph_Guard.h"
#include "GameClasses.generated.h"

/** Writes each event to a journal, and then calls the scene's hook with the entry. */
UCLASS()
class UGameGuard : public UUsgraph_Guard
{
	GENERATED_BODY()

public:
	/** The entries since the last call, separated by commas. */
	std::string TakeJournal() { return std::string(MoveTemp(Journal)).erase(0, 2); }

	std::function<void(const std::string&)> Hook;
	FUsgraphRun LastRun;
	float LastDelta = 0.0f;
	float Noise = 0.0f;
	int32 SeenCalls = 0;
	int32 Successes = 0;

	UFUNCTION()
	void CountPass(bool bSuccess) { Successes += bSuccess ? 1 : 0; }

	UPROPERTY()
	TArray<FUsgraph_Guard_Record_Intruders> Intruders;

	void Execute_Patrol_Implementation(AAIController*, APawn* Pawn, FUsgraphRun Run, FVector To, float Speed) override { LastRun = Run; Note("patrol", Pawn); }
	void Tick_Patrol_Implementation(AAIController*, APawn* Pawn, FUsgraphRun, float Delta, FVector, float) override { LastDelta = Delta; Note("tick patrol", Pawn); }
	void Abort_Patrol_Implementation(AAIController*, APawn* Pawn) override { Note("abort patrol", Pawn); }
	void Execute_Rest_Implementation(AAIController*, APawn* Pawn, FUsgraphRun Run) override { LastRun = Run; Note("rest", Pawn); }
	void Abort_Rest_Implementation(AAIController*, APawn* Pawn) override { Note("abort rest", Pawn); }
	void Execute_Flee_Implementation(AAIController*, APawn* Pawn, FUsgraphRun Run) override { LastRun = Run; Note("flee", Pawn); }
	void Abort_Flee_Implementation(AAIController*, APawn* Pawn) override { Note("abort flee", Pawn); }
	void Execute_Shoot_Implementation(AAIController*, APawn* Pawn, FUsgraphRun, APawn* At) override { Note("shoot " + std::string(FTCHARToUTF8(*At->GetName()).Get()), Pawn); }
	void Abort_Shoot_Implementation(AAIController*, APawn* Pawn) override { Note("abort shoot", Pawn); }
	float Factor_Noise_Implementation(AAIController*, APawn*) override { return Noise; }
	float Factor_Seen_Implementation(AAIController*, APawn*, const FUsgraph_Guard_Record_Intruders&) override { ++SeenCalls; return 1.0f; }
	void List_Intruders_Implementation(AAIController*, APawn*, TArray<FUsgraph_Guard_Record_Intruders>& Targets) override { Targets = Intruders; }

private:
	void Note(const std::string& Entry, const APawn* Pawn)
	{
		Journal += ", " + Entry + (Pawn ? "" : " without a pawn");
		if (Hook) Hook(Entry);
	}

	std::string Journal;
};

UCLASS()
class UGameMove : public UUsgraphTask
{
	GENERATED_BODY()

public:
	void Execute_Implementation(AAIController*, APawn*) override { Latest = this; Speed = GetFloatArgument(TEXT("speed")); }
	void Tick_Implementation(AAIController*, APawn*, float) override { ++Ticks; }
	void Abort_Implementation(AAIController*, APawn*) override { bAborted = true; FinishExecute(true); }

	static inline UGameMove* Latest = nullptr;
	float Speed = 0.0f;
	int32 Ticks = 0;
	bool bAborted = false;
};

UCLASS()
class UGameQuarter : public UUsgraphFactor
{
	GENERATED_BODY()

public:
	float Evaluate_Implementation(AAIController* Controller, APawn* Pawn, UObject*) override { return Controller && Pawn && GetWorld() ? 0.25f : 0.0f; }
};
