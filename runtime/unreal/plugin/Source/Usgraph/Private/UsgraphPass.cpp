#include "Detail/UsgraphPass.h"

#include "GameFramework/Actor.h"
#include "UObject/UObjectGlobals.h"
#include "UsgraphComponent.h"
#include "UsgraphLog.h"

namespace UsgraphDetail
{
void FPass::Prepare(AActor* Owner, TSubclassOf<UUsgraphComponent> GraphClass)
{
	Component.Reset();
	if (!IsValid(Owner))
	{
		return;
	}
	if (!GraphClass.Get() || GraphClass->HasAnyClassFlags(CLASS_Abstract))
	{
		UsgraphWarnOnce(*Owner, TEXT("a Run Usgraph task fails, because its Graph is not set to a graph's component."));
		return;
	}
	UUsgraphComponent* Graph = Cast<UUsgraphComponent>(Owner->FindComponentByClass(GraphClass.Get()));
	if (!Graph)
	{
		Graph = NewObject<UUsgraphComponent>(Owner, GraphClass.Get());
		Graph->bStartAutomatically = false;
		Graph->RegisterComponent();
	}
	Component = Graph;
	Epoch = FRunner::Of(*Graph).GetEpoch() + 1;
}

EStatus FPass::Begin() const
{
	if (UUsgraphComponent* Graph = Component.Get())
	{
		FRunner::Of(*Graph).Switch(FRunner::EMode::Driven);
	}
	return Tick(0.0f);
}

EStatus FPass::Tick(float DeltaSeconds) const
{
	FRunner* Runner = GetRunner();
	return Runner ? Runner->Advance(DeltaSeconds) : EStatus::Failure;
}

void FPass::Abort() const
{
	if (FRunner* Runner = GetRunner())
	{
		Runner->Switch(FRunner::EMode::Stopped);
	}
}

FRunner* FPass::GetRunner() const
{
	UUsgraphComponent* Graph = Component.Get();
	return Graph && FRunner::Of(*Graph).GetEpoch() == Epoch && Graph->IsGraphRunning() ? &FRunner::Of(*Graph) : nullptr;
}
} // namespace UsgraphDetail
