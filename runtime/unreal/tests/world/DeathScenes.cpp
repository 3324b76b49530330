// From a death to navigation modifiers.
#include "NavModifierComponent.h"
#include "UsgraphDeadlyNavAreas.h"
#include "UsgraphDeathReporter.h"
#include "UsgraphFactor_DeadlyArea.h"
#include "WorldScene.h"

static FVector AtX(double X) { return FVector(X, 0.0, 0.0); }

static bool DieAt(FWorldScene& Scene, double X)
{
	FUsgraphDeath Death;
	Death.Victim = AtX(X);
	return Scene.Deaths->ReportDeath(Death);
}

static TArray<UNavModifierComponent*> ModifiersIn(FWorldScene& Scene)
{
	TArray<UNavModifierComponent*> All, Own;
	for (AActor* Actor : Scene.World->StandInActors())
	{
		if (!IsValid(Actor)) continue;
		Actor->GetComponents(Own);
		for (UNavModifierComponent* Modifier : Own) All.Add(Modifier);
	}
	return All;
}

/** Each modifier as `x:cost`, in the order in which they were made. */
static std::string CostsIn(FWorldScene& Scene)
{
	FString Text;
	for (const UNavModifierComponent* Modifier : ModifiersIn(Scene))
	{
		Text += FString::Printf(TEXT("%g:%g "), Modifier->StandInMarked.Centre.X, GetDefault<UNavArea>(Modifier->StandInMarked.Area)->DefaultCost);
	}
	return StandIn::Narrow(*Text);
}

static UUsgraphDeathReporter* ReporterOn(AActor* Owner)
{
	UUsgraphDeathReporter* Reporter = NewObject<UUsgraphDeathReporter>(Owner);
	Reporter->RegisterComponent();
	return Reporter;
}

SCENE(EachTierHasItsClassAndAgreesWithTheSegmentCost)
{
	for (const int32 Cost : {100, 300, 600, 1000, 1700, 2800, 4600, 7500, 7500})
	{
		DieAt(Scene, 40.0);
		Scene.Tick();
		check(CostsIn(Scene) == "40:" + std::to_string(Cost) + " ");
		check(Scene.Deaths->GetSegmentCost(AtX(-460.0), AtX(540.0)) == 650.0 + 350.0 * Cost);
	}
	check(ModifiersIn(Scene)[0]->StandInMarked.Extent == FVector(175.0, 175.0, 175.0));
	check(Scene.Deaths->GetDanger(AtX(0.0)) == 1.0f && StandIn::LogLines.empty());
}

SCENE(OnlyChangedAreasGetNewModifiersAndMergedOnesLoseTheirs)
{
	DieAt(Scene, 5000.0);
	const UNavModifierComponent* Untouched = ModifiersIn(Scene)[0];
	for (const double X : {0.0, 0.0, 0.0, 190.0}) DieAt(Scene, X);
	check(CostsIn(Scene) == "5000:100 0:600 190:100 ");
	std::string SeenByListener;
	Scene.Deaths->OnAreasChanged.StandInAdd([&] { SeenByListener += CostsIn(Scene); });
	DieAt(Scene, 90.0);
	Scene.Tick(3);
	check(SeenByListener == "5000:100 56:1700 " && ModifiersIn(Scene)[0] == Untouched);
	const TArray<FUsgraphDeadlyArea> Areas = Scene.Deaths->GetAreasNear(AtX(0.0), 1e4, EUsgraphDeathKind::Victim);
	check(Areas.Num() == 2 && Areas[0].Count == 5 && Areas[1].Id == 0);
}

SCENE(TheReporterReportsOnceALifeAndFindsPawnsThroughControllers)
{
	APawn* Killer = Scene.PawnAt(900.0);
	Killer->StandInForward = AtX(-1.0);
	UUsgraphDeathReporter* Reporter = ReporterOn(Scene.ControllerOf(Scene.PawnAt(20.0)));
	check(!Reporter->ReportHealth(5.0f, Killer));
	check(Reporter->ReportHealth(0.0f, Scene.ControllerOf(Killer)));
	check(!Reporter->ReportHealth(-5.0f, Killer));
	check(CostsIn(Scene) == "20:100 ");
	const TArray<FUsgraphDeadlyArea> Nests = Scene.Deaths->GetAreas(EUsgraphDeathKind::Killer);
	check(Nests.Num() == 1 && Nests[0].Centre == AtX(900.0) && Nests[0].Direction == AtX(-1.0));

	Reporter->ReportHealth(100.0f, nullptr);
	check(!Reporter->ReportHealth(0.0f, nullptr));
	Reporter->bRequireKiller = false;
	check(Reporter->ReportDeath(nullptr) && CostsIn(Scene) == "20:300 ");
	Reporter->bRecordVictim = false;
	check(Reporter->ReportDeath(Killer) && CostsIn(Scene) == "20:300 ");
	Killer->Destroy();
	check(!Reporter->ReportDeath(Killer) && StandIn::LogLines.empty());
}

