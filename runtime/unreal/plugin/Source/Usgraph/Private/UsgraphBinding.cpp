#include "Detail/UsgraphBinding.h"

#include "AITypes.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Bool.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Class.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Enum.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Float.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Int.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Name.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Object.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Rotator.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_String.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Vector.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "BehaviorTree/BlackboardData.h"
#include "UsgraphComponent.h"
#include "UsgraphLog.h"

namespace UsgraphDetail
{
static bool KeyHasType(const UBlackboardComponent& Board, FBlackboard::FKey Id, FValue::EType Type)
{
	switch (Type)
	{
	case FValue::EType::Float: return Board.IsKeyOfType<UBlackboardKeyType_Float>(Id);
	case FValue::EType::Int: return Board.IsKeyOfType<UBlackboardKeyType_Int>(Id);
	case FValue::EType::Bool: return Board.IsKeyOfType<UBlackboardKeyType_Bool>(Id);
	case FValue::EType::Vector: return Board.IsKeyOfType<UBlackboardKeyType_Vector>(Id);
	case FValue::EType::Object: return Board.IsKeyOfType<UBlackboardKeyType_Object>(Id);
	case FValue::EType::Rotator: return Board.IsKeyOfType<UBlackboardKeyType_Rotator>(Id);
	case FValue::EType::Name: return Board.IsKeyOfType<UBlackboardKeyType_Name>(Id);
	case FValue::EType::String: return Board.IsKeyOfType<UBlackboardKeyType_String>(Id);
	case FValue::EType::Class: return Board.IsKeyOfType<UBlackboardKeyType_Class>(Id);
	default: return Board.IsKeyOfType<UBlackboardKeyType_Enum>(Id);
	}
}

static FValue ReadKey(const UBlackboardComponent& Board, FBlackboard::FKey Id, FValue::EType Type)
{
	switch (Type)
	{
	case FValue::EType::Float: return FValue(Board.GetValue<UBlackboardKeyType_Float>(Id));
	case FValue::EType::Int: return FValue(Board.GetValue<UBlackboardKeyType_Int>(Id));
	case FValue::EType::Bool: return FValue(Board.GetValue<UBlackboardKeyType_Bool>(Id));
	case FValue::EType::Object: return FValue(Board.GetValue<UBlackboardKeyType_Object>(Id));
	case FValue::EType::Enum: return FValue(Board.GetValue<UBlackboardKeyType_Enum>(Id));
	case FValue::EType::Name: return FValue(Board.GetValue<UBlackboardKeyType_Name>(Id));
	case FValue::EType::String: return FValue(Board.GetValue<UBlackboardKeyType_String>(Id));
	case FValue::EType::Class: return FValue(TSubclassOf<UObject>(Board.GetValue<UBlackboardKeyType_Class>(Id)));
	case FValue::EType::Rotator:
	{
		const FRotator Rotation = Board.GetValue<UBlackboardKeyType_Rotator>(Id);
		return FValue(FAISystem::IsValidRotation(Rotation) ? Rotation : FRotator(0.0, 0.0, 0.0));
	}
	default:
		const FVector Location = Board.GetValue<UBlackboardKeyType_Vector>(Id);
		return FValue(FAISystem::IsValidLocation(Location) ? Location : FVector(0.0, 0.0, 0.0));
	}
}

static void WriteKey(UBlackboardComponent& Board, FBlackboard::FKey Id, const FValue& Value)
{
	switch (Value.Type)
	{
	case FValue::EType::Float: Board.SetValue<UBlackboardKeyType_Float>(Id, static_cast<float>(Value.Number)); break;
	case FValue::EType::Int: Board.SetValue<UBlackboardKeyType_Int>(Id, static_cast<int32>(Value.Number)); break;
	case FValue::EType::Bool: Board.SetValue<UBlackboardKeyType_Bool>(Id, Value.Number > 0.0); break;
	case FValue::EType::Vector: Board.SetValue<UBlackboardKeyType_Vector>(Id, Value.Vector); break;
	case FValue::EType::Object: Board.SetValue<UBlackboardKeyType_Object>(Id, Value.Object.Get()); break;
	case FValue::EType::Rotator: Board.SetValue<UBlackboardKeyType_Rotator>(Id, Value.AsRotator()); break;
	case FValue::EType::Name: Board.SetValue<UBlackboardKeyType_Name>(Id, Value.Name); break;
	case FValue::EType::String: Board.SetValue<UBlackboardKeyType_String>(Id, Value.String); break;
	case FValue::EType::Class: Board.SetValue<UBlackboardKeyType_Class>(Id, Value.AsClass()); break;
	default: Board.SetValue<UBlackboardKeyType_Enum>(Id, static_cast<uint8>(Value.Number)); break;
	}
}

void FBinding::Begin(const UUsgraphComponent& InGraph, UBlackboardComponent& InBlackboard)
{
	// Running another Behavior Tree can change the asset, and with it every key's id.
	if (Blackboard.Get() != &InBlackboard || Asset.Get() != InBlackboard.GetBlackboardAsset())
	{
		Blackboard = &InBlackboard;
		Asset = InBlackboard.GetBlackboardAsset();
		Links.Reset();
	}
	Graph = &InGraph;
	NextLink = 0;
}

FBlackboard::FKey FBinding::Resolve(FKeyName Name, FValue::EType Type) const
{
	const FName Own(Name.Own);
	const FName Joined(Name.Joined ? Name.Joined : Name.Own);
	if (Graph->UnboundKeys.Contains(Own) || Graph->UnboundKeys.Contains(Joined))
	{
		return FBlackboard::InvalidKey;
	}
	const FBlackboard::FKey Id = Blackboard->GetKeyID(Blackboard->GetKeyID(Own) != FBlackboard::InvalidKey ? Own : Joined);
	if (Id != FBlackboard::InvalidKey && KeyHasType(*Blackboard, Id, Type))
	{
		return Id;
	}
	UsgraphWarnOnce(*Graph, FString::Printf(
		TEXT("the key '%s' is not bound, because %s %s. Give it a key of type %s, or list the name in Unbound Keys."),
		Name.Own,
		*GetNameSafe(Asset.Get()),
		Id == FBlackboard::InvalidKey ? TEXT("has no such key") : TEXT("has it with another type"),
		FValue::TypeName(Type)));
	return FBlackboard::InvalidKey;
}

FBinding::FLink* FBinding::PushOrPull(FKeyName Name, const FValue& Value)
{
	// An observer of an earlier key may have destroyed the Blackboard.
	UBlackboardComponent* Board = Blackboard.Get();
	if (!Board)
	{
		return nullptr;
	}
	if (NextLink == Links.Num())
	{
		Links.AddDefaulted_GetRef().Id = Resolve(Name, Value.Type);
	}
	FLink& Link = Links[NextLink++];
	if (Link.Id == FBlackboard::InvalidKey)
	{
		return nullptr;
	}
	const FValue InEngine = ReadKey(*Board, Link.Id, Value.Type);
	if (!InEngine.IsSame(Link.InEngine))
	{
		Link.InEngine = InEngine;
		return &Link;
	}
	if (!Value.IsSame(Link.InGraph))
	{
		WriteKey(*Board, Link.Id, Value);
		Link.InGraph = Value;
		Link.InEngine = ReadKey(*Board, Link.Id, Value.Type);
	}
	return nullptr;
}
} // namespace UsgraphDetail
