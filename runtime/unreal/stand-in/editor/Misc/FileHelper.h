// Stand-in: reading a file, and writing one over any that is there.
#pragma once

#include "CoreMinimal.h"

struct FFileHelper
{
	enum class EEncodingOptions { AutoDetect, ForceUTF8WithoutBOM };

	static bool LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename)
	{
		std::FILE* File = std::fopen(StandIn::Narrow(Filename).c_str(), "rb");
		if (!File) return false;
		std::fseek(File, 0, SEEK_END);
		Result.SetNum(static_cast<int32>(std::ftell(File)));
		std::rewind(File);
		const bool bWhole = Result.IsEmpty() || std::fread(Result.GetData(), static_cast<std::size_t>(Result.Num()), 1, File) == 1;
		return std::fclose(File) == 0 && bWhole;
	}

	static bool SaveStringToFile(const FString& String, const TCHAR* Filename, EEncodingOptions EncodingOptions)
	{
		std::FILE* File = std::fopen(StandIn::Narrow(Filename).c_str(), "w");
		return File && std::fputs(StandIn::Narrow(*String).c_str(), File) >= 0 && std::fclose(File) == 0;
	}
};
