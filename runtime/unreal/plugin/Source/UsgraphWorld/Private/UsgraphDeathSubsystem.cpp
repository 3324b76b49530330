// The subsystem's life cycle, and its calls into the library.
#include "UsgraphDeathSubsystem.h"

#include "Engine/World.h"
#include "UsgraphDeadlyNavAreas.h"
#include "UsgraphLibrary.h"

namespace UsgraphDeaths
{
inline uint32_t ToLibrary(EUsgraphDeathKind Kind)
{
	return Kind == EUsgraphDeathKind::Victim ? USGRAPH_VICTIM : USGRAPH_INSTIGATOR;
}

/** Asks for a list's length, then for the list. */
template <class ListerType>
static TArray<FUsgraphDeadlyArea> Collect(ListerType List)
{
	TArray<UsgraphCluster> Clusters;
	size_t Total = 0;
	if (List(nullptr, 0, &Total) && Total > 0)
	{
		Clusters.SetNum(static_cast<int32>(Total));
		List(Clusters.GetData(), Total, &Total);
	}
	TArray<FUsgraphDeadlyArea> Areas;
	for (const UsgraphCluster& Cluster : Clusters)
	{
		FUsgraphDeadlyArea& Area = Areas.AddDefaulted_GetRef();
		Area.Id = static_cast<int64>(Cluster.id);
		Area.Centre = UsgraphLibrary::ToEngine(Cluster.centre);
		Area.Direction = UsgraphLibrary::ToEngine(Cluster.direction);
		Area.Radius = Cluster.radius;
		Area.Count = static_cast<int32>(Cluster.count);
	}
	return Areas;
}
} // namespace UsgraphDeaths

bool UUsgraphDeathSubsystem::ShouldCreateSubsystem(UObject* Outer) const
{
	return Super::ShouldCreateSubsystem(Outer) && UsgraphLibrary::IsUsable();
}

bool UUsgraphDeathSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

void UUsgraphDeathSubsystem::Initialize(FSubsystemCollectionBase& Collection)
{
	Super::Initialize(Collection);
	if (!Restart(Settings))
	{
		Restart(FUsgraphDeathSettings());
	}
}

void UUsgraphDeathSubsystem::Deinitialize()
{
	// The modifiers go with the world.
	Modifiers.Reset();
	USGRAPH_FREE(usgraph_clustering_free(Clustering));
	Clustering = nullptr;
	Super::Deinitialize();
}

TStatId UUsgraphDeathSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UUsgraphDeathSubsystem, STATGROUP_Tickables);
}

void UUsgraphDeathSubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	Now += DeltaTime;
	if (USGRAPH_CALL(usgraph_clustering_expire(Clustering, Now)))
	{
		ApplyChanges();
	}
	if (bDrawDebug)
	{
		DrawAreas();
	}
}

bool UUsgraphDeathSubsystem::Restart(const FUsgraphDeathSettings& NewSettings)
{
	FUsgraphDeathSettings Wanted = NewSettings;
	if (Wanted.TierAreas.IsEmpty())
	{
		Wanted.TierAreas = {
			UNavArea_UsgraphDeadly1::StaticClass(), UNavArea_UsgraphDeadly2::StaticClass(),
			UNavArea_UsgraphDeadly3::StaticClass(), UNavArea_UsgraphDeadly4::StaticClass(),
			UNavArea_UsgraphDeadly5::StaticClass(), UNavArea_UsgraphDeadly6::StaticClass(),
			UNavArea_UsgraphDeadly7::StaticClass(), UNavArea_UsgraphDeadly8::StaticClass()};
	}
	// The classes own the costs, so that GetSegmentCost agrees with the navigation mesh.
	TArray<double> Costs;
	for (const TSubclassOf<UNavArea>& Area : Wanted.TierAreas)
	{
		if (Area.Get())
		{
			Costs.Add(GetDefault<UNavArea>(Area.Get())->DefaultCost);
		}
	}
	if (Costs.Num() < Wanted.TierAreas.Num() || Wanted.MaxEntries < 0 || Wanted.FullDanger < 0)
	{
		UE_LOG(LogUsgraphWorld, Warning, TEXT("Refused: a class in TierAreas is none, or MaxEntries or FullDanger is negative"));
		return false;
	}
	const UsgraphClusteringSettings Numbers = {Wanted.Radius, Wanted.MaxAge, static_cast<size_t>(Wanted.MaxEntries),
		Costs.GetData(), static_cast<size_t>(Costs.Num()), static_cast<uint32_t>(Wanted.FullDanger)};
	UsgraphClustering* Fresh = nullptr;
	if (!USGRAPH_CALL(usgraph_clustering_new(&Numbers, &Fresh)))
	{
		return false;
	}
	Settings = Wanted;
	Adopt(Fresh);
	return true;
}

