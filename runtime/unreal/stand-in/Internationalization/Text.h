// Stand-in: FText, which no string converts to by itself.
#pragma once

#include "Containers/UnrealString.h"

struct FText
{
	static FText FromString(const FString& String) { return {StandIn::Narrow(*String)}; }

	std::string StandInText;
};

#define INVTEXT(Literal) FText::FromString(TEXT(Literal))
#define NSLOCTEXT(Space, Key, Literal) INVTEXT(Literal)
