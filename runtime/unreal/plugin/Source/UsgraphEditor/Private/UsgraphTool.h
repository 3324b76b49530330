// The usl program and the project's graphs, as the project's build step names them.
#pragma once

#include "CoreMinimal.h"

struct FUsgraphSourceFile
{
	FString Folder;
	/** From Folder, with `/` between its parts. */
	FString Inner;

	FString Path() const { return Folder / Inner; }
};

class FUsgraphTool
{
public:
	static FUsgraphTool FromProject();

	TArray<FUsgraphSourceFile> FindFiles() const;

	/** Whether the program was found. If not, it tells the Message Log. */
	bool RequireProgram() const;

	/** Full paths. */
	FString Program;
	TArray<FString> Folders;
};

/** Puts an error into the Message Log, and shows a notification. */
void UsgraphReport(const FString& Error);

/** The name of the plugin's listing there. */
inline constexpr const TCHAR* UsgraphListing = TEXT("Usgraph");
