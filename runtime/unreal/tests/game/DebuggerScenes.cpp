// Scores and picks in the Visual Logger and the Gameplay Debugger.
#include "GameplayDebugger.h"
#include "Modules/ModuleManager.h"
#include "Scene.h"
#include "VisualLogger/VisualLogger.h"

std::unique_ptr<IModuleInterface> StandInMakeUsgraph();

SCENE(TheVisualLoggerGetsEventsAndScores)
{
	UGameGuard* Guard = Scene.Add();
	Guard->Noise = 0.25f;
	FVisualLogger::bStandInRecording = true;
	Scene.Tick();
	Guard->StopGraph();
	FVisualLogger::bStandInRecording = false;
	const std::vector<std::string> Expected = {
		"started patrol",
		"GameGuard: running, patrol",
		"  watch.escape not eligible | danger 0.00 -> 0.00",
		"  watch.hark 0.250 | noise 0.25 -> 0.25",
		"> watch.walk 0.500 | health 1.00 -> 1.00",
		"aborted patrol",
	};
	check(FVisualLogger::StandInLines == Expected);
}

SCENE(TheGameplayDebuggerShowsTheSelectedPawnsGraph)
{
	const std::unique_ptr<IModuleInterface> Module = StandInMakeUsgraph();
	Module->StartupModule();
	UGameGuard* Guard = Scene.Add();
	Guard->Intruders.AddDefaulted_GetRef().Id = Scene.SpawnPawn(TEXT("Thief"));
	Scene.Tick();
	const TSharedRef<FGameplayDebuggerCategory> Category = IGameplayDebugger::Get().StandInCategory.StandInMake();
	Category->CollectData(nullptr, nullptr);
	Category->CollectData(nullptr, PawnOf(Guard));
	check(Category->StandInLines.size() == 5 && CountOf(Category->StandInLines, "{green}> watch.attack [Thief] 1.000") == 1);
	Module->ShutdownModule();
	check(!IGameplayDebugger::Get().StandInCategory.StandInMake);
}
