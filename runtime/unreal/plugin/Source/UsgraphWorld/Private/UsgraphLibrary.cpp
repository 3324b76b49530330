#include "UsgraphLibrary.h"

#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY(LogUsgraphWorld);

IMPLEMENT_MODULE(FDefaultModuleImpl, UsgraphWorld)

bool UsgraphLibrary::IsUsable()
{
#if WITH_USGRAPH_LIBRARY
	if (usgraph_abi_version() == USGRAPH_ABI_VERSION)
	{
		return true;
	}
	UE_LOG(LogUsgraphWorld, Error, TEXT("The usgraph_ffi library is from another release than the plugin. Build it again."));
#endif
	return false;
}

bool UsgraphLibrary::Succeeded(UsgraphResult Result)
{
#if WITH_USGRAPH_LIBRARY
	if (Result != USGRAPH_RESULT_OK)
	{
		const FString Cause = UTF8_TO_TCHAR(usgraph_last_error());
		UE_LOG(LogUsgraphWorld, Warning, TEXT("Refused: %s"), *Cause);
	}
#endif
	return Result == USGRAPH_RESULT_OK;
}

TArray<uint8> UsgraphLibrary::Take(UsgraphBytes& Bytes)
{
	TArray<uint8> Copy;
	if (Bytes.size > 0 && Bytes.size <= static_cast<size_t>(MAX_int32))
	{
		Copy.SetNum(static_cast<int32>(Bytes.size));
		FMemory::Memcpy(Copy.GetData(), Bytes.data, Bytes.size);
	}
	USGRAPH_FREE(usgraph_bytes_free(&Bytes));
	return Copy;
}
