// Clients, and a controller's brain component.
#include "Scene.h"
#include "UsgraphBrainComponent.h"

SCENE(AClientsCopyOfAPawnDecidesNothingUnlessAsked)
{
	APawn* Pawn = Scene.SpawnPawn();
	Pawn->bStandInProxy = true;
	UGameGuard* Guard = Scene.Add(Pawn);
	Scene.Tick();
	// Tearing a dead pawn off gives the client authority over it.
	Pawn->bStandInProxy = false;
	Guard->StartGraph();
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "");
	check(!Guard->IsGraphRunning());
	Guard->bRunGraphOnClients = true;
	Guard->StartGraph();
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol");
}

SCENE(AControllersLogicCallsReachItsGraphsAndItsPawns)
{
	UGameGuard* Guard = Scene.Add();
	UGameGuard* OnPawn = Scene.Add(PawnOf(Guard));
	UBrainComponent* Brain = Scene.Add<UUsgraphBrainComponent>(Guard->GetOwner());
	Scene.Tick();
	check(Brain->IsRunning() && StandIn::Narrow(*Brain->GetDebugInfoString()) == "GameGuard: running, patrol\nGameGuard: running, patrol\n");
	Brain->PauseLogic(TEXT("Stunned"));
	Scene.Tick();
	check(Brain->IsPaused() && !Brain->IsRunning());
	Brain->bStandInRestartOnUnlock = true;
	check(Brain->ResumeLogic(TEXT("")) == EAILogicResuming::RestartedInstead);
	Scene.Tick();
	Brain->StopLogic(TEXT("Dead"));
	Scene.Tick();
	check(!Brain->IsPaused() && !Brain->IsRunning());
	EXPECT_JOURNAL(OnPawn, "patrol, abort patrol, patrol, abort patrol");
	Brain->RestartLogic();
	Scene.Tick();
	Cast<AController>(Guard->GetOwner())->UnPossess();
	EXPECT_JOURNAL(Guard, "patrol, abort patrol, patrol, abort patrol, patrol, abort patrol");
	check(!Guard->IsGraphRunning());
}
