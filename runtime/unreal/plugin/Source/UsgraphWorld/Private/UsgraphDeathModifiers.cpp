// What the areas do to the world: their navigation modifiers, and their debug drawing.
#include "Components/SceneComponent.h"
#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "NavModifierComponent.h"
#include "UsgraphDeathSubsystem.h"
#include "UsgraphLibrary.h"

void UUsgraphDeathSubsystem::ApplyChanges()
{
	UsgraphChanges Changes = {};
	USGRAPH_CALL(usgraph_clustering_changes(Clustering, &Changes));
	// Copied first: spawning an actor runs the game's code, which may report another death.
	TArray<int64> Gone, Present;
	for (size_t Index = 0; Index < Changes.deleted.count; ++Index)
	{
		Gone.Add(static_cast<int64>(Changes.deleted.ids[Index]));
	}
	for (const UsgraphIds& List : {Changes.changed, Changes.created})
	{
		for (size_t Index = 0; Index < List.count; ++Index)
		{
			Present.Add(static_cast<int64>(List.ids[Index]));
		}
	}
	for (const int64 Id : Gone)
	{
		RemoveModifier(Id);
	}
	for (const int64 Id : Present)
	{
		PlaceModifier(Id);
	}
	if (!Gone.IsEmpty() || !Present.IsEmpty())
	{
		OnAreasChanged.Broadcast();
	}
}

void UUsgraphDeathSubsystem::PlaceModifier(int64 Id)
{
	UsgraphCluster Cluster = {};
	if (!Settings.bModifyNavigation || !USGRAPH_CALL(usgraph_clustering_cluster(Clustering, static_cast<uint64_t>(Id), &Cluster)) || Cluster.kind != USGRAPH_VICTIM)
	{
		return;
	}
	// A modifier caches its bounds, so a new one is the sure way to dirty both the old tiles and the new.
	AActor* Actor = GetWorld()->SpawnActor<AActor>();
	RemoveModifier(Id);
	if (!Actor)
	{
		return;
	}
	Modifiers.Add(Id, Actor);

	USceneComponent* Root = NewObject<USceneComponent>(Actor);
	Actor->SetRootComponent(Root);
	Root->RegisterComponent();
	Actor->SetActorLocation(UsgraphLibrary::ToEngine(Cluster.centre));

	UNavModifierComponent* Modifier = NewObject<UNavModifierComponent>(Actor);
	Modifier->FailsafeExtent = FVector(Cluster.radius, Cluster.radius, Cluster.radius);
	Modifier->SetAreaClass(Settings.TierAreas[FMath::Min(static_cast<int32>(Cluster.count), Settings.TierAreas.Num()) - 1]);
	Modifier->RegisterComponent();
}

void UUsgraphDeathSubsystem::RemoveModifier(int64 Id)
{
	AActor* Actor = Modifiers.FindRef(Id).Get();
	Modifiers.Remove(Id);
	if (Actor)
	{
		Actor->Destroy();
	}
}

void UUsgraphDeathSubsystem::DrawAreas() const
{
#if ENABLE_DRAW_DEBUG
	for (const EUsgraphDeathKind Kind : {EUsgraphDeathKind::Victim, EUsgraphDeathKind::Killer})
	{
		for (const FUsgraphDeadlyArea& Area : GetAreas(Kind))
		{
			const uint8 Green = static_cast<uint8>(224 - 32 * (FMath::Min(Area.Count, 8) - 1));
			const FColor Colour = Kind == EUsgraphDeathKind::Victim ? FColor(255, Green, 0) : FColor(60, 130, 255);
			DrawDebugSphere(GetWorld(), Area.Centre, static_cast<float>(Area.Radius), 16, Colour);
			DrawDebugString(GetWorld(), Area.Centre, FString::Printf(TEXT("%d"), Area.Count), nullptr, Colour, 0.0f);
			if (!Area.Direction.IsZero())
			{
				DrawDebugLine(GetWorld(), Area.Centre, Area.Centre + Area.Direction * (2.0 * Area.Radius), Colour);
			}
		}
	}
#endif
}
