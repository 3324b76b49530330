// Stand-in: TSubclassOf.
#pragma once

#include "UObject/Object.h"

template <class T>
class TSubclassOf
{
public:
	TSubclassOf(UClass* InClass = nullptr) : Class(InClass) {}

	UClass* Get() const { return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
	UClass* operator->() const { return Get(); }
	operator UClass*() const { return Get(); }

private:
	UClass* Class;
};
