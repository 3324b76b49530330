#include "UsgraphBrainComponent.h"

#include "AIController.h"
#include "BehaviorTree/BehaviorTreeComponent.h"
#include "GameFramework/Pawn.h"
#include "UsgraphComponent.h"

UUsgraphBrainComponent::UUsgraphBrainComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

void UUsgraphBrainComponent::StartLogic()
{
	for (UUsgraphComponent* Graph : FindGraphs())
	{
		Graph->StartGraph();
	}
}

void UUsgraphBrainComponent::RestartLogic()
{
	StopLogic(TEXT("Restart"));
	StartLogic();
}

void UUsgraphBrainComponent::StopLogic(const FString& Reason)
{
	for (UUsgraphComponent* Graph : FindGraphs())
	{
		Graph->StopGraph();
	}
}

void UUsgraphBrainComponent::Cleanup()
{
	StopLogic(TEXT("Cleanup"));
}

void UUsgraphBrainComponent::PauseLogic(const FString& Reason)
{
	for (UUsgraphComponent* Graph : FindGraphs())
	{
		Graph->SetGraphPaused(true);
	}
	for (UBrainComponent* Tree : FindTrees())
	{
		Tree->PauseLogic(Reason);
	}
}

EAILogicResuming::Type UUsgraphBrainComponent::ResumeLogic(const FString& Reason)
{
	for (UUsgraphComponent* Graph : FindGraphs())
	{
		Graph->SetGraphPaused(false);
	}
	for (UBrainComponent* Tree : FindTrees())
	{
		Tree->ResumeLogic(Reason);
	}
	return Super::ResumeLogic(Reason);
}

bool UUsgraphBrainComponent::IsRunning() const
{
	for (const UUsgraphComponent* Graph : FindGraphs())
	{
		if (Graph->IsGraphRunning() && !Graph->IsGraphPaused())
		{
			return true;
		}
	}
	return false;
}

bool UUsgraphBrainComponent::IsPaused() const
{
	for (const UUsgraphComponent* Graph : FindGraphs())
	{
		if (Graph->IsGraphPaused())
		{
			return true;
		}
	}
	return false;
}

void UUsgraphBrainComponent::HandleMessage(const FAIMessage& Message)
{
	Super::HandleMessage(Message);
	// The engine sends a controller's messages to its first brain component alone.
	for (UBrainComponent* Tree : FindTrees())
	{
		Tree->HandleMessage(Message);
	}
}

FString UUsgraphBrainComponent::GetDebugInfoString() const
{
	FString Lines;
#if !UE_BUILD_SHIPPING
	for (UUsgraphComponent* Graph : FindGraphs())
	{
		Lines += FString::Printf(TEXT("%s\n"), *Graph->DescribeGraph()[0]);
	}
#endif
	return Lines;
}

TArray<UUsgraphComponent*> UUsgraphBrainComponent::FindGraphs() const
{
	TArray<UUsgraphComponent*> Graphs;
	const AActor* const Holders[] = {GetOwner(), GetAIOwner() ? GetAIOwner()->GetPawn() : nullptr};
	for (const AActor* Holder : Holders)
	{
		TArray<UUsgraphComponent*> Held;
		if (Holder)
		{
			Holder->GetComponents(Held);
		}
		Graphs.Append(Held);
	}
	Graphs.RemoveAll([](UUsgraphComponent* Graph) { return UsgraphDetail::FRunner::Of(*Graph).BelongsToTree(); });
	return Graphs;
}

TArray<UBrainComponent*> UUsgraphBrainComponent::FindTrees() const
{
	TArray<UBrainComponent*> Trees;
	if (GetOwner())
	{
		GetOwner()->GetComponents(Trees);
	}
	Trees.RemoveAll([](UBrainComponent* Brain) { return !Cast<UBehaviorTreeComponent>(Brain); });
	return Trees;
}
