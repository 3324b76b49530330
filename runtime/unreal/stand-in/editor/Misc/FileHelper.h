// Stand-in: writing a file, over any that is there.
#pragma once

#include "CoreMinimal.h"

struct FFileHelper
{
	enum class EEncodingOptions { AutoDetect, ForceUTF8WithoutBOM };

	static bool SaveStringToFile(const FString& String, const TCHAR* Filename, EEncodingOptions EncodingOptions)
	{
		std::FILE* File = std::fopen(StandIn::Narrow(Filename).c_str(), "w");
		return File && std::fputs(StandIn::Narrow(*String).c_str(), File) >= 0 && std::fclose(File) == 0;
	}
};
