// Keeps a graph's keys and an engine Blackboard in step.
#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"
#include "CoreMinimal.h"
#include "Templates/Casts.h"
#include "UObject/ObjectPtr.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "Detail/UsgraphValue.h"

class UBlackboardComponent;
class UUsgraphComponent;

namespace UsgraphDetail
{
/** A key's name, and that name without its underscores unless it would be the same as any key's. */
struct FKeyName
{
	const TCHAR* Own = nullptr;
	const TCHAR* Joined = nullptr;
};

/**
 * Whichever side has changed since the last exchange is copied to the other, and the engine's side wins if both
 * have. So at first a key keeps its default unless the engine's is set.
 */
class USGRAPH_API FBinding
{
public:
	/** Starts an exchange, after which every key follows in the same order as last time. */
	void Begin(const UUsgraphComponent& InGraph, UBlackboardComponent& InBlackboard);

	void Key(FKeyName Name, float& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = static_cast<float>(From.Number); }); }
	void Key(FKeyName Name, int32& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = static_cast<int32>(From.Number); }); }
	void Key(FKeyName Name, bool& bValue) { Exchange(Name, bValue, [&](const FValue& From) { bValue = From.Number > 0.0; }); }
	void Key(FKeyName Name, FVector& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = From.Vector; }); }
	void Key(FKeyName Name, FRotator& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = From.AsRotator(); }); }
	void Key(FKeyName Name, FName& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = From.Name; }); }
	void Key(FKeyName Name, FString& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = From.String; }); }

	/** A Blackboard has no type for tags, so it holds the tag's name. */
	void Key(FKeyName Name, FGameplayTag& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = TagNamed(From.Name); }); }

	template <class ObjectType>
	void Key(FKeyName Name, TSubclassOf<ObjectType>& Value) { Exchange(Name, Value, [&](const FValue& From) { Value = TSubclassOf<ObjectType>(From.AsClass()).Get(); }); }

	/** An object of another class reads as none. */
	template <class ObjectType>
	void Key(FKeyName Name, TObjectPtr<ObjectType>& Value)
	{
		ObjectType* Object = Value.Get();
		Exchange(Name, Object, [&](const FValue& From) { Value = Object = Cast<ObjectType>(From.Object.Get()); });
	}

	/** A number past the last variant is ignored. */
	template <class EnumType>
	void Key(FKeyName Name, EnumType& Value, int32 Variants)
	{
		uint8 Variant = static_cast<uint8>(Value);
		Exchange(Name, Variant, [&](const FValue& From)
		{
			Variant = From.Number < Variants ? static_cast<uint8>(From.Number) : Variant;
			Value = static_cast<EnumType>(Variant);
		});
	}

private:
	struct FLink
	{
		FBlackboard::FKey Id = FBlackboard::InvalidKey;
		FValue InEngine;
		FValue InGraph;
	};

	template <class ValueType, class TakeType>
	void Exchange(FKeyName Name, const ValueType& Value, TakeType Take)
	{
		if (FLink* Link = PushOrPull(Name, FValue(Value)))
		{
			Take(Link->InEngine);
			Link->InGraph = FValue(Value);
		}
	}

	/** Gives the next key's link if the graph must take the engine's value. */
	FLink* PushOrPull(FKeyName Name, const FValue& Value);
	FBlackboard::FKey Resolve(FKeyName Name, FValue::EType Type) const;

	TArray<FLink> Links;
	int32 NextLink = 0;
	const UUsgraphComponent* Graph = nullptr;
	TWeakObjectPtr<UBlackboardComponent> Blackboard;
	FWeakObjectPtr Asset;
};
} // namespace UsgraphDetail
