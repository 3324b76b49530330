// What the components of all graphs have in common.
#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "Templates/Function.h"
#include "Templates/SubclassOf.h"
#include "UsgraphBinding.h"
#include "UsgraphFactor.h"
#include "UsgraphPass.h"
#include "UsgraphRun.h"
#include "UsgraphTask.h"
#include "UsgraphComponent.generated.h"

// Generated code checks this.
#define USGRAPH_PLUGIN_VERSION 1

class AAIController;
class APawn;
class UBlackboardData;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FUsgraphPassEnded, bool, bSuccess);

/**
 * Runs one agent's copy of a graph. Put it on an AI controller, or on a pawn. The graph runs only while there is a
 * pawn; losing or changing the pawn aborts the pass. Every function may be called from inside a task's events.
 */
UCLASS(Abstract, ClassGroup = AI)
class USGRAPH_API UUsgraphComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UUsgraphComponent();

	/** Loops the graph from Begin Play on. Turn it off for a graph that a tree runs. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bStartAutomatically = true;

	/** Starts the agent's own random numbers, and is read at the first tick. 0 gives each agent a different seed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	int64 RandomSeed = 0;

	/** Keeps each key in step with the key of the same name in the controller's Blackboard. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph|Engine Blackboard")
	bool bBindBlackboard = false;

	/** Given to a controller that has no Blackboard yet. Setting it turns binding on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph|Engine Blackboard")
	TObjectPtr<UBlackboardData> BlackboardAsset;

	/** The keys that are the graph's own, and are not looked for in the Blackboard. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Usgraph|Engine Blackboard")
	TArray<FName> UnboundKeys;

	/** A pass has run to its end. One that is aborted does not count. */
	UPROPERTY(BlueprintAssignable, Category = "Usgraph")
	FUsgraphPassEnded OnPassEnded;

	/** Runs pass after pass from the next tick on. It does nothing if the graph is already looping. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void StartGraph();

	/** Aborts any pass that is under way, and from the next tick on runs one more. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void RunOnePass();

	/** Aborts the pass. Keys stay as they are, and cooldowns run on. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void StopGraph();

	/** While paused, no event is called and no timer runs. The running task is not aborted, and may still finish. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void SetGraphPaused(bool bPaused);

	/** Makes every active choice score again at the next tick. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void Rethink() { bRethinkWanted = true; }

	/** Whether the graph has been started, and has not stopped. */
	UFUNCTION(BlueprintPure, Category = "Usgraph")
	bool IsGraphRunning() const { return Mode != EMode::Stopped; }

	UFUNCTION(BlueprintPure, Category = "Usgraph")
	bool IsGraphPaused() const { return bGraphPaused; }

	/** Ends the run that a task's Execute event was given. It does nothing once that run has finished or was aborted. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void FinishExecute(FUsgraphRun Run, bool bSuccess);

#if !UE_BUILD_SHIPPING
	/** The running task, and how each evaluator of each active choice scores now, a line each. */
	TArray<FString> DescribeGraph();
#endif

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	// The rest serves generated code alone, and changes with it.

	virtual void SeedBrain(uint64 Seed) {}
	virtual EUsgraphStatus TickBrain(float DeltaSeconds, bool bRethink) { return EUsgraphStatus::Failure; }
	virtual void AbortBrain() {}
	virtual void BindKeys(FUsgraphBinding& Keys) {}
#if !UE_BUILD_SHIPPING
	virtual void ExplainBrain(TArray<FString>& Lines) {}
#endif

	/** The brain calls a task, or aborts it. Event is called unless the task has already had its ending. */
	EUsgraphStatus CallTask(const TCHAR* Name, bool bFirst, TFunctionRef<void(FUsgraphRun)> Event);
	void AbortTask(TFunctionRef<void()> Event);

	/** What the events do unless they are overridden. Each task and each factor has a Slot of its own. */
	void ExecuteTaskObject(int32 Slot, TSubclassOf<UUsgraphTask> Class, FUsgraphRun Run, std::initializer_list<FUsgraphArgument> Arguments);
	void TickTaskObject(float DeltaSeconds, std::initializer_list<FUsgraphArgument> Arguments);
	void AbortTaskObject();
	float EvaluateFactorObject(int32 Slot, TSubclassOf<UUsgraphFactor> Class, const TCHAR* Name, UObject* Target);

	AAIController* GetAgentController() const;
	/** The pawn that the pass began with, or none if it has been destroyed. */
	APawn* GetAgentPawn() const;

private:
	friend class FUsgraphPass;

	enum class EMode : uint8 { Stopped, Looping, OnePass, Driven };

	void Switch(EMode NewMode);
	EUsgraphStatus Advance(float DeltaSeconds);
	void AbortIfWanted();
	bool MustHalt() const;
	APawn* FindPawn() const;
	double GetGraphTime() const;
	void ExchangeKeys();
	UObject* FindOrAddObject(int32 Slot, UClass* Class);
	void DropTaskObject();
	void Record(const TCHAR* What);

	/** The task and factor objects, by slot. */
	UPROPERTY(Transient)
	TArray<TObjectPtr<UObject>> SlotObjects;

	/** The object that serves the running task, if one does. */
	UPROPERTY(Transient)
	TObjectPtr<UUsgraphTask> TaskObject;

	FUsgraphBinding Binding;
	TWeakObjectPtr<APawn> PassPawn;
	const TCHAR* TaskName = nullptr;
	int64 RunNumber = 0;
	/** By GetGraphTime, which leaves pauses out. */
	double LastTickTime = 0.0;
	double PausedAt = 0.0;
	double PausedFor = 0.0;
	/** Goes up at every change of mode, so that a tree can tell whether the pass is still its own. */
	uint32 Epoch = 0;
	EMode Mode = EMode::Stopped;
	/** Running from a task's Execute event until its ending. */
	EUsgraphStatus TaskStatus = EUsgraphStatus::Failure;
	bool bGraphPaused = false;
	bool bBrainSeeded = false;
	bool bPassUnderWay = false;
	/** Whether ticks were missed, so that the next must make up the time. */
	bool bWasIdle = false;
	/** The brain cannot be entered twice, so an abort that an event asks for waits until the event returns. */
	bool bInsideBrain = false;
	bool bAbortWanted = false;
	bool bRethinkWanted = false;
};
