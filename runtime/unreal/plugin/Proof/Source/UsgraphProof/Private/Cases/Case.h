// Plays one shared case inside the engine, and compares every call, key and score with the interpreter's, to the bit.
#pragma once

#include "CoreMinimal.h"
#include "Misc/AutomationTest.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "driver.hpp"

namespace Case
{
inline TArray<uint64> Expected;
inline int32 Place = 0, Line = 0, FirstWrongLine = 0;

inline TArray<uint64> Read(const FString& Name)
{
	TArray<uint8> Bytes;
	TArray<uint64> Words;
	if (FFileHelper::LoadFileToArray(Bytes, *(FPaths::ProjectDir() / TEXT("Cases") / Name)))
	{
		Words.SetNum(Bytes.Num() / 8);
		FMemory::Memcpy(Words.GetData(), Bytes.GetData(), static_cast<std::size_t>(Words.Num()) * 8);
	}
	return Words;
}

inline void Compare(const driver::Word* Words, std::size_t Count)
{
	++Line;
	const bool bSame = Place + static_cast<int32>(Count) <= Expected.Num() && FMemory::Memcmp(Words, Expected.GetData() + Place, Count * 8) == 0;
	FirstWrongLine = FirstWrongLine == 0 && !bSame ? Line : FirstWrongLine;
	Place += static_cast<int32>(Count);
}

inline bool Play(FAutomationTestBase& Test, const FString& Name, void (*Game)())
{
	const TArray<uint64> Script = Read(Name + TEXT(".script"));
	Expected = Read(Name + TEXT(".log"));
	if (Script.IsEmpty() || Expected.IsEmpty())
	{
		Test.AddError(TEXT("its files in the project's Cases folder cannot be read"));
		return false;
	}
	Place = Line = FirstWrongLine = 0;
	driver::cursor = reinterpret_cast<const driver::Word*>(Script.GetData());
	driver::emit = &Compare;
	Game();
	if (FirstWrongLine != 0)
	{
		Test.AddError(FString::Printf(TEXT("this build differs from the interpreter at line %d of the log"), FirstWrongLine));
	}
	return FirstWrongLine == 0;
}
} // namespace Case

#define SHARED_CASE(Name, ...) \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(FShared_##Name, "Usgraph.Cases." #Name, EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter) \
	bool FShared_##Name::RunTest(const FString& Parameters) { return Case::Play(*this, UTF8_TO_TCHAR(#Name), [] { __VA_ARGS__ }); }
