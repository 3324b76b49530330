// The ready-made tasks, factors and list.
#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "BTTask_RunUsgraph.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "Perception/AIPerceptionComponent.h"
#include "Perception/AISense_Damage.h"
#include "Perception/AISense_Hearing.h"
#include "Perception/AISense_Sight.h"
#include "Scene.h"
#include "UsgraphBrainComponent.h"
#include "Usgraph_Errands.h"
#include "Usgraph_Watchman.h"

using EJob = EUsgraph_Errands_Enum_Job;

/** One pass of one job at a time, whose results it lists. */
struct FErrand
{
	FErrand(FScene& Scene, EJob Job) : Graph(Scene.Add<UUsgraph_Errands>()), Path(Scene.Add<UPathFollowingComponent>(Graph->GetOwner()))
	{
		Graph->Key_Job = Job;
		Graph->RunOnePass();
		Graph->OnPassEnded.StandInAdd([this](bool bSuccess) { Results += bSuccess ? '+' : '-'; });
	}

	template <class T>
	T* Settings(TObjectPtr<UUsgraphTask> UUsgraph_Errands::* Task) { return Cast<T>((Graph->*Task = NewObject<T>(Graph)).Get()); }

	AAIController* Controller() const { return Cast<AAIController>(Graph->GetOwner()); }
	double X() const { return PawnOf(Graph)->GetActorLocation().X; }
	bool IsMoving() const { return Path->GetCurrentRequestId().IsValid(); }

	UUsgraph_Errands* Graph;
	UPathFollowingComponent* Path;
	std::string Results;
};

static APawn* SpawnAt(FScene& Scene, double X, double Y = 0.0)
{
	APawn* Pawn = Scene.SpawnPawn();
	Pawn->StandInLocation = FVector(X, Y, 0.0);
	return Pawn;
}

SCENE(AGuardOfPartsAlonePatrolsHearsAndChases)
{
	UUsgraph_Watchman* Guard = Scene.Add<UUsgraph_Watchman>();
	AAIController* Controller = Cast<AAIController>(Guard->GetOwner());
	Scene.Add<UPathFollowingComponent>(Controller);
	UAIPerceptionComponent* Senses = Scene.Add<UAIPerceptionComponent>(Controller);
	const FVector& Place = PawnOf(Guard)->StandInLocation;
	Guard->Key_Post_A = FVector(300.0, 0.0, 0.0);
	Scene.Tick(3);
	check(Place == Guard->Key_Post_A);
	Scene.Tick(3);
	check(Place.IsZero());

	APawn* Thief = SpawnAt(Scene, 0.0, 1000.0);
	Senses->StandInSense(Thief, {UAISense::GetSenseID<UAISense_Hearing>(), FVector(0.0, 500.0, 0.0)});
	Scene.Tick(2);
	check(Place.IsZero() && Controller->StandInFocus == FVector(0.0, 500.0, 0.0));
	PawnOf(Guard)->StandInForward = FVector(0.0, 1.0, 0.0);
	Scene.Tick(2);
	check(Place.Y == 200.0 && !Controller->StandInFocus);

	Controller->StandInHidden.Add(Thief);
	Senses->StandInSense(Thief, {UAISense::GetSenseID<UAISense_Sight>(), Thief->GetActorLocation()});
	Scene.Tick();
	check(!Guard->Key_Enemy);
	Controller->StandInHidden.Reset();
	Scene.Tick(12);
	check(Guard->Key_Enemy == Thief && Place.Y >= 950.0);

	Thief->Destroy();
	Scene.Tick(3);
	check(Place.Y < 800.0 && StandIn::LogLines.empty());
}

