// Stand-in: UBlackboardComponent, where a missing key or a wrong type fails silently and objects are held weakly.
#pragma once

#include "AITypes.h"
#include "BehaviorTree/BehaviorTreeTypes.h"
#include "BehaviorTree/BlackboardData.h"
#include "Components/ActorComponent.h"
#include "UObject/WeakObjectPtr.h"

class UBlackboardComponent : public UActorComponent
{
	STANDIN_CLASS(UBlackboardComponent, UActorComponent, CLASS_None, BlackboardAsset)

public:
	UBlackboardData* GetBlackboardAsset() const { return BlackboardAsset; }
	bool IsCompatibleWith(const UBlackboardData* TestAsset) const { return TestAsset == BlackboardAsset; }

	FBlackboard::FKey GetKeyID(const FName& KeyName) const
	{
		for (int32 Index = 0; Index < Values.Num(); ++Index)
		{
			if (BlackboardAsset->StandInKeys[Index].Name == KeyName) return {static_cast<uint16>(Index)};
		}
		return FBlackboard::InvalidKey;
	}

	template <class T>
	bool IsKeyOfType(FBlackboard::FKey KeyID) const
	{
		return KeyID.StandInIndex < Values.Num() && BlackboardAsset->StandInKeys[KeyID.StandInIndex].Type == T::StandInType;
	}

	template <class T>
	typename T::FDataType GetValue(FBlackboard::FKey KeyID) const
	{
		const FValue Value = IsKeyOfType<T>(KeyID) ? Values[KeyID.StandInIndex] : FValue();
		if constexpr (T::StandInType == 'V') return Value.Vector;
		else if constexpr (T::StandInType == 'O') return Value.Object.Get();
		else if constexpr (T::StandInType == 'C') return static_cast<UClass*>(Value.Object.Get());
		else if constexpr (T::StandInType == 'R') return Value.Rotator;
		else if constexpr (T::StandInType == 'N') return Value.Name;
		else if constexpr (T::StandInType == 'S') return Value.String;
		else return static_cast<typename T::FDataType>(Value.Number);
	}

	template <class T>
	bool SetValue(FBlackboard::FKey KeyID, typename T::FDataType Value)
	{
		if (!IsKeyOfType<T>(KeyID)) return false;
		FValue& Held = Values[KeyID.StandInIndex];
		if constexpr (T::StandInType == 'V') Held.Vector = Value;
		else if constexpr (T::StandInType == 'O' || T::StandInType == 'C') Held.Object = Value;
		else if constexpr (T::StandInType == 'R') Held.Rotator = Value;
		else if constexpr (T::StandInType == 'N') Held.Name = Value;
		else if constexpr (T::StandInType == 'S') Held.String = Value;
		else Held.Number = Value;
		return true;
	}

	template <class T>
	typename T::FDataType GetValue(const FName& KeyName) const { return GetValue<T>(GetKeyID(KeyName)); }
	template <class T>
	bool SetValue(const FName& KeyName, typename T::FDataType Value) { return SetValue<T>(GetKeyID(KeyName), Value); }

	void StandInUse(UBlackboardData& Asset)
	{
		BlackboardAsset = &Asset;
		Values.Reset();
		Values.SetNum(Asset.StandInKeys.Num());
	}

private:
	struct FValue
	{
		double Number = 0.0;
		FVector Vector = FAISystem::InvalidLocation;
		FWeakObjectPtr Object;
		FRotator Rotator = FAISystem::InvalidRotation;
		FName Name;
		FString String;
	};

	TObjectPtr<UBlackboardData> BlackboardAsset;
	TArray<FValue> Values;
};
