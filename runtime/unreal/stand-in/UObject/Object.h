// Stand-in: objects, their classes, and the table that weak pointers and the garbage collector read.
#pragma once

#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"

class UClass;
class UWorld;

class FObjectInitializer
{
public:
	static FObjectInitializer& Get() { static FObjectInitializer Only; return Only; }
};

class UObject
{
public:
	UObject(const FObjectInitializer& = FObjectInitializer::Get()) {}
	UObject(const UObject&) = delete;
	virtual ~UObject() = default;

	static UClass* StaticClass();
	UClass* GetClass() const { return StandInOwnClass; }
	UObject* GetOuter() const { return StandInOuter; }
	FString GetName() const { return StandInName; }
	uint32 GetUniqueID() const { return static_cast<uint32>(StandInIndex); }
	virtual UWorld* GetWorld() const { return StandInOuter ? StandInOuter->GetWorld() : nullptr; }
	virtual void BeginDestroy() {}
	virtual bool IsEditorOnly() const { return false; }
	void ClearFlags(EObjectFlags Flags) {}
	void MarkAsGarbage() { bStandInGarbage = true; }

	/** Marks what the object's properties hold. */
	virtual void StandInMark() {}
	/** Takes the properties of an object of the same class. */
	virtual void StandInCopy(const UObject& From) {}

	UClass* StandInOwnClass = nullptr;
	UObject* StandInOuter = nullptr;
	FString StandInName;
	int32 StandInIndex = -1;
	bool bStandInGarbage = false;
	bool bStandInReached = false;
};

class UStruct : public UObject {};

class UClass : public UStruct
{
public:
	bool IsChildOf(const UClass* Other) const { return this == Other || (StandInParent && StandInParent->IsChildOf(Other)); }
	FString GetPathName() const { return TEXT("/Script/Engine.") + GetName(); }
	const UClass* GetClassPathName() const { return this; }
	bool HasAnyClassFlags(EClassFlags Flags) const { return (StandInFlags & Flags) != 0; }

	UClass* StandInParent = nullptr;
	EClassFlags StandInFlags = CLASS_None;
	UObject* (*StandInConstruct)() = nullptr;
	UObject* StandInDefault = nullptr;
};

inline bool IsValid(const UObject* Object) { return Object && !Object->bStandInGarbage; }
inline FString GetNameSafe(const UObject* Object) { return Object ? Object->GetName() : FString(TEXT("None")); }

namespace StandIn
{
/** A freed object's slot is used again at once, under a new serial number. */
struct FSlot { UObject* Object; int32 Serial; };
inline std::vector<FSlot> Slots;
/** These are never freed. Their indexes count down from -2. */
inline std::vector<UClass*> Classes;

inline FSlot SlotAt(int32 Index)
{
	return Index < -1 ? FSlot{Classes.at(static_cast<std::size_t>(-2 - Index)), 1} : Slots.at(static_cast<std::size_t>(Index));
}

template <class T>
UObject* Construct()
{
	if constexpr (std::is_constructible_v<T, const FObjectInitializer&>) return new T(FObjectInitializer::Get());
	else return new T();
}

inline UClass* MakeClass(const char* Name, UClass* Parent, EClassFlags Flags, UObject* (*Make)())
{
	UClass* Class = new UClass();
	Class->StandInName = Widen(Name + 1).c_str();
	Class->StandInIndex = -2 - static_cast<int32>(Classes.size());
	Classes.push_back(Class);
	Class->StandInParent = Parent;
	Class->StandInFlags = Flags;
	Class->StandInConstruct = Make;
	Class->StandInDefault = Make();
	return Class;
}

/** Keeps an object alive, or says that it is garbage. */
inline bool Reach(UObject* Object)
{
	if (IsValid(Object) && !Object->bStandInReached)
	{
		Object->bStandInReached = true;
		Reach(Object->StandInOuter);
		Object->StandInMark();
	}
	return IsValid(Object);
}

template <class T>
void Mark(T& Property) { if constexpr (requires { Property.StandInMark(); }) Property.StandInMark(); }
// A property's class may be only declared, and UObject is the first base of every class.
template <class T>
void Mark(TObjectPtr<T>& Property) { if (!Reach(reinterpret_cast<UObject*>(Property.Get()))) Property = nullptr; }
template <class T>
void Mark(TArray<T>& Property) { for (T& Item : Property) Mark(Item); }
template <class... Types>
void MarkAll(Types&... Properties) { (Mark(Properties), ...); }

struct FCopier
{
	template <class... Types>
	void operator()(Types&... Properties) const
	{
		((Properties = *reinterpret_cast<const Types*>(static_cast<const char*>(From) + (reinterpret_cast<char*>(&Properties) - static_cast<char*>(To)))), ...);
	}

	void* To;
	const void* From;
};

/** Frees every object that Root does not hold through properties. */
inline void CollectGarbage(UObject* Root)
{
	for (FSlot& Slot : Slots) if (Slot.Object) Slot.Object->bStandInReached = false;
	Reach(Root);
	for (FSlot& Slot : Slots) if (Slot.Object && !Slot.Object->bStandInReached) Slot.Object->BeginDestroy();
	for (FSlot& Slot : Slots)
	{
		if (Slot.Object && !Slot.Object->bStandInReached)
		{
			delete Slot.Object;
			Slot = {nullptr, Slot.Serial + 1};
		}
	}
}
} // namespace StandIn

inline UClass* UObject::StaticClass()
{
	static UClass* const Class = StandIn::MakeClass("UObject", nullptr, CLASS_Abstract, &StandIn::Construct<UObject>);
	return Class;
}
