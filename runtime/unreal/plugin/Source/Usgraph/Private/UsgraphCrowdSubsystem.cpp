#include "UsgraphCrowdSubsystem.h"

#include "GameFramework/Actor.h"
#include "UsgraphComponent.h"

void UUsgraphCrowdSubsystem::Tick(float DeltaTime)
{
	// A task may spawn agents, which join from the next tick on.
	for (int32 Index = 0, Count = Crowds.Num(); Index < Count; ++Index)
	{
		Crowds[Index].Members.RemoveAll([](const TWeakObjectPtr<UUsgraphComponent>& Member) { return !Member.IsValid(); });
		TickCrowd(TArray<TWeakObjectPtr<UUsgraphComponent>>(Crowds[Index].Members), DeltaTime);
	}
}

TStatId UUsgraphCrowdSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UUsgraphCrowdSubsystem, STATGROUP_Tickables);
}

void UUsgraphCrowdSubsystem::Add(UUsgraphComponent& Graph)
{
	for (FCrowd& Crowd : Crowds)
	{
		if (Crowd.GraphClass == Graph.GetGeneratedClass())
		{
			Crowd.Members.Add(&Graph);
			return;
		}
	}
	Crowds.Add({Graph.GetGeneratedClass(), {&Graph}});
}

void UUsgraphCrowdSubsystem::TickCrowd(const TArray<TWeakObjectPtr<UUsgraphComponent>>& Members, float DeltaTime)
{
	// An agent whose tick has a length of its own goes alone, and before the others have begun. So does one that is
	// recorded or retuned.
	TArray<UUsgraphComponent*> Together;
	Together.Reserve(Members.Num());
	for (const TWeakObjectPtr<UUsgraphComponent>& Member : Members)
	{
		UUsgraphComponent* Graph = Member.Get();
		if (!Graph || !Graph->UsgraphRunner.TicksItself())
		{
			continue;
		}
		float OwnDeltaTime = DeltaTime * Graph->GetOwner()->CustomTimeDilation;
		if (!Graph->UsgraphRunner.TakeTurn(OwnDeltaTime))
		{
			continue;
		}
		if (OwnDeltaTime == DeltaTime && !Graph->UsgraphRunner.HasMissedTicks() && Graph->UsgraphRunner.CanTickInLanes())
		{
			Together.Add(Graph);
		}
		else
		{
			Graph->UsgraphRunner.Advance(OwnDeltaTime);
		}
	}
	UsgraphDetail::FRunner::AdvanceTogether(Together, DeltaTime);
}
