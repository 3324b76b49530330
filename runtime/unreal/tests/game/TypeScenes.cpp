// Names, strings, tags, classes and rotators.
#include "BehaviorTree/Blackboard/BlackboardKeyType_Class.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Name.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Rotator.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_String.h"
#include "GameCry.h"
#include "Scene.h"
#include "usgraph/detail/unreal_names.hpp"

static UGameHerald* AddHerald(FScene& Scene)
{
	StandIn::Tags = {TEXT("State.Idle"), TEXT("State.Alert")};
	UGameHerald* Herald = Scene.Add<UGameHerald>();
	Herald->TaskClass_Cry = UGameCry::StaticClass();
	return Herald;
}

static bool IsSpelt(const FString& Text, const TCHAR* Wanted) { return FCString::Strcmp(*Text, Wanted) == 0; }

SCENE(TheEnginesTypesPassThroughKeysRecordsAndArguments)
{
	UGameHerald* Herald = AddHerald(Scene);
	FUsgraph_Herald_Record_Folk& Friend = Herald->Folk.AddDefaulted_GetRef();
	Friend.Id = PawnOf(Herald);
	Friend.Field_Side = TEXT("CALM");
	Friend.Field_Kind = APawn::StaticClass();
	Friend.Field_Gaze = FRotator(1.0, 2.0, 3.0);
	Scene.Tick();
	check(IsSpelt(UGameCry::Line, TEXT("Gr\u00FC\u00DF dich, \"Fremder\"?\?!")) && UGameCry::Mood == FName(TEXT("calm")));
	check(UGameCry::State.GetTagName() == FName(TEXT("State.Idle")) && UGameCry::Mount == APawn::StaticClass());
	check(UGameCry::Gaze == Friend.Field_Gaze && Herald->Key_Gaze == Friend.Field_Gaze);

	// The key takes only pawns.
	Friend.Field_Kind = AActor::StaticClass();
	Scene.Tick();
	check(!Herald->Key_Mount.Get() && StandIn::LogLines.empty());

	Herald->Key_Mood = TEXT("Lost");
	Scene.Tick(2);
	check(UGameCry::Line.IsEmpty() && UGameCry::Mood.IsNone() && !UGameCry::State.IsValid() && !UGameCry::Mount);
	check(CountOf(StandIn::LogLines, "no gameplay tag 'State.Unknown'") == 1 && CountOf(StandIn::LogLines, "no class 'wolf'") == 1);
}

SCENE(TheEnginesTypesBindToABlackboard)
{
	UBlackboardData* Asset = NewObject<UBlackboardData>(nullptr);
	Asset->StandInAdd<UBlackboardKeyType_Name>(TEXT("Mood"));
	Asset->StandInAdd<UBlackboardKeyType_String>(TEXT("Line"));
	Asset->StandInAdd<UBlackboardKeyType_Name>(TEXT("State"));
	Asset->StandInAdd<UBlackboardKeyType_Class>(TEXT("Mount"));
	Asset->StandInAdd<UBlackboardKeyType_Rotator>(TEXT("Gaze"));
	UGameHerald* Herald = AddHerald(Scene);
	Herald->BlackboardAsset = Asset;
	Scene.Tick();
	UBlackboardComponent* Board = Cast<AAIController>(Herald->GetOwner())->GetBlackboardComponent();
	check(Board->GetValue<UBlackboardKeyType_String>(TEXT("Line")) == Herald->Key_Line && Herald->Key_Gaze.Yaw == 90.0);

	Board->SetValue<UBlackboardKeyType_Name>(TEXT("Mood"), TEXT("Angry"));
	Board->SetValue<UBlackboardKeyType_String>(TEXT("Line"), TEXT("Out!"));
	Board->SetValue<UBlackboardKeyType_Rotator>(TEXT("Gaze"), FRotator(10.0, 20.0, 30.0));
	Scene.Tick();
	check(IsSpelt(Board->GetValue<UBlackboardKeyType_Name>(TEXT("Mood")).ToString(), TEXT("Furious At Everyone")));
	check(Board->GetValue<UBlackboardKeyType_Name>(TEXT("State")) == FName(TEXT("State.Alert")));
	check(Board->GetValue<UBlackboardKeyType_Class>(TEXT("Mount")) == APawn::StaticClass());
	check(Board->GetValue<UBlackboardKeyType_Rotator>(TEXT("Gaze")) == FRotator(-10.0, -20.0, -30.0));
	check(Herald->Key_Line == FString(TEXT("Out!")) && StandIn::LogLines.empty());
}

SCENE(ASaveBringsItsTextsToAnotherProcess)
{
	const UsgraphDetail::FNames Before = UsgraphDetail::FNames::Get();
	FString Speech;
	for (int32 Count = 0; Count < NAME_SIZE; ++Count) Speech += TEXT("Ha");
	UGameHerald* Old = AddHerald(Scene);
	Old->Send_News(Speech, nullptr, FRotator(0.0, 0.0, 0.0), FGameplayTag());
	Old->Send_News(TEXT("The King Is Dead"), APawn::StaticClass(), FRotator(0.0, 5.0, 0.0), FGameplayTag::RequestGameplayTag(TEXT("State.Alert")));
	Scene.Tick();
	// Now only the sequence's argument holds the one text, and only a waiting event the other.
	Old->Key_Line = TEXT("Something Else Again");
	FUsgraphSave Save = Old->SaveGraphState();
	Old->SetGraphPaused(true);

	UsgraphDetail::FNames::Get() = UsgraphDetail::FNames();
	UGameHerald* New = AddHerald(Scene);
	check(New->LoadGraphState(Save) && IsSpelt(New->Key_Line, TEXT("Something Else Again")));
	check(New->Key_Mount.Get() == APawn::StaticClass() && New->Key_State.GetTagName() == FName(TEXT("State.Alert")));
	Scene.Tick(2);
	check(IsSpelt(UGameCry::Line, TEXT("The King Is Dead")) && UGameCry::Gaze.Yaw == 5.0);
	Scene.Tick(3);
	check(UGameCry::Line == Speech && UGameCry::Mood.ToString().StartsWith(TEXT("#")));

	// A Rust game's save has no texts, and a name is still the same name.
	UsgraphDetail::FNames::Get() = UsgraphDetail::FNames();
	Save.Names.Reset();
	check(New->LoadGraphState(Save) && New->Key_Line.StartsWith(TEXT("#")));
	check(UsgraphDetail::FNames::Get().Learn(New->Key_Line) == usgraph::Name("something else again"));
	UsgraphDetail::FNames::Get() = Before;
}
