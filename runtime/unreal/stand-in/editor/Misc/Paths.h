// Stand-in: paths. The project is the working folder, and its path is relative and ends in a slash.
#pragma once

#include <sys/stat.h>
#include <unistd.h>
#include "CoreMinimal.h"

struct FPaths
{
	static FString ProjectDir() { return TEXT("./"); }
	static FString ProjectIntermediateDir() { return TEXT("./Intermediate/"); }
	static FString ConvertRelativePathToFull(const FString& BasePath, const FString& InPath) { return InPath.StartsWith(TEXT("/")) ? InPath : BasePath / InPath; }
	static void NormalizeDirectoryName(FString& InPath) { if (InPath.EndsWith(TEXT("/"))) InPath = InPath.LeftChop(1); }
	static FString GetCleanFilename(const FString& InPath) { return InPath.RightChop(static_cast<int32>(std::u16string(*InPath).rfind(u'/') + 1)); }
	static FString GetPath(const FString& InPath) { return InPath.LeftChop(GetCleanFilename(InPath).Len() + 1); }
	static bool MakePathRelativeTo(FString& InPath, const TCHAR* InRelativeTo) { return InPath = InPath.Replace(InRelativeTo, TEXT("")), true; }

	static FString ConvertRelativePathToFull(const FString& InPath)
	{
		char Folder[4096];
		return FString(UTF8_TO_TCHAR(getcwd(Folder, sizeof(Folder)))) + InPath.RightChop(1);
	}

	static bool FileExists(const FString& InPath)
	{
		struct stat Status;
		return stat(StandIn::Narrow(*InPath).c_str(), &Status) == 0 && S_ISREG(Status.st_mode);
	}
};
