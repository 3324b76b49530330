// Lets code that knows only the engine's brain component start, stop and pause graphs.
#pragma once

#include "BrainComponent.h"
#include "CoreMinimal.h"
#include "UsgraphBrainComponent.generated.h"

class UUsgraphComponent;

/**
 * Add it to an AI controller, which takes it as its Brain Component. It reaches the graphs on the controller and on its
 * pawn, except those that a tree runs.
 */
UCLASS(ClassGroup = AI, meta = (BlueprintSpawnableComponent))
class USGRAPH_API UUsgraphBrainComponent : public UBrainComponent
{
	GENERATED_BODY()

public:
	UUsgraphBrainComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual void StartLogic() override;
	virtual void RestartLogic() override;
	virtual void StopLogic(const FString& Reason) override;
	virtual void Cleanup() override;
	virtual void PauseLogic(const FString& Reason) override;
	virtual EAILogicResuming::Type ResumeLogic(const FString& Reason) override;
	virtual bool IsRunning() const override;
	virtual bool IsPaused() const override;
	virtual void HandleMessage(const FAIMessage& Message) override;
	virtual FString GetDebugInfoString() const override;

private:
	TArray<UUsgraphComponent*> FindGraphs() const;
	/** Those of Run Behavior Tree tasks, for instance. */
	TArray<UBrainComponent*> FindTrees() const;
};
