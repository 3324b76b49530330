// The runner's saving and loading.
#include "Detail/UsgraphRunner.h"

#include "UsgraphComponent.h"
#include "UsgraphLog.h"

namespace UsgraphDetail
{
static constexpr int32 SaveVersion = 1;

FUsgraphSave FRunner::Save()
{
	FUsgraphSave Saved;
	if (Calls == 0)
	{
		TakeBack();
	}
	if (bInsideBrain)
	{
		UE_LOG(LogUsgraph, Warning, TEXT("%s: a graph cannot be saved from inside its own events."), *Graph.GetClass()->GetName());
		return Saved;
	}
	SeedIfNew();
	ExchangeKeys();
	// What the brain would hear of only at its next tick. It ignores the ticket of a task that is over.
	for (const FTaskRun& Run : Runs)
	{
		if (Run.Name && Run.Status != EStatus::Running)
		{
			Graph.FinishInBrain(Run.Ticket, Run.Status == EStatus::Success);
		}
	}
	if (bRethinkWanted)
	{
		Graph.RethinkBrain();
	}
	Graph.SaveBrain(Saved);
	Saved.Version = SaveVersion;
	Saved.bRunning = TicksItself();
	Saved.bOnePass = Mode == EMode::OnePass;
	Saved.bPaused = bGraphPaused;
	return Saved;
}

bool FRunner::Load(const FUsgraphSave& Saved)
{
	FString Message;
	bool bLoaded = false;
	if (Calls > 0 || (bInsideBrain && !Loan))
	{
		Message = TEXT("a graph cannot be loaded from inside its own events");
	}
	else if (Saved.Version != SaveVersion)
	{
		Message = Saved.Version == 0 ? FString(TEXT("the save is empty")) : FString::Printf(TEXT("the save has format version %d, which this usgraph does not know"), Saved.Version);
	}
	else
	{
		bLoaded = Graph.LoadBrain(Saved, Message, [this] { Switch(EMode::Stopped); });
	}
	if (!Message.IsEmpty())
	{
		UE_LOG(LogUsgraph, Warning, TEXT("%s %s: %s."), *Graph.GetClass()->GetName(), bLoaded ? TEXT("was loaded") : TEXT("was not loaded"), *Message);
	}
	if (!bLoaded)
	{
		return false;
	}
	for (FTaskRun& Run : Runs)
	{
		Run.Name = nullptr;
	}
	SetPaused(false);
	LastTickTime = GetWorldTime() - PausedFor;
	OwedSeconds = 0.0;
	bWoken = true;
	SetPaused(Saved.bPaused);
	Switch(!Saved.bRunning ? EMode::Stopped : Saved.bOnePass ? EMode::OnePass : EMode::Looping);
	bBrainSeeded = bPassUnderWay = bAwaitsPawn = true;
	bRethinkWanted = false;
	bWasIdle = Mode == EMode::Stopped;
	// The pass of a tree cannot go on without that tree.
	if (Mode == EMode::Stopped)
	{
		Switch(EMode::Stopped);
	}
	return true;
}
} // namespace UsgraphDetail
