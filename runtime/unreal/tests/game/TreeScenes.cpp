// One pass under a Behavior Tree or a StateTree.
#include "BTTask_RunUsgraph.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "Scene.h"
#include "StateTreeExecutionContext.h"
#include "UsgraphStateTreeTask.h"

static UBTTask_RunUsgraph* MakeNode()
{
	UBTTask_RunUsgraph* Node = NewObject<UBTTask_RunUsgraph>(nullptr);
	Node->Graph = UGameGuard::StaticClass();
	return Node;
}

static UGameGuard* GuardOf(const AActor* Owner)
{
	return Cast<UGameGuard>(Owner->FindComponentByClass(UGameGuard::StaticClass()));
}

SCENE(TwoAgentsShareOneNode)
{
	UBTTask_RunUsgraph* Node = MakeNode();
	UBehaviorTreeComponent* Trees[] = {Scene.Add<UBehaviorTreeComponent>(), Scene.Add<UBehaviorTreeComponent>()};
	Trees[0]->StandInExecute(*Node);
	Trees[1]->StandInExecute(*Node);
	UGameGuard* First = GuardOf(Trees[0]->GetOwner());
	UGameGuard* Second = GuardOf(Trees[1]->GetOwner());
	First->LastRun.FinishExecute(true);
	Scene.Tick();
	First->LastRun.FinishExecute(true);
	Scene.Tick();
	check(Trees[0]->StandInResult == EBTNodeResult::Succeeded && Trees[1]->StandInResult == EBTNodeResult::InProgress);
	Trees[1]->StandInAbort();
	Scene.Tick(2);
	EXPECT_JOURNAL(First, "patrol, rest");
	EXPECT_JOURNAL(Second, "patrol, tick patrol, tick patrol, abort patrol");
	check(Trees[1]->StandInResult == EBTNodeResult::Aborted && First->Key_Laps == 1 && Second->Key_Laps == 0);

	First->Hook = [&](const std::string&) { First->LastRun.FinishExecute(false); };
	Trees[0]->StandInExecute(*Node);
	check(Trees[0]->StandInResult == EBTNodeResult::Failed && GuardOf(Trees[0]->GetOwner()) == First);
	EXPECT_JOURNAL(First, "patrol");
}

SCENE(ATreeFailsWhenItLosesItsPass)
{
	void (*const Mishaps[])(UGameGuard*) = {
		[](UGameGuard* Guard) { DestroyPawnOnly(Guard); },
		[](UGameGuard* Guard) { Guard->DestroyComponent(); },
		[](UGameGuard* Guard) { Guard->StopGraph(); },
		[](UGameGuard* Guard) { Guard->StartGraph(); },
	};
	for (void (*Mishap)(UGameGuard*) : Mishaps)
	{
		UBehaviorTreeComponent* Tree = Scene.Add<UBehaviorTreeComponent>();
		Tree->StandInExecute(*MakeNode());
		UGameGuard* Guard = GuardOf(Tree->GetOwner());
		const auto Aborts = std::make_shared<int32>(0);
		Guard->Hook = [Aborts](const std::string& Entry) { *Aborts += Entry == "abort patrol"; };
		Mishap(Guard);
		Scene.Tick(2);
		check(Tree->StandInResult == EBTNodeResult::Failed && *Aborts == 1);
	}
}

SCENE(ATaskMayAbortItsTree)
{
	for (const std::string When : {"patrol", "tick patrol"})
	{
		UBehaviorTreeComponent* Tree = Scene.Add<UBehaviorTreeComponent>();
		UGameGuard* Guard = Scene.Add(Tree->GetOwner());
		Guard->Hook = [&](const std::string& Entry) { if (Entry == When) Tree->StandInAbort(); };
		Tree->StandInExecute(*MakeNode());
		Scene.Tick(2);
		check(Tree->StandInResult == EBTNodeResult::Aborted);
		EXPECT_JOURNAL(Guard, (When == "patrol" ? "patrol, abort patrol" : "patrol, tick patrol, abort patrol"));
	}
}

SCENE(ANodeWithoutAGraphOrAPawnFails)
{
	UBehaviorTreeComponent* Tree = Scene.Add<UBehaviorTreeComponent>();
	Tree->StandInExecute(*NewObject<UBTTask_RunUsgraph>(nullptr));
	check(Tree->StandInResult == EBTNodeResult::Failed && CountOf(StandIn::LogLines, "its Graph is not set") == 1);
	DestroyPawnOnly(Tree);
	Tree->StandInExecute(*MakeNode());
	check(Tree->StandInResult == EBTNodeResult::Failed && !GuardOf(Tree->GetOwner())->IsGraphRunning());
}

SCENE(AStateTreeRunsOnePassAndPassesOnAborts)
{
	AAIController* Controller = Scene.SpawnAgent();
	const FUsgraphStateTreeTask Task;
	FUsgraphStateTreeTaskData Data;
	Data.Actor = Controller->GetPawn();
	Data.Graph = UGameGuard::StaticClass();
	FStateTreeExecutionContext Context{&Data};
	check(Task.EnterState(Context, {}) == EStateTreeRunStatus::Running);
	Task.ExitState(Context, {});
	UGameGuard* Guard = GuardOf(Controller);
	check(Task.EnterState(Context, {}) == EStateTreeRunStatus::Running);
	Guard->LastRun.FinishExecute(true);
	check(Task.Tick(Context, 0.25f) == EStateTreeRunStatus::Running);
	Guard->LastRun.FinishExecute(true);
	check(Task.Tick(Context, 0.25f) == EStateTreeRunStatus::Succeeded);
	// A state stays active while its other tasks run, and its ended tasks may still be ticked.
	check(Task.Tick(Context, 0.25f) == EStateTreeRunStatus::Succeeded);
	Task.ExitState(Context, {});
	EXPECT_JOURNAL(Guard, "patrol, abort patrol, patrol, rest");
}
