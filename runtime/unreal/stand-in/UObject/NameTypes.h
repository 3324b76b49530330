// Stand-in: FName, which ignores case.
#pragma once

#include "Containers/UnrealString.h"

class FName
{
public:
	FName() = default;
	FName(const TCHAR* Name) : Text(Name) {}
	FName(const char* Name) : Text(StandIn::Widen(Name).c_str()) {}

	bool operator==(const FName& Other) const { return Text == Other.Text; }
	bool IsNone() const { return *this == FName(); }
	FString ToString() const { return Text; }

private:
	FString Text = TEXT("None");
};

inline const FName NAME_None;
