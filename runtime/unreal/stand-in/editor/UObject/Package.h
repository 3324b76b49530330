// Stand-in: packages, and finding an asset by its path.
#pragma once

#include "Templates/Casts.h"
#include "UObject/UObjectGlobals.h"

class UPackage : public UObject
{
	STANDIN_CLASS(UPackage, UObject, CLASS_None)
};

inline UPackage* CreatePackage(const TCHAR* PackageName) { return NewObject<UPackage>(nullptr, UPackage::StaticClass(), PackageName); }

template <class T>
T* FindObject(UObject* Outer, const TCHAR* Name)
{
	for (const StandIn::FSlot& Slot : StandIn::Slots)
	{
		if (Slot.Object && GetNameSafe(Slot.Object->GetOuter()) + TEXT(".") + Slot.Object->GetName() == Name) return Cast<T>(Slot.Object);
	}
	return nullptr;
}
