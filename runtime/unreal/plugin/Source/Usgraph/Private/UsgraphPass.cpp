#include "UsgraphPass.h"

#include "GameFramework/Actor.h"
#include "UObject/UObjectGlobals.h"
#include "UsgraphComponent.h"
#include "UsgraphLog.h"

void FUsgraphPass::Prepare(AActor* Owner, TSubclassOf<UUsgraphComponent> GraphClass)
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
	Epoch = Graph->Epoch + 1;
}

EUsgraphStatus FUsgraphPass::Begin() const
{
	if (UUsgraphComponent* Graph = Component.Get())
	{
		Graph->Switch(UUsgraphComponent::EMode::Driven);
	}
	return Tick(0.0f);
}

EUsgraphStatus FUsgraphPass::Tick(float DeltaSeconds) const
{
	UUsgraphComponent* Graph = GetGraph();
	return Graph ? Graph->Advance(DeltaSeconds) : EUsgraphStatus::Failure;
}

void FUsgraphPass::Abort() const
{
	if (UUsgraphComponent* Graph = GetGraph())
	{
		Graph->StopGraph();
	}
}

UUsgraphComponent* FUsgraphPass::GetGraph() const
{
	UUsgraphComponent* Graph = Component.Get();
	return Graph && Graph->Epoch == Epoch ? Graph : nullptr;
}
