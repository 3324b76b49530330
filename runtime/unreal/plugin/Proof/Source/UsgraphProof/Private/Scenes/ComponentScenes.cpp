// Starting, stopping and ending tasks.
#include "Scene.h"

SCENE(LoopsAndTakesLateFinishes)
{
	UGameGuard* Guard = Scene.Add();
	Guard->OnPassEnded.AddDynamic(Guard, &UGameGuard::CountPass);
	Scene.Tick(2);
	EXPECT(Guard->Key_Busy && Guard->LastDelta == 0.25f);
	Guard->FinishExecute(Guard->LastRun, true);
	Guard->FinishExecute(Guard->LastRun, false);
	Scene.Tick();
	Guard->LastRun.FinishExecute(true);
	Scene.Tick();
	EXPECT(Guard->Successes == 1 && Guard->Key_Laps == 1 && !Guard->Key_Busy);
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, tick patrol, rest, patrol");
}

SCENE(FinishingInsideExecuteGoesOnInTheSameTick)
{
	UGameGuard* Guard = Scene.Add();
	Guard->Hook = [&](const std::string&) { Guard->LastRun.FinishExecute(true); Guard->Key_Laps += 10; };
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, rest");
	EXPECT(Guard->Key_Laps == 21);
}

SCENE(FinishingInsideOrAfterAbortDoesNothing)
{
	UGameGuard* Guard = Scene.Add();
	Scene.Tick();
	const FUsgraphRun Patrol = Guard->LastRun;
	Guard->Hook = [&](const std::string& Entry) { if (Entry == "abort patrol") Patrol.FinishExecute(true); };
	Guard->Key_Danger = 1.0f;
	Scene.Tick();
	Patrol.FinishExecute(true);
	Guard->Key_Danger = 0.0f;
	Scene.Tick();
	Patrol.FinishExecute(true);
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, abort patrol, flee, abort flee, patrol, tick patrol");
}

SCENE(AFinishedTaskIsNeverAborted)
{
	UGameGuard* Guard = Scene.Add();
	Scene.Tick();
	Guard->LastRun.FinishExecute(true);
	Guard->Key_Danger = 1.0f;
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, flee");
}

SCENE(AnotherAgentsRunDoesNothing)
{
	UGameGuard* First = Scene.Add();
	UGameGuard* Second = Scene.Add();
	Scene.Tick();
	First->FinishExecute(Second->LastRun, true);
	First->FinishExecute(FUsgraphRun(), true);
	Scene.Tick();
	EXPECT_JOURNAL(First, "patrol, tick patrol");
}

SCENE(StopsPausesAndRunsOnePass)
{
	UGameGuard* Guard = Scene.Add();
	Scene.Tick();
	Guard->SetGraphPaused(true);
	Scene.Tick(3);
	Guard->SetGraphPaused(false);
	Scene.Tick();
	Guard->StopGraph();
	EXPECT(!Guard->Key_Busy && !Guard->IsGraphRunning());
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, tick patrol, abort patrol");
	Guard->Hook = [&](const std::string&) { Guard->LastRun.FinishExecute(true); };
	Guard->RunOnePass();
	Scene.Tick(3);
	EXPECT_JOURNAL(Guard, "patrol, rest");
	EXPECT(!Guard->IsGraphRunning());
}

SCENE(CooldownsRunWhileStoppedButNotWhilePaused)
{
	UGameGuard* Guard = Scene.Add();
	Guard->Key_Danger = 1.0f;
	Scene.Tick();
	Guard->StopGraph();
	Guard->SetGraphPaused(true);
	Scene.Tick(40);
	Guard->SetGraphPaused(false);
	Scene.Tick(18);
	Guard->StartGraph();
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "flee, abort flee, patrol");
	// This is the 20th quarter of a second.
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "abort patrol, flee");
}

SCENE(StoppingInsideAnEventWaitsForItToReturn)
{
	UGameGuard* Guard = Scene.Add();
	Guard->Hook = [&](const std::string&) { Guard->StopGraph(); };
	Scene.Tick(2);
	EXPECT_JOURNAL(Guard, "patrol, abort patrol");
	Guard->Hook = [&](const std::string&) { Guard->LastRun.FinishExecute(true); Guard->StopGraph(); };
	Guard->StartGraph();
	Scene.Tick(2);
	EXPECT_JOURNAL(Guard, "patrol");
	EXPECT(!Guard->Key_Busy);
}

SCENE(RestartingInsideAbortStartsAfresh)
{
	UGameGuard* Guard = Scene.Add();
	Scene.Tick();
	Guard->Hook = [&](const std::string&) { Guard->StartGraph(); };
	Guard->StopGraph();
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, abort patrol, patrol");
}

SCENE(LosingThePawnAbortsAndWaitsForAnother)
{
	UGameGuard* Guard = Scene.Add();
	Scene.Tick();
	DestroyPawnOnly(Guard);
	Scene.Tick(3);
	EXPECT_JOURNAL(Guard, "patrol, abort patrol without a pawn");
	for (const char* Expected : {"patrol, tick patrol", "abort patrol, patrol"})
	{
		Cast<AController>(Guard->GetOwner())->Possess(Scene.SpawnPawn());
		Scene.Tick(2);
		EXPECT_JOURNAL(Guard, Expected);
	}
}

SCENE(ATaskMayDestroyItsPawn)
{
	UGameGuard* Guard = Scene.Add();
	Guard->Hook = [&](const std::string&) { DestroyPawnOnly(Guard); Guard->LastRun.FinishExecute(true); };
	Scene.Tick(2);
	EXPECT_JOURNAL(Guard, "patrol");
}

SCENE(ATaskThatDestroysItsPawnAndSoItsControllerIsAbortedOnce)
{
	for (const std::string When : {"patrol", "tick patrol"})
	{
		UGameGuard* Guard = Scene.Add();
		APawn* Pawn = PawnOf(Guard);
		std::string Seen;
		Guard->Hook = [&](const std::string& Entry) { Seen += Entry + ";"; if (Entry == When) Pawn->Destroy(); };
		Scene.Tick(3);
		EXPECT(Seen == (When == "patrol" ? "patrol;abort patrol;" : "patrol;tick patrol;abort patrol;"));
	}
}

SCENE(ATaskMayDestroyItsControllerAndFinishLater)
{
	UGameGuard* Guard = Scene.Add();
	std::string Seen;
	FUsgraphRun Run;
	Guard->Hook = [&](const std::string& Entry) { Seen += Entry + ";"; Run = Guard->LastRun; Guard->GetOwner()->Destroy(); };
	Scene.Tick(2);
	Run.FinishExecute(true);
	EXPECT(Seen == "patrol;abort patrol;");
}

SCENE(RunsOnAPawn)
{
	UGameGuard* Guard = Scene.Add(Scene.SpawnPawn());
	Scene.Tick();
	Guard->GetOwner()->Destroy();
	EXPECT_JOURNAL(Guard, "patrol, abort patrol");
}
