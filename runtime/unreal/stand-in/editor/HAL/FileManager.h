// Stand-in: finding files by their extension.
#pragma once

#include <glob.h>
#include "CoreMinimal.h"

struct IFileManager
{
	static IFileManager& Get() { static IFileManager Only; return Only; }

	void FindFilesRecursive(TArray<FString>& FileNames, const TCHAR* StartDirectory, const TCHAR* Filename, bool Files, bool Directories)
	{
		glob_t Found;
		glob(StandIn::Narrow(*(FString(StartDirectory) / TEXT("*"))).c_str(), 0, nullptr, &Found);
		for (std::size_t Index = 0; Index < Found.gl_pathc; ++Index)
		{
			const FString Path = UTF8_TO_TCHAR(Found.gl_pathv[Index]);
			if (Path.EndsWith(Filename + 1)) FileNames.Add(Path);
			else FindFilesRecursive(FileNames, *Path, Filename, Files, Directories);
		}
		globfree(&Found);
	}
};
