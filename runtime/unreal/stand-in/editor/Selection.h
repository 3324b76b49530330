// Stand-in: what is selected. A destroyed actor drops out.
#pragma once

#include "Templates/Casts.h"
#include "UObject/WeakObjectPtr.h"

struct USelection
{
	template <class T>
	int32 GetSelectedObjects(TArray<T*>& OutSelectedObjects)
	{
		OutSelectedObjects.Reset();
		for (const FWeakObjectPtr& Object : StandInSelected) if (T* Found = Cast<T>(Object.Get())) OutSelectedObjects.Add(Found);
		return OutSelectedObjects.Num();
	}

	TArray<FWeakObjectPtr> StandInSelected;
};
