#include "UsgraphTool.h"

#include "HAL/FileManager.h"
#include "HAL/PlatformMisc.h"
#include "Interfaces/IProjectManager.h"
#include "Logging/MessageLog.h"
#include "Misc/Parse.h"
#include "Misc/Paths.h"
#include "ProjectDescriptor.h"

namespace UsgraphStep
{
static TArray<FString> Words(const FString& Line)
{
	TArray<FString> Found;
	const TCHAR* Rest = *Line;
	for (FString Word; FParse::Token(Rest, Word, false); Word.Reset())
	{
		Found.Add(Word);
	}
	return Found;
}

static FString FullPath(const FString& Word)
{
	const FString Project = FPaths::ConvertRelativePathToFull(FPaths::ProjectDir());
	const FString Path = Word.Replace(TEXT("\\"), TEXT("/")).Replace(TEXT("$(ProjectDir)/"), *Project).Replace(TEXT("$(ProjectDir)"), *Project);
	FString Full = FPaths::ConvertRelativePathToFull(Project, Path);
	FPaths::NormalizeDirectoryName(Full);
	return Full;
}

/** The engine does not search the PATH on every system. */
static FString FindProgram(const FString& Word)
{
	TArray<FString> Folders;
	FPlatformMisc::GetEnvironmentVariable(TEXT("PATH")).ParseIntoArray(Folders, FPlatformMisc::GetPathVarDelimiter());
	TArray<FString> Candidates = {FullPath(Word)};
	for (const FString& Folder : Folders)
	{
		Candidates.Add(Folder / Word);
		Candidates.Add(Folder / Word + TEXT(".exe"));
	}
	for (const FString& Candidate : Candidates)
	{
		if (FPaths::FileExists(Candidate))
		{
			return Candidate;
		}
	}
	return FString();
}
} // namespace UsgraphStep

FUsgraphTool FUsgraphTool::FromProject()
{
	FUsgraphTool Tool;
	const FProjectDescriptor* Project = IProjectManager::Get().GetCurrentProject();
	const TArray<FString>* Lines = Project ? Project->PreBuildSteps.HostPlatformToCommands.Find(FPlatformMisc::GetUBTPlatform()) : nullptr;
	for (const FString& Line : Lines ? *Lines : TArray<FString>())
	{
		const TArray<FString> Words = UsgraphStep::Words(Line);
		const int32 Command = Words.Find(TEXT("gen"));
		if (Command < 1 || !(Words.Contains(TEXT("unreal")) || Words.Contains(TEXT("--target=unreal"))))
		{
			continue;
		}
		Tool.Program = UsgraphStep::FindProgram(Words[Command - 1]);
		for (int32 Index = Command + 1; Index < Words.Num() && !Words[Index].StartsWith(TEXT("-")); ++Index)
		{
			const FString Path = UsgraphStep::FullPath(Words[Index]);
			Tool.Folders.AddUnique(Path.EndsWith(TEXT(".usl")) ? FPaths::GetPath(Path) : Path);
		}
	}
	return Tool;
}

TArray<FUsgraphSourceFile> FUsgraphTool::FindFiles() const
{
	TArray<FUsgraphSourceFile> Files;
	for (const FString& Folder : Folders)
	{
		TArray<FString> Paths;
		IFileManager::Get().FindFilesRecursive(Paths, *Folder, TEXT("*.usl"), true, false);
		for (const FString& Path : Paths)
		{
			Files.Add({Folder, Path.RightChop(Folder.Len() + 1)});
		}
	}
	return Files;
}

bool FUsgraphTool::RequireProgram() const
{
	if (Program.IsEmpty())
	{
		UsgraphReport(TEXT("usl was not found. Run `usl unreal install --bundle` on the project, or put usl on the PATH, and restart the editor."));
	}
	return !Program.IsEmpty();
}

void UsgraphReport(const FString& Error)
{
	FMessageLog Log(UsgraphListing);
	Log.Message(EMessageSeverity::Error, FText::FromString(Error));
	Log.Notify(FText::FromString(Error), EMessageSeverity::Error, true);
}