SCENE(MoveToTakesItsSettingsAndFollowsItsArgument)
{
	FErrand Errand(Scene, EJob::Is_Walk);
	Errand.Settings<UUsgraphTask_MoveTo>(&UUsgraph_Errands::TaskObject_Walk)->AcceptanceRadius = 200.0f;
	Errand.Graph->Key_Place = FVector(1000.0, 0.0, 0.0);
	Scene.Tick();
	Errand.Graph->Key_Place.X = 950.0;
	Scene.Tick();
	check(Errand.Path->StandInRequests == 1);
	Errand.Graph->Key_Place.X = 650.0;
	Scene.Tick(6);
	check(Errand.Path->StandInRequests == 2 && Errand.X() == 500.0 && Errand.Results == "+");

	// The copy that follows an abort has the settings too.
	Errand.Graph->Key_Place.X = 1050.0;
	Errand.Graph->RunOnePass();
	Scene.Tick();
	Errand.Graph->RunOnePass();
	check(!Errand.IsMoving());
	Scene.Tick(6);
	check(Errand.X() == 900.0);
	for (const double Z : {0.0, -500.0})
	{
		Errand.Graph->Key_Place.Z = Z;
		Errand.Graph->RunOnePass();
		Scene.Tick();
	}
	check(Errand.Results == "+++-");
}

SCENE(MoveToFailsWithoutItsGoalAndLeavesAnothersMoveAlone)
{
	FErrand Errand(Scene, EJob::Is_Follow);
	Errand.Graph->Key_Actor = SpawnAt(Scene, 1000.0);
	Scene.Tick();
	Errand.Graph->Key_Actor->Destroy();
	Scene.Tick();
	check(Errand.Results == "-" && !Errand.IsMoving());

	Errand.Graph->Key_Actor = SpawnAt(Scene, 1000.0);
	Errand.Graph->RunOnePass();
	Scene.Tick();
	Errand.Path->StandInRequest(nullptr, FVector(-1000.0, 0.0, 0.0), 1.0f);
	Scene.Tick();
	check(Errand.Results == "--" && Errand.IsMoving());
}

SCENE(RotateToFaceCanKeepItsFocusUntilItIsAborted)
{
	FErrand Errand(Scene, EJob::Is_Turn);
	Errand.Settings<UUsgraphTask_RotateToFace>(&UUsgraph_Errands::TaskObject_Turn)->bKeepFacing = true;
	Errand.Graph->Key_Actor = SpawnAt(Scene, 100.0);
	Scene.Tick(2);
	check(Errand.Results.empty() && Errand.Controller()->StandInFocus);
	Errand.Graph->StopGraph();
	check(!Errand.Controller()->StandInFocus);
}

SCENE(PlayMontageEndsAsItsMontageDoes)
{
	FErrand Errand(Scene, EJob::Is_Wave);
	Scene.Tick();
	check(CountOf(StandIn::LogLines, "its Montage is not set") == 1);
	UUsgraphTask_PlayMontage* Settings = Errand.Settings<UUsgraphTask_PlayMontage>(&UUsgraph_Errands::TaskObject_Wave);
	Settings->Montage = NewObject<UAnimMontage>(nullptr);
	Settings->PlayRate = 2.0f;
	Settings->StartSection = TEXT("Loop");
	UAnimInstance* Animation = Scene.Add<USkeletalMeshComponent>(PawnOf(Errand.Graph))->StandInAnimation = NewObject<UAnimInstance>(nullptr);
	for (const bool bInterrupted : {false, true})
	{
		Errand.Graph->RunOnePass();
		Scene.Tick(2);
		check(Animation->StandInPlaying && Animation->StandInRate == 2.0f && Animation->StandInSection == FName(TEXT("Loop")));
		Animation->StandInEnd(bInterrupted);
		Scene.Tick();
	}
	Errand.Graph->RunOnePass();
	Scene.Tick();
	Errand.Graph->StopGraph();
	check(Errand.Results == "-+-" && !Animation->StandInPlaying);
}

