// Stand-in: NewObject, GetDefault and CollectGarbage.
#pragma once

#include "UObject/Object.h"

template <class T>
T* NewObject(UObject* Outer, const UClass* Class = T::StaticClass(), FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags, UObject* Template = nullptr)
{
	check(Class && Class->IsChildOf(T::StaticClass()) && !Class->HasAnyClassFlags(CLASS_Abstract));
	UObject* Object = Class->StandInConstruct();
	std::size_t Index = 0;
	while (Index < StandIn::Slots.size() && StandIn::Slots[Index].Object) ++Index;
	if (Index == StandIn::Slots.size()) StandIn::Slots.push_back({nullptr, 1});
	StandIn::Slots[Index].Object = Object;
	Object->StandInIndex = static_cast<int32>(Index);
	Object->StandInOwnClass = const_cast<UClass*>(Class);
	Object->StandInOuter = Outer;
	Object->StandInName = Name.IsNone() ? Class->GetName() : Name.ToString();
	check(!Template || Template->GetClass() == Class);
	if (Template) Object->StandInCopy(*Template);
	return static_cast<T*>(Object);
}

template <class T>
const T* GetDefault(UClass* Class)
{
	check(Class && Class->IsChildOf(T::StaticClass()));
	return static_cast<const T*>(Class->StandInDefault);
}

namespace StandIn { inline UObject* Root = nullptr; }

#define GARBAGE_COLLECTION_KEEPFLAGS RF_NoFlags
inline void CollectGarbage(EObjectFlags KeepFlags) { StandIn::CollectGarbage(StandIn::Root); }
