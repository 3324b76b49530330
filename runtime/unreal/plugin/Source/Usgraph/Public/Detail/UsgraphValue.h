// A value of any of the language's types: a task's argument, or a key on its way to or from an engine Blackboard.
#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UObject/Object.h"
#include "UObject/WeakObjectPtr.h"

namespace UsgraphDetail
{
struct USGRAPH_API FValue
{
	enum class EType : uint8 { Float, Int, Bool, Vector, Object, Enum, Rotator, Name, String, Class };

	FValue() = default;
	explicit FValue(float Value) : Type(EType::Float), Number(Value) {}
	explicit FValue(int32 Value) : Type(EType::Int), Number(Value) {}
	explicit FValue(bool bValue) : Type(EType::Bool), Number(bValue ? 1.0 : 0.0) {}
	explicit FValue(uint8 Variant) : Type(EType::Enum), Number(Variant) {}
	explicit FValue(const FVector& Value) : Type(EType::Vector), Vector(Value) {}
	explicit FValue(const UObject* Value) : Type(EType::Object), Object(Value) {}
	explicit FValue(const FRotator& Value) : Type(EType::Rotator), Vector(Value.Pitch, Value.Yaw, Value.Roll) {}
	explicit FValue(FName Value) : Type(EType::Name), Name(Value) {}
	explicit FValue(const FGameplayTag& Value) : FValue(Value.GetTagName()) {}
	explicit FValue(const FString& Value) : Type(EType::String), String(Value) {}
	template <class ObjectType>
	explicit FValue(const TSubclassOf<ObjectType>& Value) : Type(EType::Class), Object(Value.Get()) {}

	FRotator AsRotator() const { return FRotator(Vector.X, Vector.Y, Vector.Z); }
	UClass* AsClass() const { return Type == EType::Class ? static_cast<UClass*>(Object.Get()) : nullptr; }

	/** Compares bits, so that a NaN is the same as itself. */
	bool IsSame(const FValue& Other) const;

	/** As the Blackboard editor names it. */
	static const TCHAR* TypeName(EType Of);

	EType Type = EType::Float;
	double Number = 0.0;
	FVector Vector = FVector(0.0, 0.0, 0.0);
	FWeakObjectPtr Object;
	FName Name;
	FString String;
};

/** The tag of this name, or none, with a warning, if the project has no such tag. */
USGRAPH_API FGameplayTag TagNamed(FName Name);

/** Loads the class at this path, or gives none, with a warning. */
USGRAPH_API UClass* ClassAt(const FString& Path);

/** One argument of a task, under its parameter's name in the graph. */
struct FArgument
{
	const TCHAR* Name = nullptr;
	FValue Value;
};
} // namespace UsgraphDetail
