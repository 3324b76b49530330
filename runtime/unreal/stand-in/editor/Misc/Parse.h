// Stand-in: words, which quotes may hold together.
#pragma once

#include "CoreMinimal.h"

struct FParse
{
	static bool Token(const TCHAR*& Str, FString& Result, bool UseEscape)
	{
		while (*Str == u' ') ++Str;
		for (bool bQuoted = false; *Str && (bQuoted || *Str != u' '); ++Str)
		{
			if (*Str == u'"') bQuoted = !bQuoted;
			else Result.AppendChar(*Str);
		}
		return !Result.IsEmpty();
	}
};
