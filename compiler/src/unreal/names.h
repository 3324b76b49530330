// Names on their way between a graph, which holds their numbers, and the engine, which wants their texts.
#ifndef USGRAPH_DETAIL_UNREAL_NAMES_HPP
#define USGRAPH_DETAIL_UNREAL_NAMES_HPP

#include "CoreMinimal.h"
#include "Detail/UsgraphValue.h"
#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UObject/ObjectKey.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "../types.hpp"

namespace UsgraphDetail
{
/** Every text that this module's graphs have met. Like the engine's own table of names, it only grows. Game thread only. */
class FNames
{
public:
	static FNames& Get()
	{
		static FNames Only;
		return Only;
	}

	/** A name keeps the first spelling that it was met in. */
	usgraph::Name Learn(const FString& Text)
	{
		const usgraph::Name Name(FTCHARToUTF8(*Text).Get());
		if (Name && !Texts.Contains(Name.to_bits()) && !(Text[0] == TEXT('#') && Text == Printed(Name)))
		{
			Texts.Add(Name.to_bits(), Text);
		}
		return Name;
	}

	bool LearnAll(const TArray<FString>& All)
	{
		for (const FString& Text : All)
		{
			Learn(Text);
		}
		return true;
	}

	usgraph::Name OfName(FName From)
	{
		if (!ByName.Contains(From))
		{
			ByName.Add(From, Learn(From.ToString()));
		}
		return ByName.FindRef(From);
	}

	/** A class is known by its path. */
	usgraph::Name OfClass(UClass* From)
	{
		if (From && !ByClass.Contains(FObjectKey(From)))
		{
			const usgraph::Name Name = Learn(From->GetPathName());
			ByClass.Add(FObjectKey(From), Name);
			Classes.Add(Name.to_bits(), TWeakObjectPtr<UClass>(From));
		}
		return From ? ByClass.FindRef(FObjectKey(From)) : usgraph::Name();
	}

	/** A name that was never met, from another process, gives a text that reads back as that name. */
	FString ToString(usgraph::Name Name) const
	{
		const FString* Text = Texts.Find(Name.to_bits());
		return Text ? *Text : Name ? Printed(Name) : FString();
	}

	/** So does one that is too long for an FName. */
	FName ToName(usgraph::Name Name) const
	{
		const FString Text = ToString(Name);
		return FName(Name && Text.Len() < NAME_SIZE ? *Text : *Printed(Name));
	}

	UClass* ToClass(usgraph::Name Name)
	{
		UClass* Class = Classes.FindRef(Name.to_bits()).Get();
		if (Name && !Class)
		{
			Class = ClassAt(ToString(Name));
			Classes.Add(Name.to_bits(), TWeakObjectPtr<UClass>(Class));
		}
		return Class;
	}

private:
	static FString Printed(usgraph::Name Name) { return FString(UTF8_TO_TCHAR(Name.text().c_str())); }

	TMap<uint64, FString> Texts;
	TMap<FName, usgraph::Name> ByName;
	TMap<FObjectKey, usgraph::Name> ByClass;
	TMap<uint64, TWeakObjectPtr<UClass>> Classes;
};

inline void Copy(usgraph::Name& Out, const FName& From) { Out = FNames::Get().OfName(From); }
inline void Copy(usgraph::Name& Out, const FString& From) { Out = FNames::Get().Learn(From); }
inline void Copy(usgraph::Name& Out, const FGameplayTag& From) { Out = FNames::Get().OfName(From.GetTagName()); }
inline void Copy(FName& Out, const usgraph::Name& From) { Out = FNames::Get().ToName(From); }
inline void Copy(FString& Out, const usgraph::Name& From) { Out = FNames::Get().ToString(From); }
inline void Copy(FGameplayTag& Out, const usgraph::Name& From) { Out = TagNamed(FNames::Get().ToName(From)); }

template <class ObjectType>
void Copy(usgraph::Name& Out, const TSubclassOf<ObjectType>& From)
{
	Out = FNames::Get().OfClass(From.Get());
}

/** A class with another base becomes none. */
template <class ObjectType>
void Copy(TSubclassOf<ObjectType>& Out, const usgraph::Name& From)
{
	Out = TSubclassOf<ObjectType>(FNames::Get().ToClass(From)).Get();
}
} // namespace UsgraphDetail

#endif
