// A component whose graph has arms, events and `finally` tasks.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "Usl/Usgraph_Soldier.h"
#include "GameSoldier.generated.h"

/** Keeps a journal as UGameGuard does. Only `report` finishes by itself. */
UCLASS()
class UGameSoldier : public UUsgraph_Soldier
{
	GENERATED_BODY()

public:
	std::string TakeJournal() { return std::string(MoveTemp(Journal)).erase(0, 2); }

	std::function<void(const std::string&)> Hook;
	std::map<std::string, FUsgraphRun> Latest;

	void Execute_Close_In_Implementation(AAIController*, APawn*, FUsgraphRun Run) override { Start("close_in", Run); }
	void Abort_Close_In_Implementation(AAIController*, APawn*) override { Note("abort close_in"); }
	void Execute_Fire_Implementation(AAIController*, APawn*, FUsgraphRun Run) override { Start("fire", Run); }
	void Abort_Fire_Implementation(AAIController*, APawn*) override { Note("abort fire"); }
	void Execute_Flinch_Implementation(AAIController*, APawn*, FUsgraphRun Run) override { Start("flinch", Run); }
	void Abort_Flinch_Implementation(AAIController*, APawn*) override { Note("abort flinch"); }
	void Execute_Drop_Token_Implementation(AAIController*, APawn*, FUsgraphRun Run) override { Start("drop_token", Run); }
	void Abort_Drop_Token_Implementation(AAIController*, APawn*) override { Note("abort drop_token"); }
	void Execute_Report_Implementation(AAIController*, APawn*, FUsgraphRun Run, int32 Fights) override { Run.FinishExecute(true); Note("report " + std::to_string(Fights)); }

private:
	void Start(const std::string& Task, FUsgraphRun Run) { Latest[Task] = Run; Note(Task); }
	void Note(const std::string& Entry) { Journal += ", " + Entry; if (Hook) Hook(Entry); }

	std::string Journal;
};
