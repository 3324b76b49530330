// The life cycle of one agent's graph. All in this folder serves the plugin and generated code alone.
#pragma once

#include "CoreMinimal.h"
#include "Detail/UsgraphBinding.h"
#include "Detail/UsgraphLive.h"
#include "Templates/Function.h"
#include "Templates/SubclassOf.h"
#include "UsgraphFactor.h"
#include "UsgraphRun.h"
#include "UsgraphSave.h"
#include "UsgraphTask.h"

// Generated code checks this. It goes up with each release that changes what generated code calls or overrides.
#define USGRAPH_PLUGIN_VERSION 2

namespace UsgraphDetail
{
/** How a task, or a whole pass, stands. */
enum class EStatus : uint8 { Running, Success, Failure };

/** What a component names to do a task or a factor: an object to copy, or else a class. */
struct FWorker
{
	UObject* Template = nullptr;
	UClass* Class = nullptr;
};

/** Stands between a component, whose functions may be called at any time, and a brain, which cannot be entered twice. */
class USGRAPH_API FRunner
{
public:
	/** A tree ticks a graph that is Driven. */
	enum class EMode : uint8 { Stopped, Looping, OnePass, Driven };

	explicit FRunner(UUsgraphComponent& InGraph) : Graph(InGraph) {}
	static FRunner& Of(UUsgraphComponent& Component);

	/** Aborts any pass that is under way. */
	void Switch(EMode NewMode);
	/** The component is about to become garbage, after which the engine drops its events. */
	void End();
	/** Counts a frame, and says whether to advance in it. If so, DeltaSeconds gains the frames that were passed over. */
	bool TakeTurn(float& DeltaSeconds);
	EStatus Advance(float DeltaSeconds);
	/** All are of one graph. */
	static void AdvanceTogether(TArray<UUsgraphComponent*>& Members, float DeltaSeconds);
	void SetPaused(bool bPaused);
	void Rethink() { bRethinkWanted = true; }
	void Finish(const FUsgraphRun& Run, bool bSuccess);
	FUsgraphSave Save();
	bool Load(const FUsgraphSave& Saved);
	EMode GetMode() const { return Mode; }
	uint32 GetEpoch() const { return Epoch; }
	bool IsPaused() const { return bGraphPaused; }
	bool TicksItself() const { return Mode == EMode::Looping || Mode == EMode::OnePass; }
	bool HasMissedTicks() const { return bWasIdle; }
	bool BelongsToTree() const { return bEverDriven; }
	/** Writes a vec3 or entity key by its name in the graph, and says whether there is one of the value's type. */
	bool SetKey(const FString& Name, const FValue& Value);
#if !UE_BUILD_SHIPPING
	TArray<FString> Describe();
#endif
#if USGRAPH_LIVE
	/** Records the agent from its next tick until it ends play. It opens the stream if there is none. */
	void StartTape(std::unique_ptr<FLiveStream>& Stream, const FString& Name);
	const std::shared_ptr<void>& GetTape() const { return Tape; }
	const FString& GetTapeName() const { return TapeName; }
	bool CanTickInLanes() const;
#else
	bool CanTickInLanes() const { return true; }
#endif

	/** A tick works on a copy of the brain and the keys, so that an agent that cannot wait for its end can take them back. */
	struct FLoan
	{
		virtual ~FLoan() = default;
		virtual void Return() = 0;
	};

	void Lend(FLoan& InLoan) { Loan = &InLoan; }
	void TakeBack();
	void SetTickStatus(EStatus Status) { TickStatus = Status; }

	/** Lasts as long as one of the brain's calls to the game. */
	struct FCall
	{
		explicit FCall(FRunner& InRunner) : Runner(InRunner) { ++Runner.Calls; }
		~FCall() { --Runner.Calls; }

		FRunner& Runner;
	};

	/** Gives an event to the brain, at once or as soon as the brain is free. */
	void Send(TFunction<void()> Deliver);

