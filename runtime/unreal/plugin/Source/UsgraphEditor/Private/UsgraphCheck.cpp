#include "UsgraphCheck.h"

#include "Detail/UsgraphLive.h"
#include "Logging/MessageLog.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "UsgraphTool.h"

static FString UsgraphMachineFolder()
{
	return FPaths::ConvertRelativePathToFull(FPaths::ProjectIntermediateDir()) / TEXT("Usgraph");
}

void FUsgraphCheck::Tick()
{
	if (Process)
	{
		const bool bEnded = !Process->IsRunning();
		Process->ReadLines(Lines);
		if (bEnded)
		{
			Conclude();
			Process.reset();
		}
	}
	if (bWanted && !Process)
	{
		bWanted = false;
		Start();
	}
}

void FUsgraphCheck::Start()
{
	const FUsgraphTool Tool = FUsgraphTool::FromProject();
	if (Tool.FindFiles().IsEmpty() || !Tool.RequireProgram())
	{
		return;
	}
	FString Arguments = FString::Printf(TEXT("check --message-format short --machines \"%s\""), *UsgraphMachineFolder());
	for (const FString& Folder : Tool.Folders)
	{
		Arguments += FString::Printf(TEXT(" \"%s\""), *Folder);
	}
	Lines.Reset();
	Process.emplace(Tool.Program, Arguments);
}

void FUsgraphCheck::Conclude()
{
	UsgraphDetail::FLive& Live = UsgraphDetail::FLive::Get();
	const bool bPassed = Process->HasSucceeded();
	FMessageLog Log(UsgraphListing);
	Log.NewPage(INVTEXT("usl check"));
	for (const FString& Line : Lines)
	{
		// Only a file that this check has named is read: another may be older than the build.
		const FString Mark = TEXT("machine: ");
		if (Line.StartsWith(*Mark))
		{
			const FString Graph = Line.RightChop(Mark.Len());
			const FString Stem = UsgraphMachineFolder() / Graph;
			UsgraphDetail::FLiveGraph Files;
			if (FFileHelper::LoadFileToArray(Files.Machine, *(Stem + TEXT(".machine"))))
			{
				FFileHelper::LoadFileToArray(Files.Names, *(Stem + TEXT(".names")));
				Live.Graphs.Add(Graph, Files);
			}
			continue;
		}
		const EMessageSeverity::Type Other = !bPassed && Line.Contains(TEXT("error")) ? EMessageSeverity::Error : EMessageSeverity::Info;
		Log.Message(Line.Contains(TEXT("): warning")) ? EMessageSeverity::Warning : Other, FText::FromString(Line));
	}
	if (!bPassed)
	{
		Log.Notify(INVTEXT("The graphs did not pass usl check."), EMessageSeverity::Error, true);
	}
	Live.OnRefused = [](const FString& Graph, const FString& Cause)
	{
		UsgraphReport(FString::Printf(TEXT("The graph %s was not reloaded, and goes on as before: %s"), *Graph, *Cause));
	};
	++Live.Checks;
}
