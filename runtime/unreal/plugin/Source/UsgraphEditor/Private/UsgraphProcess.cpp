#include "UsgraphProcess.h"

FUsgraphProcess::FUsgraphProcess(const FString& Program, const FString& Arguments)
{
	if (FPlatformProcess::CreatePipe(Output[0], Output[1], false) && FPlatformProcess::CreatePipe(Input[0], Input[1], true))
	{
		Handle = FPlatformProcess::CreateProc(*Program, *Arguments, false, true, true, nullptr, 0, nullptr, Output[1], Input[0]);
	}
}

FUsgraphProcess::~FUsgraphProcess()
{
	if (IsRunning())
	{
		FPlatformProcess::TerminateProc(Handle);
	}
	if (Handle.IsValid())
	{
		FPlatformProcess::CloseProc(Handle);
	}
	FPlatformProcess::ClosePipe(Output[0], Output[1]);
	FPlatformProcess::ClosePipe(Input[0], Input[1]);
}

bool FUsgraphProcess::IsRunning()
{
	return Handle.IsValid() && FPlatformProcess::IsProcRunning(Handle);
}

bool FUsgraphProcess::HasSucceeded()
{
	int32 Code = -1;
	return Handle.IsValid() && FPlatformProcess::GetProcReturnCode(Handle, &Code) && Code == 0;
}

void FUsgraphProcess::ReadLines(TArray<FString>& Lines)
{
	for (FString More = FPlatformProcess::ReadPipe(Output[0]); !More.IsEmpty(); More = FPlatformProcess::ReadPipe(Output[0]))
	{
		Unfinished += More;
	}
	TArray<FString> Found;
	Unfinished.ParseIntoArrayLines(Found);
	Unfinished = Found.IsEmpty() || Unfinished.EndsWith(TEXT("\n")) ? FString() : Found.Pop();
	Lines.Append(Found);
}

void FUsgraphProcess::WriteLine(const FString& Line)
{
	// The pipe of a process that has ended would fill, and then keep the editor waiting.
	if (IsRunning())
	{
		const FString Whole = Line.Replace(TEXT("\n"), TEXT(" ")) + TEXT("\n");
		const FTCHARToUTF8 Bytes(*Whole);
		FPlatformProcess::WritePipe(Input[1], reinterpret_cast<const uint8*>(Bytes.Get()), Bytes.Length());
	}
}
