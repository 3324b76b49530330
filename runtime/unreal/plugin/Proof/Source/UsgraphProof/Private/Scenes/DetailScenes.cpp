// Agents that tick less often, alone and in a crowd.
#include "GameSoldier.h"
#include "Scene.h"

/** With the seed 64, its frames are counted from its first tick. */
template <class GraphType>
static GraphType* SpawnFarAway(FScene& Scene, bool bInCrowd, int32 Frames, int64 Seed = 64)
{
	GraphType* Graph = NewObject<GraphType>(Scene.SpawnAgent());
	Graph->bTickInCrowd = bInCrowd;
	Graph->FramesPerGraphTick = Frames;
	Graph->RandomSeed = Seed;
	Graph->RegisterComponent();
	Scene.Tick();
	Graph->TakeJournal();
	return Graph;
}

SCENE(AFarAgentTakesItsTurnsAndLosesNoTime)
{
	for (const bool bInCrowd : {false, true})
	{
		UGameGuard* Guard = SpawnFarAway<UGameGuard>(Scene, bInCrowd, 4);
		Scene.Tick(3);
		EXPECT_JOURNAL(Guard, "");
		Scene.Tick();
		EXPECT_JOURNAL(Guard, "tick patrol");
		EXPECT(Guard->LastDelta == 1.0f);

		Scene.Tick();
		Guard->SetGraphPaused(true);
		Scene.Tick(9);
		Guard->SetGraphPaused(false);
		Guard->FramesPerGraphTick = 0;
		Scene.Tick();
		EXPECT_JOURNAL(Guard, "tick patrol");
		EXPECT(Guard->LastDelta == 0.5f);

		// Another seed has its turns in other frames.
		UGameGuard* Other = SpawnFarAway<UGameGuard>(Scene, bInCrowd, 4, 67);
		Scene.Tick();
		EXPECT_JOURNAL(Other, "tick patrol");
	}
}

SCENE(AnEventAFinishARethinkOrALostPawnWakesAFarAgent)
{
	for (const bool bInCrowd : {false, true})
	{
		UGameSoldier* Soldier = SpawnFarAway<UGameSoldier>(Scene, bInCrowd, 64);
		Soldier->Send_Hit(nullptr, EUsgraph_Soldier_Enum_Blow::Is_Wound);
		Scene.Tick();
		EXPECT(Soldier->TakeJournal().find("flinch") != std::string::npos);

		UGameGuard* Guard = SpawnFarAway<UGameGuard>(Scene, bInCrowd, 64);
		Guard->LastRun.FinishExecute(true);
		Scene.Tick();
		EXPECT_JOURNAL(Guard, "rest");
		Guard->Key_Danger = 1.0f;
		Scene.Tick();
		EXPECT_JOURNAL(Guard, "");
		Guard->Rethink();
		Scene.Tick();
		EXPECT_JOURNAL(Guard, "abort rest, flee");
		DestroyPawnOnly(Guard);
		Scene.Tick();
		EXPECT_JOURNAL(Guard, "abort flee without a pawn");
	}
}