	/**
	 * The brain calls a task, or aborts it. The event is called unless the task has already had its ending. bCleansUp
	 * says that a `finally` makes the call.
	 */
	EStatus CallTask(int32 Task, const TCHAR* Name, uint32 Ticket, bool bFirst, bool bCleansUp, TFunctionRef<void(FUsgraphRun, bool bStarts)> Event);
	void AbortTask(int32 Task);

	/** What the events do unless they are overridden. A task's Slot is its number, and the factors' follow. */
	void ExecuteTaskObject(int32 Slot, FWorker Worker, FUsgraphRun Run, std::initializer_list<FArgument> Arguments);
	void TickTaskObject(int32 Slot, float DeltaSeconds, std::initializer_list<FArgument> Arguments);
	void AbortTaskObject(int32 Slot);
	float EvaluateFactorObject(int32 Slot, FWorker Worker, const TCHAR* Name, UObject* Target);

	AAIController* GetController() const;
	/** The pawn that the pass began with, or none if it has been destroyed. */
	APawn* GetPawn() const;

private:
	/** The latest run of one task. No task runs twice at once. */
	struct FTaskRun
	{
		/** Null if the task has not started since the brain was made or loaded. */
		const TCHAR* Name = nullptr;
		int64 Number = 0;
		/** Running from the Execute event until the ending. */
		EStatus Status = EStatus::Failure;
		bool bUsesObject = false;
		bool bCleansUp = false;
		uint32 Ticket = 0;
	};

	/** Whether the brain is to tick. EndTick must follow either way. */
	bool BeginTick(float& DeltaSeconds);
	void SeedIfNew();
	void LeaveBrain();
	void DeliverEvents();
	EStatus EndTick();
	void AbortIfWanted();
	bool MustHalt() const;
	APawn* FindPawn() const;
	double GetWorldTime() const;
	void ExchangeKeys();
	UObject* FindOrAddObject(int32 Slot, FWorker Worker);
	UUsgraphTask* GetTaskObject(int32 Slot) const;
	void DropTaskObject(int32 Slot);
	void Record(const TCHAR* What, int32 Task) const;
	void RecordScores();

	UUsgraphComponent& Graph;
	FBinding Binding;
	TWeakObjectPtr<APawn> PassPawn;
	TArray<FTaskRun> Runs;
	TArray<TFunction<void()>> Undelivered;
	/** What each task and factor object is a copy of, by slot. */
	TArray<FWeakObjectPtr> Templates;
	/** The world's time, less PausedFor. */
	double LastTickTime = 0.0;
	/** The frames that have been passed over since the last tick. */
	double OwedSeconds = 0.0;
	double PausedAt = 0.0;
	double PausedFor = 0.0;
	/** Goes up at every change of mode, so that a tree can tell whether the pass is still its own. */
	uint32 Epoch = 0;
	uint32 TickEpoch = 0;
	/** Counts frames from the agent's seed, so that agents take their turns in different ones. */
	uint32 Frame = 0;
	EStatus TickStatus = EStatus::Running;
	FLoan* Loan = nullptr;
	int32 Calls = 0;
	EMode Mode = EMode::Stopped;
	/** It stays set, since tearing an actor off gives each client authority over its copy. */
	bool bOnClient = false;
	bool bEverDriven = false;
	bool bGraphPaused = false;
	bool bBrainSeeded = false;
	bool bPassUnderWay = false;
	/** A loaded pass belongs to whichever pawn is there at its first tick. */
	bool bAwaitsPawn = false;
	/** Whether ticks were missed, so that the next must make up the time. */
	bool bWasIdle = false;
	/** An abort that an event asks for waits until the event returns. */
	bool bInsideBrain = false;
	bool bAbortWanted = false;
	bool bInsideCleanUp = false;
	bool bRethinkWanted = false;
	bool bWoken = false;
#if USGRAPH_LIVE
	/** Only generated code knows its type. */
	std::shared_ptr<void> Tape;
	FString TapeName;
#endif
};
} // namespace UsgraphDetail
