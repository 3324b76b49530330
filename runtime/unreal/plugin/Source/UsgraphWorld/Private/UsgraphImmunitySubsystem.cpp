// The subsystem's life cycle: its network, its clocks and its saves.
#include "UsgraphImmunitySubsystem.h"

#include "Engine/World.h"
#include "UsgraphLibrary.h"

bool UUsgraphImmunitySubsystem::ShouldCreateSubsystem(UObject* Outer) const
{
	return Super::ShouldCreateSubsystem(Outer) && UsgraphLibrary::IsUsable();
}

bool UUsgraphImmunitySubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

void UUsgraphImmunitySubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	Restart(0, FString());
}

void UUsgraphImmunitySubsystem::Deinitialize()
{
	USGRAPH_FREE(usgraph_immunity_free(Network));
	Network = nullptr;
	Super::Deinitialize();
}

TStatId UUsgraphImmunitySubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UUsgraphImmunitySubsystem, STATGROUP_Tickables);
}

void UUsgraphImmunitySubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	SinceGeneration += DeltaTime;
	SinceRefresh += DeltaTime;
	if (RefreshInterval > 0.0f && SinceRefresh >= RefreshInterval)
	{
		SinceRefresh = 0.0;
		FollowActors();
		USGRAPH_CALL(usgraph_immunity_refresh_neighbours(Network));
	}
	if (!bGenerationUnderWay && GenerationInterval > 0.0f && SinceGeneration >= GenerationInterval)
	{
		SinceGeneration = 0.0;
		FollowActors();
		bGenerationUnderWay = true;
	}
	bool bFinished = false;
	const size_t Budget = static_cast<size_t>(FMath::Max(CharactersPerFrame, 1));
	if (bGenerationUnderWay && USGRAPH_CALL(usgraph_immunity_advance_generation(Network, Budget, &bFinished)) && bFinished)
	{
		bGenerationUnderWay = false;
		OnGeneration.Broadcast();
	}
	if (bDrawDebug)
	{
		DrawCharacters();
	}
}

bool UUsgraphImmunitySubsystem::Restart(int64 Seed, const FString& Model)
{
	const FTCHARToUTF8 Text(*Model);
	const char* Toml = reinterpret_cast<const char*>(Text.Get());
	UsgraphImmunity* Fresh = nullptr;
	const bool bMade = Model.IsEmpty()
		? USGRAPH_CALL(usgraph_immunity_new(static_cast<uint64_t>(Seed), &Fresh))
		: USGRAPH_CALL(usgraph_immunity_new_from_toml(Toml, static_cast<size_t>(Text.Length()), static_cast<uint64_t>(Seed), &Fresh));
	if (bMade)
	{
		Adopt(Fresh);
	}
	return bMade;
}

TArray<uint8> UUsgraphImmunitySubsystem::SaveState() const
{
	UsgraphBytes Bytes = {};
	USGRAPH_CALL(usgraph_immunity_save(Network, &Bytes));
	return UsgraphLibrary::Take(Bytes);
}

bool UUsgraphImmunitySubsystem::LoadState(const TArray<uint8>& Bytes)
{
	UsgraphImmunity* Loaded = nullptr;
	if (!USGRAPH_CALL(usgraph_immunity_load(Bytes.GetData(), static_cast<size_t>(Bytes.Num()), &Loaded)))
	{
		return false;
	}
	Adopt(Loaded);
	return true;
}

void UUsgraphImmunitySubsystem::Adopt(UsgraphImmunity* Replacement)
{
	USGRAPH_FREE(usgraph_immunity_free(Network));
	Network = Replacement;
	UsgraphImmunityInfo Info = {};
	USGRAPH_CALL(usgraph_immunity_info(Network, &Info));
	const auto ToNames = [](const char* const* Texts, size_t Count)
	{
		TArray<FName> Names;
		for (size_t Index = 0; Index < Count; ++Index)
		{
			Names.Add(FName(UTF8_TO_TCHAR(Texts[Index])));
		}
		return Names;
	};
	TraitNames = ToNames(Info.trait_names, Info.trait_count);
	ClassNames = ToNames(Info.class_names, Info.class_count);
	TraitMax = Info.trait_max;
	bGenerationUnderWay = Info.generation_under_way;
	SinceGeneration = SinceRefresh = 0.0;
	NextId = 0;

	TArray<uint64_t> Loaded;
	Loaded.SetNum(static_cast<int32>(Info.characters));
	USGRAPH_CALL(usgraph_immunity_characters(Network, Loaded.GetData(), Info.characters, &Info.characters));
	Ids.Reset();
	Members.Reset();
	for (const uint64_t Id : Loaded)
	{
		Members.Add(static_cast<int64>(Id), FMember());
	}
}
