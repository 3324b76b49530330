// Stand-in: FName, which ignores case, and stops the game at a text that is too long.
#pragma once

#include "Containers/UnrealString.h"

enum { NAME_SIZE = 1024 };

class FName
{
public:
	FName() = default;
	FName(const TCHAR* Name) : Text(*Name ? Name : TEXT("None")) { check(Text.Len() < NAME_SIZE); }
	FName(const char* Name) : Text(StandIn::Widen(Name).c_str()) {}

	bool operator==(const FName& Other) const { return Text == Other.Text; }
	bool IsNone() const { return *this == FName(); }
	FString ToString() const { return Text; }

private:
	FString Text = TEXT("None");
};

inline const FName NAME_None;
