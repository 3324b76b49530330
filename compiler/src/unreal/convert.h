// Values on their way between a graph and the engine.
#ifndef USGRAPH_DETAIL_UNREAL_HPP
#define USGRAPH_DETAIL_UNREAL_HPP

#include "CoreMinimal.h"
#include "Detail/UsgraphLive.h"
#include "Detail/UsgraphValue.h"
#include "Templates/Casts.h"
#include "UObject/Object.h"
#include "UObject/ObjectPtr.h"
#include "UObject/UObjectGlobals.h"
#include "UObject/WeakObjectPtr.h"
#include "UsgraphSave.h"
#include "../types.hpp"
#include "unreal_names.hpp"

namespace UsgraphDetail
{
// An entity is the bits of a weak pointer, so a brain keeps no object alive and never takes a new one for an old.
static_assert(sizeof(FWeakObjectPtr) == sizeof(uint64), "usgraph needs an FWeakObjectPtr of 8 bytes.");

inline usgraph::Entity ToEntity(const UObject* Object)
{
	if (!IsValid(Object))
	{
		return usgraph::Entity();
	}
	const FWeakObjectPtr Weak(Object);
	uint64 Bits = 0;
	FMemory::Memcpy(&Bits, &Weak, sizeof(Bits));
#if USGRAPH_LIVE_GRAPHS
	FLive::Get().Meet(Bits, *Object);
#endif
	return usgraph::Entity(Bits);
}

inline UObject* ToObject(usgraph::Entity Entity)
{
	const uint64 Bits = Entity.id();
	FWeakObjectPtr Weak;
	FMemory::Memcpy(&Weak, &Bits, sizeof(Bits));
	return Entity ? Weak.Get() : nullptr;
}

/** Saves each entity as its place in the save's Objects, and the text of each name in its Names. */
struct FSavedEntities
{
	using sees_names = void;

	void see(usgraph::Name Name)
	{
		if (Name)
		{
			Save.Names.AddUnique(FNames::Get().ToString(Name));
		}
	}

	usgraph::Entity operator()(usgraph::Entity Entity)
	{
		const int32 Place = Seen.AddUnique(Entity.id());
		if (Place == Save.Objects.Num())
		{
			Save.Objects.Add(TSoftObjectPtr<UObject>(ToObject(Entity)));
		}
		return usgraph::Entity(static_cast<uint64>(Place));
	}

	FUsgraphSave& Save;
	TArray<uint64> Seen;
};

struct FLoadedEntities
{
	usgraph::Entity operator()(usgraph::Entity Place) const
	{
		return ToEntity(Place.id() < static_cast<uint64>(Save.Objects.Num()) ? Save.Objects[static_cast<int32>(Place.id())].Get() : nullptr);
	}

	const FUsgraphSave& Save;
};

/** Numbers and bools are the same on both sides, and enums have their variants in the same order. */
template <class ToType, class FromType>
void Copy(ToType& Out, const FromType& From)
{
	Out = static_cast<ToType>(From);
}

inline void Copy(usgraph::Vec3& Out, const FVector& From)
{
	Out = usgraph::Vec3{static_cast<float>(From.X), static_cast<float>(From.Y), static_cast<float>(From.Z)};
}

inline void Copy(FVector& Out, const usgraph::Vec3& From)
{
	Out = FVector(From.x, From.y, From.z);
}

inline void Copy(usgraph::Rotator& Out, const FRotator& From)
{
	Out = usgraph::Rotator{static_cast<float>(From.Pitch), static_cast<float>(From.Yaw), static_cast<float>(From.Roll)};
}

inline void Copy(FRotator& Out, const usgraph::Rotator& From)
{
	Out = FRotator(From.pitch, From.yaw, From.roll);
}

template <class ObjectType>
void Copy(usgraph::Entity& Out, const TObjectPtr<ObjectType>& From)
{
	Out = ToEntity(From.Get());
}

template <class ObjectType>
void Copy(usgraph::Entity& Out, ObjectType* const& From)
{
	Out = ToEntity(From);
}

/** An object of another class becomes none. */
template <class ObjectType>
void Copy(ObjectType*& Out, const usgraph::Entity& From)
{
	Out = Cast<ObjectType>(ToObject(From));
}

template <class ObjectType>
void Copy(TObjectPtr<ObjectType>& Out, const usgraph::Entity& From)
{
	Out = Cast<ObjectType>(ToObject(From));
}

template <class ToType, class FromType>
std::decay_t<ToType> To(const FromType& From)
{
	std::decay_t<ToType> Out{};
	Copy(Out, From);
	return Out;
}

/** Whether the value has the key's type. */
inline bool Assign(FVector& Key, const FValue& Value)
{
	Key = Value.Type == FValue::EType::Vector ? Value.Vector : Key;
	return Value.Type == FValue::EType::Vector;
}

template <class ObjectType>
bool Assign(TObjectPtr<ObjectType>& Key, const FValue& Value)
{
	Key = Value.Type == FValue::EType::Object ? Cast<ObjectType>(Value.Object.Get()) : Key.Get();
	return Value.Type == FValue::EType::Object;
}

/** Leaves alone a key that the graph did not change, whose vector would otherwise lose its double precision. */
template <class PropertyType, class KeyType>
void CopyIfChanged(PropertyType& Property, const KeyType& Key, KeyType& AsLoaded)
{
	if (FMemory::Memcmp(&Key, &AsLoaded, sizeof(KeyType)) != 0)
	{
		Copy(Property, Key);
		AsLoaded = Key;
	}
}

/** A crowd ticks plain brains. In an editor build, those are inside the ones that follow edits. */
template <class BrainType, class OwnType>
BrainType& BrainAs(OwnType& Own)
{
	if constexpr (std::is_same_v<BrainType, OwnType>)
	{
		return Own;
	}
	else
	{
		return *Own.Unedited();
	}
}

#if !UE_BUILD_SHIPPING
/** As in `> shift.flee 0.992 | gas 0.80 -> 0.99`, where `>` marks the pick. */
inline FString Describe(const usgraph::Score& Score)
{
	FString Line = FString::Printf(
		TEXT("%s %s.%s"), Score.picked ? TEXT(">") : TEXT(" "), UTF8_TO_TCHAR(Score.choice), UTF8_TO_TCHAR(Score.evaluator));
	if (Score.target)
	{
		Line += FString::Printf(TEXT(" [%s]"), *GetNameSafe(ToObject(Score.target)));
	}
	Line += Score.score > 0.0f ? FString::Printf(TEXT(" %.3f"), Score.score) : FString(TEXT(" not eligible"));
	for (std::size_t Index = 0; Index < Score.pair_count; ++Index)
	{
		const usgraph::Pair& Pair = Score.pairs[Index];
		Line += FString::Printf(TEXT(" | %s %.2f -> %.2f"), UTF8_TO_TCHAR(Pair.name), Pair.input, Pair.value);
	}
	return Line;
}
#endif
} // namespace UsgraphDetail

#endif
