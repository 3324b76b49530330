#include "Detail/UsgraphValue.h"

#include "UObject/SoftObjectPath.h"
#include "UsgraphLog.h"

namespace UsgraphDetail
{
bool FValue::IsSame(const FValue& Other) const
{
	const double Mine[] = {Number, Vector.X, Vector.Y, Vector.Z};
	const double Theirs[] = {Other.Number, Other.Vector.X, Other.Vector.Y, Other.Vector.Z};
	return FMemory::Memcmp(Mine, Theirs, sizeof(Mine)) == 0 && Object.Get() == Other.Object.Get() && Name == Other.Name && String == Other.String;
}

const TCHAR* FValue::TypeName(EType Of)
{
	const TCHAR* const Names[] = {
		TEXT("Float"), TEXT("Int"), TEXT("Bool"), TEXT("Vector"), TEXT("Object"), TEXT("Enum"), TEXT("Rotator"), TEXT("Name"), TEXT("String"), TEXT("Class")};
	return Names[static_cast<uint8>(Of)];
}

FGameplayTag TagNamed(FName Name)
{
	const FGameplayTag Tag = Name.IsNone() ? FGameplayTag() : FGameplayTag::RequestGameplayTag(Name, false);
	// A constructor may run on a loading thread.
	static TArray<FName> Missing;
	if (!Name.IsNone() && !Tag.IsValid() && IsInGameThread() && !Missing.Contains(Name))
	{
		Missing.Add(Name);
		UE_LOG(LogUsgraph, Warning, TEXT("The project has no gameplay tag '%s', so a graph gives none in its place."), *Name.ToString());
	}
	return Tag;
}

UClass* ClassAt(const FString& Path)
{
	UClass* Class = Path.StartsWith(TEXT("/")) && Path.Len() < NAME_SIZE ? FSoftClassPath(Path).TryLoadClass<UObject>() : nullptr;
	static TArray<FString> Missing;
	if (!Class && !Missing.Contains(Path))
	{
		Missing.Add(Path);
		UE_LOG(LogUsgraph, Warning, TEXT("There is no class '%s', so a graph gives none in its place. Write a path, such as /Game/AI/BP_Wolf.BP_Wolf_C."), *Path);
	}
	return Class;
}
} // namespace UsgraphDetail
