// Saving an agent, and loading it into another.
#include "Scene.h"

SCENE(ALoadedAgentExecutesItsTaskAgainAndGoesOn)
{
	UGameGuard* Old = Scene.Add();
	Old->Key_Danger = 1.0f;
	Scene.Tick();
	Old->Key_Danger = 0.0f;
	Old->Key_Post = FVector(1.0, 2.0, 3.0);
	Scene.Tick();
	Old->LastRun.FinishExecute(true);
	Scene.Tick();
	const FUsgraphSave Resting = Old->SaveGraphState();
	Old->LastRun.FinishExecute(true);
	const FUsgraphSave Rested = Old->SaveGraphState();
	Scene.Tick();
	check(Old->Key_Laps == 1);

	// It is loaded in mid-task and before it has a pawn.
	UGameGuard* New = Scene.Add();
	Scene.Tick();
	const FUsgraphRun Stale = New->LastRun;
	Cast<AController>(New->GetOwner())->UnPossess();
	check(New->LoadGraphState(Resting) && New->Key_Busy && New->Key_Post == Old->Key_Post);
	Scene.Tick(2);
	Cast<AController>(New->GetOwner())->Possess(Scene.SpawnPawn());
	New->Key_Danger = 1.0f;
	Scene.Tick();
	Stale.FinishExecute(true);
	// The cooldown of 5 s began at the second tick, and one of its quarters had passed at the save.
	Scene.Tick(17);
	EXPECT_JOURNAL(New, "patrol, abort patrol, rest");
	Scene.Tick();
	EXPECT_JOURNAL(New, "abort rest, flee");

	check(New->LoadGraphState(Rested));
	Scene.Tick();
	EXPECT_JOURNAL(New, "abort flee");
	check(New->Key_Laps == 1 && StandIn::LogLines.empty());
}

SCENE(ASaveFindsItsObjectsAgain)
{
	UGameGuard* Guard = Scene.Add();
	APawn* Thief = Scene.SpawnPawn(TEXT("Thief"));
	Guard->Intruders.AddDefaulted_GetRef().Id = Thief;
	Scene.Tick();
	Guard->SetGraphPaused(true);
	FUsgraphSave Save = Guard->SaveGraphState();
	check(Save.Objects.Num() == 1);
	Thief->Destroy();
	Guard->SetGraphPaused(false);
	Scene.Tick();

	// Each world has its own actors: one of the same name, one that the game puts in its place, and none.
	for (const std::string Name : {"Thief", "Heir"})
	{
		UGameGuard* Loaded = Scene.Add();
		APawn* Again = Scene.SpawnPawn(Name.c_str());
		Loaded->Intruders.AddDefaulted_GetRef().Id = Again;
		if (Name == "Heir") Save.Objects[0] = Again;
		check(Loaded->LoadGraphState(Save) && Loaded->Key_Enemy == Again && Loaded->IsGraphPaused());
		Loaded->SetGraphPaused(false);
		Scene.Tick(2);
		EXPECT_JOURNAL(Loaded, "shoot " + Name);
		Again->Destroy();
	}
	check(StandIn::LogLines.empty() && Guard->LoadGraphState(Save) && !Guard->Key_Enemy);
	check(CountOf(StandIn::LogLines, "so the pass restarts") == 1);
}

SCENE(ARefusedSaveChangesNothing)
{
	UGameGuard* Guard = Scene.Add();
	const FUsgraphSave Good = Guard->SaveGraphState();
	Guard->Hook = [&](const std::string&) { check(Guard->SaveGraphState().Version == 0 && !Guard->LoadGraphState(Good)); };
	Scene.Tick();
	Guard->Hook = nullptr;
	FUsgraphSave Cut = Good, Newer = Good;
	Cut.Text = Cut.Text.LeftChop(9);
	Newer.Version = 2;
	for (const FUsgraphSave& Bad : {Cut, Newer, FUsgraphSave()}) check(!Guard->LoadGraphState(Bad));
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, tick patrol");
	for (const char* Cause : {"be saved from inside", "be loaded from inside", "cut short", "version 2", "is empty"}) check(CountOf(StandIn::LogLines, Cause) == 1);
}
