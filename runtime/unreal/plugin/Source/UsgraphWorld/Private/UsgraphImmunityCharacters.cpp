// The tie between actors and characters: adding, following, reading and drawing them.
#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "UsgraphBody.h"
#include "UsgraphImmunitySubsystem.h"
#include "UsgraphLibrary.h"

namespace UsgraphCharacters
{
/** The most neighbours that a model may list. */
constexpr size_t MaxNeighbours = 64;

/** A controller with no pawn is where it was left. */
inline FVector LocationOf(AActor* Actor)
{
	const AActor* Body = UsgraphBodyOf(Actor);
	return (Body ? Body : Actor)->GetActorLocation();
}

inline UsgraphVec2 PositionOf(AActor* Actor)
{
	const FVector Location = LocationOf(Actor);
	return {static_cast<float>(Location.X), static_cast<float>(Location.Y)};
}
} // namespace UsgraphCharacters

int64 UUsgraphImmunitySubsystem::AddCharacter(AActor* Actor, int64 Id)
{
	if (!IsValid(Actor) || Ids.Contains(FObjectKey(Actor)) || (Id >= 0 && Members.FindRef(Id).Actor.IsValid()))
	{
		UE_LOG(LogUsgraphWorld, Warning, TEXT("Refused: %s is not a live actor, has a character already, or asks for another's id"), *GetNameSafe(Actor));
		return -1;
	}
	if (Id < 0)
	{
		do
		{
			Id = NextId++;
		} while (Members.Contains(Id));
	}
	else if (Members.FindRef(Id).bClaimed)
	{
		// Its actor was destroyed since the last look.
		Forget(Id);
	}
	if (!Members.Contains(Id) && !USGRAPH_CALL(usgraph_immunity_spawn(Network, static_cast<uint64_t>(Id), UsgraphCharacters::PositionOf(Actor))))
	{
		return -1;
	}
	Members.Add(Id, FMember{Actor, FObjectKey(Actor), true});
	Ids.Add(FObjectKey(Actor), Id);
	return Id;
}

bool UUsgraphImmunitySubsystem::RemoveCharacter(AActor* Actor)
{
	uint64 Id = 0;
	const bool bFound = FindId(Actor, Id);
	if (bFound)
	{
		Forget(static_cast<int64>(Id));
	}
	return bFound;
}

void UUsgraphImmunitySubsystem::RemoveUnclaimedCharacters()
{
	TArray<int64> All;
	Members.GetKeys(All);
	for (const int64 Id : All)
	{
		if (!Members.FindRef(Id).bClaimed)
		{
			Forget(Id);
		}
	}
}

bool UUsgraphImmunitySubsystem::RespawnCharacter(AActor* Actor)
{
	uint64 Id = 0;
	return FindId(Actor, Id) && USGRAPH_CALL(usgraph_immunity_respawn(Network, Id, UsgraphCharacters::PositionOf(Actor)));
}

bool UUsgraphImmunitySubsystem::SetTraits(AActor* Actor, const TArray<uint8>& Traits)
{
	uint64 Id = 0;
	return FindId(Actor, Id) && USGRAPH_CALL(usgraph_immunity_set_traits(Network, Id, Traits.GetData(), static_cast<size_t>(Traits.Num())));
}

FName UUsgraphImmunitySubsystem::GetCharacterClass(AActor* Actor) const
{
	uint64 Id = 0;
	UsgraphCharacter Character = {};
	const bool bFound = FindId(Actor, Id) && USGRAPH_CALL(usgraph_immunity_character(Network, Id, &Character));
	return bFound ? ClassNames[static_cast<int32>(Character.class_index)] : FName();
}

float UUsgraphImmunitySubsystem::GetTrait(AActor* Actor, FName Trait) const
{
	const int32 Index = TraitNames.Find(Trait);
	if (Index == INDEX_NONE)
	{
		UE_LOG(LogUsgraphWorld, Warning, TEXT("Refused: the model has no trait %s"), *Trait.ToString());
		return 0.0f;
	}
	uint64 Id = 0;
	UsgraphCharacter Character = {};
	const bool bFound = FindId(Actor, Id) && USGRAPH_CALL(usgraph_immunity_character(Network, Id, &Character));
	return bFound ? Character.traits[Index] / TraitMax : 0.0f;
}

