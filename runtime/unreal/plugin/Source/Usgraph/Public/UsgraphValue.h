// A value of any of the language's types: a task's argument, or a key on its way to or from an engine Blackboard.
#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"
#include "UObject/WeakObjectPtr.h"

struct USGRAPH_API FUsgraphValue
{
	enum class EType : uint8 { Float, Int, Bool, Vector, Object, Enum };

	FUsgraphValue() = default;
	explicit FUsgraphValue(float Value) : Type(EType::Float), Number(Value) {}
	explicit FUsgraphValue(int32 Value) : Type(EType::Int), Number(Value) {}
	explicit FUsgraphValue(bool bValue) : Type(EType::Bool), Number(bValue ? 1.0 : 0.0) {}
	explicit FUsgraphValue(uint8 Variant) : Type(EType::Enum), Number(Variant) {}
	explicit FUsgraphValue(const FVector& Value) : Type(EType::Vector), Vector(Value) {}
	explicit FUsgraphValue(const UObject* Value) : Type(EType::Object), Object(Value) {}

	/** Compares bits, so that a NaN is the same as itself. */
	bool IsSame(const FUsgraphValue& Other) const;

	/** As the Blackboard editor names it. */
	static const TCHAR* TypeName(EType Of);

	EType Type = EType::Float;
	double Number = 0.0;
	FVector Vector = FVector(0.0, 0.0, 0.0);
	FWeakObjectPtr Object;
};

/** One argument of a task, under its parameter's name in the graph. */
struct FUsgraphArgument
{
	const TCHAR* Name = nullptr;
	FUsgraphValue Value;
};
