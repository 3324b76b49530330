// Agents that tick together.
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "Scene.h"

static TArray<UGameGuard*> SpawnCrowd(FScene& Scene, int32 Count, bool bTogether = true)
{
	TArray<UGameGuard*> Guards;
	while (Guards.Num() < Count)
	{
		UGameGuard* Guard = NewObject<UGameGuard>(Scene.SpawnAgent());
		Guard->bTickInCrowd = bTogether;
		Guard->RegisterComponent();
		Guards.Add(Guard);
	}
	return Guards;
}

SCENE(ACrowdDoesWhatItsAgentsWouldAlone)
{
	const TArray<UGameGuard*> Sides[] = {SpawnCrowd(Scene, 40), SpawnCrowd(Scene, 40, false)};
	APawn* Thief = Scene.SpawnPawn(TEXT("Thief"));
	int32 Passes[2][40] = {};
	for (int32 Index = 0; Index < 80; ++Index)
	{
		Sides[Index / 40][Index % 40]->OnPassEnded.StandInAdd([&, Index](bool bSuccess) { Passes[Index / 40][Index % 40] += bSuccess ? 1 : 100; });
	}
	uint32 Random = 1;
	StandIn::Scopes.clear();
	for (int32 Frame = 0; Frame < 40; ++Frame)
	{
		for (int32 Index = 0; Index < 40; ++Index)
		{
			Random = Random * 1664525u + 1013904223u;
			for (const TArray<UGameGuard*>& Side : Sides)
			{
				UGameGuard* Guard = Side[Index];
				switch (Random >> 27)
				{
				case 0: Guard->Key_Danger = 1.0f - Guard->Key_Danger; break;
				case 1: Guard->StopGraph(); break;
				case 2: Guard->RunOnePass(); break;
				case 3: Guard->SetGraphPaused(true); break;
				case 4: Guard->Intruders.AddDefaulted_GetRef().Id = Thief; break;
				case 5: Guard->GetOwner()->CustomTimeDilation = 2.0f; break;
				case 6: case 7: case 8: Guard->StartGraph(), Guard->SetGraphPaused(false), Guard->Intruders.Reset(); break;
				default: if (Random >> 31) Guard->LastRun.FinishExecute((Random >> 8) % 4 != 0);
				}
			}
		}
		Scene.Tick();
		for (int32 Index = 0; Index < 40; ++Index)
		{
			UGameGuard *Together = Sides[0][Index], *Alone = Sides[1][Index];
			check(Together->TakeJournal() == Alone->TakeJournal() && Together->IsGraphRunning() == Alone->IsGraphRunning());
			check(Together->Key_Laps == Alone->Key_Laps && Together->Key_Busy == Alone->Key_Busy && Together->LastDelta == Alone->LastDelta);
			check(Passes[0][Index] == Passes[1][Index]);
		}
	}
	check(CountOf({StandIn::Scopes.begin(), StandIn::Scopes.end()}, "Usgraph_Guard_Crowd") == 39 && *std::max_element(Passes[0], Passes[0] + 40) > 100);
}

SCENE(InACrowdATaskMayStopDestroyAndSpawnOthers)
{
	const TArray<UGameGuard*> Guards = SpawnCrowd(Scene, 40);
	Scene.Tick(2);
	std::string Seen[40];
	for (int32 Index = 0; Index < 40; ++Index) Guards[Index]->Hook = [&, Index](const std::string& Entry) { Seen[Index] += Entry + ";"; };
	TArray<UGameGuard*> Spawned;
	Guards[20]->Hook = [&](const std::string& Entry)
	{
		Seen[20] += Entry + ";";
		if (!Spawned.IsEmpty()) return;
		Spawned = SpawnCrowd(Scene, 50);
		for (const int32 Victim : {0, 39}) PawnOf(Guards[Victim])->Destroy();
		for (const int32 Stopped : {1, 38, 20}) Guards[Stopped]->StopGraph();
		check(!Guards[1]->Key_Busy && !Guards[38]->Key_Busy && Guards[20]->Key_Busy);
		Guards[30]->Key_Laps = 7;
	};
	Scene.Tick(2);
	check(Seen[0] == "tick patrol;abort patrol;" && Seen[1] == Seen[0] && Seen[20] == Seen[0]);
	check(Seen[39] == "abort patrol;" && Seen[38] == Seen[39] && Seen[30] == "tick patrol;tick patrol;" && Guards[30]->Key_Laps == 7);
	EXPECT_JOURNAL(Spawned[49], "patrol");
}
