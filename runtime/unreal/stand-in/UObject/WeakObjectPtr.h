// Stand-in: FWeakObjectPtr, an index and a serial number.
#pragma once

#include "UObject/Object.h"

struct FWeakObjectPtr
{
	FWeakObjectPtr() = default;
	FWeakObjectPtr(const UObject* Object)
		: ObjectIndex(Object ? Object->StandInIndex : 0)
		, ObjectSerialNumber(Object ? StandIn::SlotAt(ObjectIndex).Serial : 0)
	{
	}

	UObject* Get() const
	{
		if (ObjectSerialNumber == 0) return nullptr;
		const StandIn::FSlot Slot = StandIn::SlotAt(ObjectIndex);
		return Slot.Serial == ObjectSerialNumber && ::IsValid(Slot.Object) ? Slot.Object : nullptr;
	}

private:
	int32 ObjectIndex = 0;
	int32 ObjectSerialNumber = 0;
};
