// Hears AI Perception for a graph's ready-made events. It serves generated code alone.
#pragma once

#include "CoreMinimal.h"
#include "Detail/UsgraphPerception.h"
#include "Perception/AIPerceptionTypes.h"
#include "UObject/Object.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphListener.generated.h"

class UAIPerceptionComponent;
class UUsgraphComponent;

UCLASS()
class USGRAPH_API UUsgraphListener : public UObject
{
	GENERATED_BODY()

public:
	/** Moves to the perception that serves the graph now, if that has changed. */
	void Follow(UUsgraphComponent& Graph);

	TFunction<void(const UsgraphDetail::FStimulus&)> Hear;

private:
	UFUNCTION()
	void OnUpdated(AActor* Actor, FAIStimulus Stimulus);

	TWeakObjectPtr<UAIPerceptionComponent> Perception;
	FWeakObjectPtr ForPawn;
	FWeakObjectPtr ForController;
};
