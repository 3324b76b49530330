// Binding to an engine Blackboard.
#include "BehaviorTree/Blackboard/BlackboardKeyType_Bool.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Enum.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Float.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Int.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Object.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Vector.h"
#include "Scene.h"
#include "Usgraph_Scout.h"

SCENE(KeysGoBothWays)
{
	UBlackboardData* Asset = NewObject<UBlackboardData>(nullptr);
	Asset->StandInAdd<UBlackboardKeyType_Float>(TEXT("Danger"));
	Asset->StandInAdd<UBlackboardKeyType_Float>(TEXT("Health"));
	Asset->StandInAdd<UBlackboardKeyType_Object>(TEXT("Enemy"));
	Asset->StandInAdd<UBlackboardKeyType_Vector>(TEXT("Post"));
	Asset->StandInAdd<UBlackboardKeyType_Int>(TEXT("Laps"));
	Asset->StandInAdd<UBlackboardKeyType_Bool>(TEXT("Busy"));
	Asset->StandInAdd<UBlackboardKeyType_Enum>(TEXT("Mood"));
	UGameGuard* Guard = Scene.Add();
	Guard->BlackboardAsset = Asset;
	const auto Board = [&] { return Cast<AAIController>(Guard->GetOwner())->GetBlackboardComponent(); };
	bool bBusyInTask = false;
	Guard->Hook = [&](const std::string&) { bBusyInTask = Board()->GetValue<UBlackboardKeyType_Bool>(TEXT("Busy")); };
	Scene.Tick();
	check(bBusyInTask && Board()->GetValue<UBlackboardKeyType_Float>(TEXT("Health")) == 1.0f);
	check(Guard->Key_Post == FVector(0.0, 0.0, 0.0));

	APawn* Enemy = Scene.SpawnPawn();
	Board()->SetValue<UBlackboardKeyType_Float>(TEXT("Danger"), 1.0f);
	Board()->SetValue<UBlackboardKeyType_Object>(TEXT("Enemy"), Enemy);
	Board()->SetValue<UBlackboardKeyType_Vector>(TEXT("Post"), FVector(1.0, 2.0, 3.0));
	Board()->SetValue<UBlackboardKeyType_Enum>(TEXT("Mood"), 1);
	Guard->Key_Laps = 9;
	Scene.Tick();
	EXPECT_JOURNAL(Guard, "patrol, abort patrol, flee");
	check(Guard->Key_Enemy == Enemy && Guard->Key_Post == FVector(1.0, 2.0, 3.0));
	check(Board()->GetValue<UBlackboardKeyType_Int>(TEXT("Laps")) == 9 && !bBusyInTask);

	// What the graph's key cannot hold stays in the engine's.
	AActor* NoPawn = Scene.World->SpawnActor<AActor>();
	Board()->SetValue<UBlackboardKeyType_Object>(TEXT("Enemy"), NoPawn);
	Board()->SetValue<UBlackboardKeyType_Enum>(TEXT("Mood"), 200);
	Scene.Tick(2);
	check(!Guard->Key_Enemy && Board()->GetValue<UBlackboardKeyType_Object>(TEXT("Enemy")) == NoPawn);
	check(Guard->Key_Mood == EUsgraph_Guard_Enum_Mood::Is_Angry && StandIn::LogLines.empty());
}

SCENE(MissingAndMistypedKeysAreLoggedOnce)
{
	UBlackboardData* Asset = NewObject<UBlackboardData>(nullptr);
	Asset->StandInAdd<UBlackboardKeyType_Int>(TEXT("Danger"));
	for (int32 Agent = 0; Agent < 2; ++Agent)
	{
		UGameGuard* Guard = Scene.Add();
		Guard->BlackboardAsset = Asset;
		Guard->UnboundKeys = {TEXT("enemy"), TEXT("post"), TEXT("laps"), TEXT("busy"), TEXT("mood")};
	}
	Scene.Tick(3);
	check(StandIn::LogLines.size() == 2);
	check(CountOf(StandIn::LogLines, "'danger' is not bound, because BlackboardData has it with another type") == 1);
	check(CountOf(StandIn::LogLines, "'health' is not bound, because BlackboardData has no such key") == 1);
}

SCENE(BindingFollowsAChangeOfAsset)
{
	UGameGuard* Guard = Scene.Add();
	Guard->bBindBlackboard = true;
	Scene.Tick(2);
	check(CountOf(StandIn::LogLines, "the controller has no Blackboard") == 1);
	for (int32 Padding = 0; Padding < 2; ++Padding)
	{
		UBlackboardData* Asset = NewObject<UBlackboardData>(nullptr);
		if (Padding) Asset->StandInAdd<UBlackboardKeyType_Float>(TEXT("Other"));
		Asset->StandInAdd<UBlackboardKeyType_Float>(TEXT("Health"));
		UBlackboardComponent* Board = nullptr;
		Cast<AAIController>(Guard->GetOwner())->UseBlackboard(Asset, Board);
		Scene.Tick();
		check(Board->GetValue<UBlackboardKeyType_Float>(TEXT("Health")) == 1.0f);
	}
}

SCENE(AKeyBindsToItsNameWithoutUnderscoresUnlessThatIsAnothers)
{
	UBlackboardData* Asset = NewObject<UBlackboardData>(nullptr);
	Asset->StandInAdd<UBlackboardKeyType_Object>(TEXT("TargetActor"));
	Asset->StandInAdd<UBlackboardKeyType_Int>(TEXT("LineUp"));
	UUsgraph_Scout* Scout = Scene.Add<UUsgraph_Scout>();
	UBlackboardComponent* Board = nullptr;
	Cast<AAIController>(Scout->GetOwner())->UseBlackboard(Asset, Board);
	Scout->bBindBlackboard = true;
	Board->SetValue<UBlackboardKeyType_Object>(TEXT("TargetActor"), PawnOf(Scout));
	Board->SetValue<UBlackboardKeyType_Int>(TEXT("LineUp"), 4);
	Scene.Tick();
	check(Scout->Key_Target_Actor == PawnOf(Scout) && Scout->Key_Lineup == 4 && Scout->Key_Line_Up == 0);
}
