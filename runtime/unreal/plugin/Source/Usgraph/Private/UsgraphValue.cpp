#include "Detail/UsgraphValue.h"

namespace UsgraphDetail
{
bool FValue::IsSame(const FValue& Other) const
{
	const double Mine[] = {Number, Vector.X, Vector.Y, Vector.Z};
	const double Theirs[] = {Other.Number, Other.Vector.X, Other.Vector.Y, Other.Vector.Z};
	return FMemory::Memcmp(Mine, Theirs, sizeof(Mine)) == 0 && Object.Get() == Other.Object.Get();
}

const TCHAR* FValue::TypeName(EType Of)
{
	const TCHAR* const Names[] = {TEXT("Float"), TEXT("Int"), TEXT("Bool"), TEXT("Vector"), TEXT("Object"), TEXT("Enum")};
	return Names[static_cast<uint8>(Of)];
}
} // namespace UsgraphDetail
