// Several tasks at once, events, and clean-up.
#include "GameSoldier.h"
#include "Scene.h"

using EBlow = EUsgraph_Soldier_Enum_Blow;
static const std::string CleanUp = "abort close_in, abort fire, drop_token, abort drop_token, report 1";

SCENE(EachArmsTaskHasItsOwnRun)
{
	UGameSoldier* Soldier = Scene.Add<UGameSoldier>();
	Scene.Tick();
	EXPECT(Soldier->DescribeGraph()[0] == TEXT("GameSoldier: running, close_in, fire"));
	const FUsgraphRun FirstShot = Soldier->Latest["fire"];
	FirstShot.FinishExecute(true);
	Scene.Tick();
	FirstShot.FinishExecute(false);
	Scene.Tick();
	Soldier->Latest["close_in"].FinishExecute(true);
	Scene.Tick();
	EXPECT_JOURNAL(Soldier, "close_in, fire, fire, abort fire, drop_token, abort drop_token, report 1");
}

SCENE(CleanUpReachesTheGameInOrderHoweverThePassEnds)
{
	const std::function<void(UGameSoldier*)> Endings[] = {
		[](UGameSoldier* Soldier) { Soldier->StopGraph(); },
		[](UGameSoldier* Soldier) { DestroyPawnOnly(Soldier); },
		[](UGameSoldier* Soldier) { PawnOf(Soldier)->Destroy(); }};
	for (const auto& End : Endings)
	{
		for (const int32 Way : {0, 1, 2, 3})
		{
			const bool bFromInside = Way % 2 == 1;
			UGameSoldier* Soldier = NewObject<UGameSoldier>(Scene.SpawnAgent());
			Soldier->bTickInCrowd = Way >= 2;
			Soldier->RegisterComponent();
			Scene.Tick(2);
			std::string Seen;
			Soldier->Hook = [&](const std::string& Entry) { Seen += ", " + Entry; if (Entry == "fire") End(Soldier); };
			if (bFromInside) Soldier->Latest["fire"].FinishExecute(true);
			else End(Soldier);
			Scene.Tick(2);
			Scene.Expect(Seen == (bFromInside ? ", fire, " : ", ") + CleanUp, Seen, __LINE__);
		}
	}
}

SCENE(ACleanUpThatDestroysItsPawnRunsOnce)
{
	UGameSoldier* Soldier = Scene.Add<UGameSoldier>();
	Scene.Tick();
	std::string Seen;
	Soldier->Hook = [&](const std::string& Entry) { Seen += Entry + ";"; if (Entry == "drop_token") PawnOf(Soldier)->Destroy(); };
	Soldier->Latest["close_in"].FinishExecute(true);
	Scene.Tick(2);
	EXPECT(Seen == "abort fire;drop_token;abort drop_token;");
}

SCENE(EventsComeFromOutsideFromTasksAndThroughSaves)
{
	UGameSoldier* Soldier = Scene.Add<UGameSoldier>();
	APawn* Sniper = Scene.SpawnPawn(TEXT("Sniper"));
	Soldier->Hook = [&](const std::string& Entry) { if (Entry == "fire") Soldier->Send_Hit(Sniper, EBlow::Is_Wound); };
	Scene.Tick(2);
	EXPECT_JOURNAL(Soldier, "close_in, fire, " + CleanUp + ", flinch");
	EXPECT(Soldier->Key_Hit_By == Sniper && Soldier->Key_Last_Blow == EBlow::Is_Wound);
	Soldier->Hook = nullptr;

	// A flood before the first tick leaves the newest three.
	UGameSoldier* Flooded = Scene.Add<UGameSoldier>();
	for (int32 Count = 0; Count < 100; ++Count) Flooded->Send_Hit(Count == 97 ? Sniper : nullptr, EBlow::Is_Graze), Flooded->Send_Alarm();
	UGameSoldier* Loaded = Scene.Add<UGameSoldier>();
	EXPECT(Loaded->LoadGraphState(Flooded->SaveGraphState()));
	Loaded->Hook = [&](const std::string&) { Loaded->Latest["flinch"].FinishExecute(true); };
	Scene.Tick(4);
	EXPECT_JOURNAL(Loaded, "flinch, flinch, flinch, close_in, fire");
	EXPECT(Loaded->Key_Hit_By == Sniper);
}

SCENE(ALoadedAgentExecutesTheTaskOfEachArm)
{
	UGameSoldier* Soldier = Scene.Add<UGameSoldier>();
	Scene.Tick();
	const FUsgraphSave Save = Soldier->SaveGraphState();
	EXPECT(Soldier->LoadGraphState(Save) && Soldier->Key_Fights == 0);
	Scene.Tick(2);
	EXPECT_JOURNAL(Soldier, "close_in, fire, " + CleanUp + ", close_in, fire");
}