bool UUsgraphDeathSubsystem::ReportDeath(const FUsgraphDeath& Death)
{
	const UsgraphVec3 Victim = UsgraphLibrary::ToLibrary(Death.Victim);
	const UsgraphVec3 Killer = UsgraphLibrary::ToLibrary(Death.Killer);
	const UsgraphVec3 Facing = UsgraphLibrary::ToLibrary(Death.KillerFacing);
	if (!USGRAPH_CALL(usgraph_clustering_report_death(Clustering, Death.bHasVictim ? &Victim : nullptr, Death.bHasKiller ? &Killer : nullptr, &Facing, Now)))
	{
		return false;
	}
	ApplyChanges();
	return true;
}

float UUsgraphDeathSubsystem::GetDanger(FVector Location, EUsgraphDeathKind Kind) const
{
	float Danger = 0.0f;
	USGRAPH_CALL(usgraph_clustering_danger(Clustering, UsgraphDeaths::ToLibrary(Kind), UsgraphLibrary::ToLibrary(Location), &Danger));
	return Danger;
}

double UUsgraphDeathSubsystem::GetSegmentCost(FVector From, FVector To) const
{
	double Cost = -1.0;
	USGRAPH_CALL(usgraph_clustering_segment_cost(Clustering, UsgraphLibrary::ToLibrary(From), UsgraphLibrary::ToLibrary(To), &Cost));
	return Cost;
}

TArray<FUsgraphDeadlyArea> UUsgraphDeathSubsystem::GetAreas(EUsgraphDeathKind Kind) const
{
	return UsgraphDeaths::Collect([&](UsgraphCluster* Out, size_t Capacity, size_t* Total)
	{
		return USGRAPH_CALL(usgraph_clustering_clusters(Clustering, UsgraphDeaths::ToLibrary(Kind), Out, Capacity, Total));
	});
}

TArray<FUsgraphDeadlyArea> UUsgraphDeathSubsystem::GetAreasNear(FVector Location, double Distance, EUsgraphDeathKind Kind) const
{
	return UsgraphDeaths::Collect([&](UsgraphCluster* Out, size_t Capacity, size_t* Total)
	{
		return USGRAPH_CALL(usgraph_clustering_near(Clustering, UsgraphDeaths::ToLibrary(Kind), UsgraphLibrary::ToLibrary(Location), Distance, Out, Capacity, Total));
	});
}

TArray<uint8> UUsgraphDeathSubsystem::SaveState() const
{
	UsgraphBytes Bytes = {};
	USGRAPH_CALL(usgraph_clustering_save(Clustering, &Bytes));
	return UsgraphLibrary::Take(Bytes);
}

bool UUsgraphDeathSubsystem::LoadState(const TArray<uint8>& Bytes)
{
	UsgraphClustering* Loaded = nullptr;
	if (!USGRAPH_CALL(usgraph_clustering_load(Bytes.GetData(), static_cast<size_t>(Bytes.Num()), &Loaded)))
	{
		return false;
	}
	Adopt(Loaded);
	return true;
}

void UUsgraphDeathSubsystem::Adopt(UsgraphClustering* Replacement)
{
	TArray<int64> Old;
	Modifiers.GetKeys(Old);
	for (const int64 Id : Old)
	{
		RemoveModifier(Id);
	}
	USGRAPH_FREE(usgraph_clustering_free(Clustering));
	Clustering = Replacement;

	UsgraphClusteringInfo Info = {};
	USGRAPH_CALL(usgraph_clustering_info(Clustering, &Info));
	Now = Info.time > 0.0 ? Info.time : 0.0;
	for (const FUsgraphDeadlyArea& Area : GetAreas(EUsgraphDeathKind::Victim))
	{
		PlaceModifier(Area.Id);
	}
	OnAreasChanged.Broadcast();
}
