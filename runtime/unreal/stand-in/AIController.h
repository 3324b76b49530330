// Stand-in: AAIController. A test turns its pawn toward StandInFocus, and lists what is out of sight.
#pragma once

#include "BehaviorTree/BlackboardComponent.h"
#include "BrainComponent.h"
#include "GameFramework/Controller.h"
#include "NavFilters/NavigationQueryFilter.h"
#include "Navigation/PathFollowingComponent.h"
#include "UObject/UObjectGlobals.h"

class AAIController : public AController
{
	STANDIN_CLASS(AAIController, AController, CLASS_None, Blackboard)

public:
	UBlackboardComponent* GetBlackboardComponent() { return Blackboard; }

	bool UseBlackboard(UBlackboardData* BlackboardAsset, UBlackboardComponent*& BlackboardComponent)
	{
		if (!Blackboard) Blackboard = NewObject<UBlackboardComponent>(this);
		Blackboard->StandInUse(*BlackboardAsset);
		BlackboardComponent = Blackboard;
		return true;
	}

	UPathFollowingComponent* GetPathFollowingComponent() const { return FindComponentByClass<UPathFollowingComponent>(); }

	EPathFollowingRequestResult::Type MoveToActor(AActor* Goal, float AcceptanceRadius, bool bStopOnOverlap, bool bUsePathfinding, bool bCanStrafe, TSubclassOf<UNavigationQueryFilter> FilterClass, bool bAllowPartialPath)
	{
		return GetPathFollowingComponent()->StandInRequest(Goal, Goal->GetActorLocation(), AcceptanceRadius);
	}

	EPathFollowingRequestResult::Type MoveToLocation(const FVector& Dest, float AcceptanceRadius, bool bStopOnOverlap, bool bUsePathfinding, bool bProjectDestinationToNavigation, bool bCanStrafe, TSubclassOf<UNavigationQueryFilter> FilterClass, bool bAllowPartialPath)
	{
		return GetPathFollowingComponent()->StandInRequest(nullptr, Dest, AcceptanceRadius);
	}

	void SetFocalPoint(FVector NewFocus, EAIFocusPriority::Type InPriority = EAIFocusPriority::Gameplay) { StandInFocus = NewFocus; }
	void SetFocus(AActor* NewFocus, EAIFocusPriority::Type InPriority = EAIFocusPriority::Gameplay) { StandInFocus = NewFocus->GetActorLocation(); }
	void ClearFocus(EAIFocusPriority::Type InPriority) { StandInFocus.reset(); }
	bool LineOfSightTo(const AActor* Other) const { return Other && !StandInHidden.Contains(Other); }

	std::optional<FVector> StandInFocus;
	TArray<const AActor*> StandInHidden;

protected:
	void OnUnPossess() override
	{
		Super::OnUnPossess();
		if (UBrainComponent* Brain = FindComponentByClass<UBrainComponent>()) Brain->Cleanup();
	}

	TObjectPtr<UBlackboardComponent> Blackboard;
};
