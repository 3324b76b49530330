// Stand-in: FSoftClassPath, which finds the classes that the program has used.
#pragma once

#include "UObject/Object.h"

struct FSoftClassPath
{
	FSoftClassPath(const FString& PathString) : Path(PathString) {}

	template <class T>
	UClass* TryLoadClass() const
	{
		for (UClass* Class : StandIn::Classes) if (Class->GetPathName() == Path && Class->IsChildOf(T::StaticClass())) return Class;
		return nullptr;
	}

private:
	FString Path;
};
