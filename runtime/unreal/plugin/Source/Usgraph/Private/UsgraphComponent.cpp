#include "UsgraphComponent.h"

#include "Engine/World.h"
#include "UsgraphCrowdSubsystem.h"

UUsgraphComponent::UUsgraphComponent()
{
	PrimaryComponentTick.bCanEverTick = true;
}

void UUsgraphComponent::BeginPlay()
{
	Super::BeginPlay();
	if (UUsgraphCrowdSubsystem* Crowds = bTickInCrowd && !bUsgraphInCrowd ? GetWorld()->GetSubsystem<UUsgraphCrowdSubsystem>() : nullptr)
	{
		Crowds->Add(*this);
		bUsgraphInCrowd = true;
		SetComponentTickEnabled(false);
	}
	if (bStartAutomatically && !IsGraphRunning())
	{
		StartGraph();
	}
}

void UUsgraphComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	UsgraphRunner.End();
	Super::EndPlay(EndPlayReason);
}

void UUsgraphComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (!bUsgraphInCrowd && UsgraphRunner.TicksItself() && UsgraphRunner.TakeTurn(DeltaTime))
	{
		UsgraphRunner.Advance(DeltaTime);
	}
}

void UUsgraphComponent::StartGraph()
{
	if (UsgraphRunner.GetMode() != UsgraphDetail::FRunner::EMode::Looping)
	{
		UsgraphRunner.Switch(UsgraphDetail::FRunner::EMode::Looping);
	}
}

void UUsgraphComponent::RunOnePass()
{
	UsgraphRunner.Switch(UsgraphDetail::FRunner::EMode::OnePass);
}

void UUsgraphComponent::StopGraph()
{
	UsgraphRunner.Switch(UsgraphDetail::FRunner::EMode::Stopped);
}

void UUsgraphComponent::SetGraphPaused(bool bPaused)
{
	UsgraphRunner.SetPaused(bPaused);
}

void UUsgraphComponent::Rethink()
{
	UsgraphRunner.Rethink();
}

bool UUsgraphComponent::IsGraphRunning() const
{
	return UsgraphRunner.GetMode() != UsgraphDetail::FRunner::EMode::Stopped;
}

bool UUsgraphComponent::IsGraphPaused() const
{
	return UsgraphRunner.IsPaused();
}

void UUsgraphComponent::FinishExecute(FUsgraphRun Run, bool bSuccess)
{
	UsgraphRunner.Finish(Run, bSuccess);
}

FUsgraphSave UUsgraphComponent::SaveGraphState()
{
	return UsgraphRunner.Save();
}

bool UUsgraphComponent::LoadGraphState(const FUsgraphSave& SavedState)
{
	return UsgraphRunner.Load(SavedState);
}

#if !UE_BUILD_SHIPPING
TArray<FString> UUsgraphComponent::DescribeGraph()
{
	return UsgraphRunner.Describe();
}
#endif