SCENE(RunEQSQueryWritesItsKey)
{
	FErrand Errand(Scene, EJob::Is_Search);
	UEnvQueryManager* Queries = UEnvQueryManager::GetCurrent(Scene.World);
	const FEnvQueryResult Found{{{FVector(1.0, 2.0, 3.0), SpawnAt(Scene, 1.0)}}};
	for (const TCHAR* Key : {TEXT("place"), TEXT("actor"), TEXT("job"), TEXT("place")})
	{
		UUsgraphTask_RunEQSQuery* Settings = Errand.Settings<UUsgraphTask_RunEQSQuery>(&UUsgraph_Errands::TaskObject_Search);
		Settings->Query = NewObject<UEnvQuery>(nullptr);
		Settings->ResultKey = Key;
		Errand.Graph->RunOnePass();
		Scene.Tick(2);
		Queries->StandInAnswer(Errand.Results.size() < 3 ? Found : FEnvQueryResult());
		Scene.Tick();
	}
	check(Errand.Results == "++--" && Errand.Graph->Key_Place == Found.Items[0].Place && Errand.Graph->Key_Actor == Found.Items[0].Actor);
	check(Queries->StandInParams.FindRef(TEXT("radius")) == 800.0f && CountOf(StandIn::LogLines, "no vec3 or entity key 'job'") == 1);
	Errand.Graph->RunOnePass();
	Scene.Tick();
	Errand.Graph->StopGraph();
	check(!Queries->StandInPending.StandInCall);
}

SCENE(RunBehaviorTreeRunsOnceUnderTheGraphsBrain)
{
	FErrand Errand(Scene, EJob::Is_Tree);
	UBrainComponent* Brain = Scene.Add<UUsgraphBrainComponent>(Errand.Controller());
	UBTTask_RunUsgraph* Node = NewObject<UBTTask_RunUsgraph>(nullptr);
	Node->Graph = UGameGuard::StaticClass();
	UBehaviorTree* Tree = Errand.Settings<UUsgraphTask_RunBehaviorTree>(&UUsgraph_Errands::TaskObject_Tree)->Tree = NewObject<UBehaviorTree>(nullptr);
	Tree->StandInNode = Node;
	Tree->BlackboardAsset = NewObject<UBlackboardData>(nullptr);
	Scene.Tick();
	UGameGuard* Inner = Errand.Controller()->FindComponentByClass<UGameGuard>();
	Errand.Controller()->FindComponentByClass<UBrainComponent>()->HandleMessage({});
	check(Errand.Controller()->FindComponentByClass<UBehaviorTreeComponent>()->StandInMessages == 1);
	Brain->PauseLogic(TEXT(""));
	Scene.Tick(2);
	Brain->ResumeLogic(TEXT(""));
	EXPECT_JOURNAL(Inner, "patrol");
	Inner->LastRun.FinishExecute(false);
	Scene.Tick(2);
	check(Errand.Results == "+" && !Errand.Controller()->FindComponentByClass<UBehaviorTreeComponent>());

	Brain->StartLogic();
	check(!Inner->IsGraphRunning());
	Scene.Tick();
	Brain->StopLogic(TEXT(""));
	EXPECT_JOURNAL(Inner, "patrol, abort patrol");
}

SCENE(EachKindOfStimulusSendsItsOwnEventOnce)
{
	UUsgraph_Watchman* Guard = Scene.Add<UUsgraph_Watchman>(PawnOf(Scene.Add<UPathFollowingComponent>()));
	AAIController* Controller = Cast<AAIController>(Cast<APawn>(Guard->GetOwner())->GetController());
	UAIPerceptionComponent* Senses = Scene.Add<UAIPerceptionComponent>(Controller);
	APawn* Thief = Scene.SpawnPawn(TEXT("Thief"));
	Scene.Tick(3);
	const FVector Place(1.0, 2.0, 3.0);
	for (const bool bSensed : {true, false, false}) Senses->StandInSense(Thief, {UAISense::GetSenseID<UAISense_Sight>(), Place, 1.0f, 0.0f, bSensed});
	Senses->StandInSense(Thief, {UAISense::GetSenseID<UAISense_Damage>(), Place, 30.0f});
	Senses->StandInSense(Thief, {UAISense::GetSenseID<UAISense_Hearing>(), Place, 1.0f, 9.0f, false, true});
	const std::string Saved = StandIn::Narrow(*Guard->SaveGraphState().Text);
	for (const char* Part : {"sighting\",\"sent\":1", "sight_lost\",\"sent\":2", "damage\",\"sent\":1", "noise\",\"sent\":0"}) Scene.Expect(CountOf({Saved}, Part) == 1, Saved, __LINE__);
}
