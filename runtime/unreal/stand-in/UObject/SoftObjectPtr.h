// Stand-in: TSoftObjectPtr, which finds whatever object has its path now. A path is the object's name.
#pragma once

#include "UObject/Object.h"

template <class T>
class TSoftObjectPtr
{
public:
	TSoftObjectPtr(T* Object = nullptr) : Path(Object ? Object->GetName() : FString()) {}

	T* Get() const
	{
		for (const StandIn::FSlot& Slot : StandIn::Slots) if (IsValid(Slot.Object) && Slot.Object->GetName() == Path) return Slot.Object;
		return nullptr;
	}

private:
	FString Path;
};
