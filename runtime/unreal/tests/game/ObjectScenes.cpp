// Target lists, object keys, and the task and factor classes that graphs share.
#include "Scene.h"
#include "Usgraph_Scout.h"

static void AddIntruder(UGameGuard* Guard, UObject* Id, float Distance)
{
	FUsgraph_Guard_Record_Intruders& Record = Guard->Intruders.AddDefaulted_GetRef();
	Record.Id = Id;
	Record.Field_Distance = Distance;
}

SCENE(PicksATargetAndOutlivesIt)
{
	UGameGuard* Guard = Scene.Add();
	APawn* Near = Scene.SpawnPawn(TEXT("Near"));
	AddIntruder(Guard, nullptr, 1.0f);
	AddIntruder(Guard, Near, 10.0f);
	AddIntruder(Guard, Scene.SpawnPawn(TEXT("Far")), 50.0f);
	Scene.Tick();
	check(Guard->Key_Enemy == Near && Guard->Key_Mood == EUsgraph_Guard_Enum_Mood::Is_Angry);
	// The far one cannot win, so its costly factor is not asked for.
	check(Guard->SeenCalls == 1);

	// A new pawn in the old one's place in the object table is another target.
	const uint32 Place = Near->GetUniqueID();
	Near->Destroy();
	StandIn::CollectGarbage(Scene.World);
	check(!Guard->Key_Enemy);
	AddIntruder(Guard, Scene.SpawnPawn(TEXT("New")), 5.0f);
	check(Guard->Intruders[3].Id->GetUniqueID() == Place);
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "shoot Near, abort shoot, shoot New");
}

SCENE(AKeyKeepsItsObjectAliveAndItsVectorExact)
{
	UGameGuard* Guard = Scene.Add();
	Guard->Key_Enemy = NewObject<APawn>(nullptr);
	Guard->Key_Post = FVector(0.1, 1e9 + 0.5, 3.0);
	Scene.Tick(2);
	check(IsValid(Guard->Key_Enemy) && Guard->Key_Post == FVector(0.1, 1e9 + 0.5, 3.0));
}

SCENE(GraphsShareTaskAndFactorClasses)
{
	UUsgraph_Scout* Scout = Scene.Add<UUsgraph_Scout>();
	Scout->TaskClass_Roam = UGameMove::StaticClass();
	Scout->FactorClass_Light = UGameQuarter::StaticClass();
	Scene.Tick(3);
	UGameMove* Roam = UGameMove::Latest;
	check(Roam->Speed == 7.0f && Roam->Ticks == 2);

	UUsgraph_Guard* Guard = Scene.Add<UUsgraph_Guard>();
	Guard->TaskClass_Patrol = UGameMove::StaticClass();
	Guard->FactorClass_Noise = UGameQuarter::StaticClass();
	Scene.Tick();
	check(UGameMove::Latest != Roam && UGameMove::Latest->Speed == 2.0f && StandIn::LogLines.empty());

	Roam->FinishExecute(true);
	Scene.Tick(2);
	check(UGameMove::Latest == Roam && !Roam->bAborted);
	check(Roam->GetIntArgument(TEXT("speed")) == 0 && CountOf(StandIn::LogLines, "no parameter 'speed' of type Int") == 1);
}

SCENE(AnAbortedTaskObjectCannotFinishTheNextRun)
{
	UUsgraph_Scout* Scout = Scene.Add<UUsgraph_Scout>();
	Scout->TaskClass_Roam = UGameMove::StaticClass();
	Scout->FactorClass_Light = UGameQuarter::StaticClass();
	Scene.Tick();
	UGameMove* Old = UGameMove::Latest;
	Scout->RunOnePass();
	check(Old->bAborted && Scene.World->GetLatentActionManager().StandInCancelled.Contains(Old));
	check(Scene.World->GetTimerManager().StandInCancelled.Contains(Old));
	Scene.World->StandInTick(0.25f);
	Old->FinishExecute(true);
	Scene.Tick();
	check(UGameMove::Latest->Ticks == 1 && Scout->IsGraphRunning());
}

SCENE(WhatIsNotImplementedIsLoggedOnce)
{
	int32 Failures = 0;
	for (int32 Agent = 0; Agent < 2; ++Agent)
	{
		Scene.Add<UUsgraph_Guard>()->OnPassEnded.StandInAdd([&](bool bSuccess) { Failures += !bSuccess; });
	}
	Scene.Tick(3);
	check(Failures == 6 && StandIn::LogLines.size() == 2);
	check(CountOf(StandIn::LogLines, "the task 'patrol' fails") == 1 && CountOf(StandIn::LogLines, "the factor 'noise' is 0") == 1);
}