SCENE(AgesGoOnInALoadedGameWhoseClockStartsAgain)
{
	FUsgraphDeathSettings Settings;
	Settings.MaxAge = 10.0;
	check(Scene.Deaths->Restart(Settings));
	Scene.Tick(20);
	DieAt(Scene, 0.0);
	Scene.Tick(6);
	TArray<uint8> Save = Scene.Deaths->SaveState();

	Scene.World = NewObject<UWorld>(nullptr);
	Scene.Deaths = Scene.World->StandInOfferSubsystem<UUsgraphDeathSubsystem>();
	DieAt(Scene, 3000.0);
	Save[20] ^= 1;
	check(!Scene.Deaths->LoadState(Save) && Scene.Logged("damaged") && CostsIn(Scene) == "3000:100 ");
	Save[20] ^= 1;
	check(Scene.Deaths->LoadState(Save));
	Scene.Tick(3);
	check(CostsIn(Scene) == "0:100 ");
	Scene.Tick();
	check(CostsIn(Scene) == "");
}

SCENE(DeathsSavedInVersion1Load)
{
	check(Scene.Deaths->LoadState(Scene.Stored("clustering/tests/it/version-1.clusters")));
	const TArray<FUsgraphDeadlyArea> Areas = Scene.Deaths->GetAreas(EUsgraphDeathKind::Victim);
	check(Areas.Num() == 2 && Areas[0].Count == 3 && Areas[1].Centre == FVector(50.0, 1.0, -2.0) && Areas[1].Radius == 10.0);
	check(ModifiersIn(Scene).Num() == 2);
}

SCENE(SettingsReplaceTheTiersAndBadInputChangesNothing)
{
	FUsgraphDeathSettings Settings;
	Settings.Radius = 10.0;
	Settings.TierAreas = {UNavArea_UsgraphDeadly4::StaticClass()};
	check(Scene.Deaths->Restart(Settings) && DieAt(Scene, 0.0) && DieAt(Scene, 0.0));
	check(CostsIn(Scene) == "0:1000 " && Scene.Deaths->GetSegmentCost(AtX(0.0), AtX(11.0)) == 10001.0);
	check(!DieAt(Scene, 1e30) && Scene.Logged("out of range"));
	Settings.Radius = 0.0;
	check(!Scene.Deaths->Restart(Settings) && Scene.Logged("the radius"));
	Settings.TierAreas.Add(nullptr);
	check(!Scene.Deaths->Restart(Settings) && Scene.Logged("TierAreas") && CostsIn(Scene) == "0:1000 ");

	Settings = FUsgraphDeathSettings();
	Settings.bModifyNavigation = false;
	check(Scene.Deaths->Restart(Settings) && DieAt(Scene, 0.0));
	check(CostsIn(Scene) == "" && Scene.Deaths->GetDanger(AtX(0.0)) == 0.125f);
}

SCENE(AModifierThatTheGameDestroysDoesNoHarm)
{
	DieAt(Scene, 0.0);
	ModifiersIn(Scene)[0]->GetOwner()->Destroy();
	Scene.Tick();
	check(DieAt(Scene, 0.0) && CostsIn(Scene) == "0:300 ");
}

SCENE(AreasAreDrawnOnRequest)
{
	ReporterOn(Scene.PawnAt(20.0))->ReportDeath(Scene.PawnAt(900.0));
	Scene.Tick();
	check(StandIn::Drawn.empty());
	Scene.Deaths->bDrawDebug = true;
	Scene.Tick();
	check(Scene.Drew("warm sphere 175 at 20 0 0") && Scene.Drew("warm 1 at 20 0 0"));
	check(Scene.Drew("blue sphere 175 at 900 0 0") && Scene.Drew("blue line ending at 1250 0 0") && StandIn::Drawn.size() == 5);
}

SCENE(AnEditorWorldHasNoSubsystems)
{
	Scene.World = NewObject<UWorld>(nullptr);
	check(!Scene.World->StandInOfferSubsystem<UUsgraphDeathSubsystem>(EWorldType::Editor));
	check(!Scene.World->StandInOfferSubsystem<UUsgraphImmunitySubsystem>(EWorldType::Editor));
	check(!ReporterOn(Scene.PawnAt(0.0))->ReportDeath(Scene.PawnAt(1.0)) && Scene.Logged("not recorded"));
}

SCENE(TheFactorReadsTheTargetsPlaceOrElseThePawns)
{
	DieAt(Scene, 1000.0);
	UUsgraphFactor* Factor = NewObject<UUsgraphFactor_DeadlyArea>(nullptr);
	APawn* Safe = Scene.PawnAt(-5000.0);
	APawn* Exposed = Scene.PawnAt(1000.0);
	const float Danger = Scene.Deaths->GetDanger(AtX(1000.0));
	check(Danger > 0.0f && Factor->Evaluate(nullptr, Safe, Exposed) == Danger && Factor->Evaluate(nullptr, Exposed, nullptr) == Danger);
	check(Factor->Evaluate(nullptr, Exposed, Safe) == 0.0f);
}
