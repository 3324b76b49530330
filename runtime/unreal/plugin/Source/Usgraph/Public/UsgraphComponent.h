// What the components of all graphs have in common.
#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "Detail/UsgraphRunner.h"
#include "UsgraphFactor.h"
#include "UsgraphRun.h"
#include "UsgraphSave.h"
#include "UsgraphTask.h"
#include "UsgraphComponent.generated.h"

class AAIController;
class APawn;
class UBlackboardData;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnUsgraphPassEnded, bool, bSuccess);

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

	/**
	 * Ticks with all other such agents of its graph, in vector lanes. It is read at Begin Play, and turns the component's
	 * own tick off.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph")
	bool bTickInCrowd = false;

	/**
	 * Ticks the graph once in so many frames, with all the time since its last tick. An event, a task that is finished or
	 * Rethink gets it a tick in the next frame.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Usgraph", meta = (ClampMin = "1"))
	int32 FramesPerGraphTick = 1;

	/** Also runs the graph on each client's copy of a pawn, where it has no controller and decides by itself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Usgraph")
	bool bRunGraphOnClients = false;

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
	FOnUsgraphPassEnded OnPassEnded;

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
	void Rethink();

	/** Whether the graph has been started, and has not stopped. */
	UFUNCTION(BlueprintPure, Category = "Usgraph")
	bool IsGraphRunning() const;

	/** What Set Graph Paused was last given. */
	UFUNCTION(BlueprintPure, Category = "Usgraph")
	bool IsGraphPaused() const;

	/** Ends the run that a task's Execute event was given. It does nothing once that run has finished or was aborted. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph")
	void FinishExecute(FUsgraphRun Run, bool bSuccess);

	/** The brain, the keys and the objects that they name. It is empty if one of the graph's own events asks for it. */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Saving")
	FUsgraphSave SaveGraphState();

	/**
	 * Aborts any pass, and takes up the saved one, whose running task gets Execute again. A save that is refused is
	 * logged, and changes nothing.
	 */
	UFUNCTION(BlueprintCallable, Category = "Usgraph|Saving")
	bool LoadGraphState(const FUsgraphSave& SavedState);

#if !UE_BUILD_SHIPPING
	/** The running task, and how each evaluator of each active choice scores now, a line each. */
	TArray<FString> DescribeGraph();
#endif

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

private:
	friend class UsgraphDetail::FRunner;
	friend class UUsgraphCrowdSubsystem;

	// Generated code overrides these.
	virtual void SeedBrain(uint64 Seed) {}
	virtual const UClass* GetGeneratedClass() const { return nullptr; }
	virtual void RethinkBrain() {}
	virtual void TickBrain(float DeltaSeconds) {}
	/** Called before each tick. */
	virtual void ListenToSenses() {}
	virtual void TickBrains(const TArray<UUsgraphComponent*>& Members, float DeltaSeconds) {}
	virtual void AbortBrain() {}
	virtual void FinishInBrain(uint32 Ticket, bool bSuccess) {}
	virtual void SaveBrain(FUsgraphSave& Save) {}
	/** Calls Accepted just before it changes anything. */
	virtual bool LoadBrain(const FUsgraphSave& Save, FString& Message, TFunctionRef<void()> Accepted) { return false; }
	virtual void SendAbortEvent(int32 Task) {}
	virtual void BindKeys(UsgraphDetail::FBinding& Keys) {}
	virtual bool SetKeyByName(const TCHAR* Name, const UsgraphDetail::FValue& Value) { return false; }
#if !UE_BUILD_SHIPPING
	virtual void ExplainBrain(TArray<FString>& Lines) {}
#endif
#if USGRAPH_LIVE
	virtual bool IsAsCompiled() { return true; }
	virtual std::shared_ptr<void> MakeTape(std::unique_ptr<UsgraphDetail::FLiveStream>& Stream, const FString& TapeName) { return nullptr; }
#endif

	// Each name starts with Usgraph, since the engine refuses a subclass's variable that hides even a private member.

	/** The task and factor objects, by slot. */
	UPROPERTY(Transient)
	TArray<TObjectPtr<UObject>> UsgraphObjects;

	bool bUsgraphInCrowd = false;

	/** Initialized here, because the header tool writes a second constructor. */
	UsgraphDetail::FRunner UsgraphRunner = UsgraphDetail::FRunner(*this);
};
