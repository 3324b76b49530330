// Stand-in: FGameplayTag, which can hold only a tag that the project has.
#pragma once

#include "CoreMinimal.h"

namespace StandIn { inline TArray<FName> Tags; }

struct FGameplayTag
{
	static FGameplayTag RequestGameplayTag(const FName& TagName, bool ErrorIfNotFound = true)
	{
		FGameplayTag Tag;
		if (StandIn::Tags.Contains(TagName)) Tag.Name = TagName;
		check(Tag.IsValid() || !ErrorIfNotFound);
		return Tag;
	}

	FName GetTagName() const { return Name; }
	bool IsValid() const { return !Name.IsNone(); }

private:
	FName Name;
};