float UUsgraphImmunitySubsystem::GetAffinity(AActor* Actor, AActor* Other) const
{
	uint64 Id = 0, OtherId = 0;
	float Affinity = 0.0f;
	if (FindId(Actor, Id) && FindId(Other, OtherId))
	{
		USGRAPH_CALL(usgraph_immunity_affinity(Network, Id, OtherId, &Affinity));
	}
	return Affinity;
}

TArray<FUsgraphNeighbour> UUsgraphImmunitySubsystem::GetNeighbours(AActor* Actor) const
{
	uint64 Id = 0;
	UsgraphNeighbour Listed[UsgraphCharacters::MaxNeighbours] = {};
	size_t Total = 0;
	if (FindId(Actor, Id))
	{
		USGRAPH_CALL(usgraph_immunity_neighbours(Network, Id, Listed, UsgraphCharacters::MaxNeighbours, &Total));
	}
	TArray<FUsgraphNeighbour> Neighbours;
	for (size_t Index = 0; Index < Total && Index < UsgraphCharacters::MaxNeighbours; ++Index)
	{
		const UsgraphNeighbour& Found = Listed[Index];
		if (AActor* Other = Members.FindRef(static_cast<int64>(Found.id)).Actor.Get())
		{
			Neighbours.Add({Other, ClassNames[static_cast<int32>(Found.class_index)], Found.distance, Found.affinity, Found.interact});
		}
	}
	return Neighbours;
}

bool UUsgraphImmunitySubsystem::FindId(const AActor* Actor, uint64& OutId) const
{
	const int64* Id = Ids.Find(FObjectKey(Actor));
	if (!Id)
	{
		UE_LOG(LogUsgraphWorld, Warning, TEXT("Refused: %s has no character; call AddCharacter first"), *GetNameSafe(Actor));
		return false;
	}
	OutId = static_cast<uint64>(*Id);
	return true;
}

void UUsgraphImmunitySubsystem::Forget(int64 Id)
{
	USGRAPH_CALL(usgraph_immunity_remove(Network, static_cast<uint64_t>(Id)));
	Ids.Remove(Members.FindRef(Id).Key);
	Members.Remove(Id);
}

void UUsgraphImmunitySubsystem::FollowActors()
{
	TArray<int64> Destroyed;
	for (const TPair<int64, FMember>& Member : Members)
	{
		if (AActor* Actor = Member.Value.Actor.Get())
		{
			USGRAPH_CALL(usgraph_immunity_set_position(Network, static_cast<uint64_t>(Member.Key), UsgraphCharacters::PositionOf(Actor)));
		}
		else if (Member.Value.bClaimed)
		{
			Destroyed.Add(Member.Key);
		}
	}
	for (const int64 Id : Destroyed)
	{
		Forget(Id);
	}
}

void UUsgraphImmunitySubsystem::DrawCharacters() const
{
#if ENABLE_DRAW_DEBUG
	for (const TPair<int64, FMember>& Member : Members)
	{
		AActor* Actor = Member.Value.Actor.Get();
		if (!Actor)
		{
			continue;
		}
		const FVector From = UsgraphCharacters::LocationOf(Actor);
		DrawDebugString(GetWorld(), From, GetCharacterClass(Actor).ToString(), nullptr, FColor(255, 255, 255), 0.0f);
		for (const FUsgraphNeighbour& Neighbour : GetNeighbours(Actor))
		{
			const FColor Colour = Neighbour.bInteract ? FColor(0, 200, 80) : FColor(230, 40, 40);
			DrawDebugLine(GetWorld(), From, UsgraphCharacters::LocationOf(Neighbour.Actor), Colour);
		}
	}
#endif
}
