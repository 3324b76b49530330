// Stand-in: UBrainComponent. A message for a controller goes to the first of its brain components alone.
#pragma once

#include "AITypes.h"
#include "Components/ActorComponent.h"

class AAIController;
class UBlackboardComponent;

struct FAIMessage {};

class UBrainComponent : public UActorComponent
{
	STANDIN_CLASS(UBrainComponent, UActorComponent, CLASS_None, BlackboardComp)

public:
	UBrainComponent(const FObjectInitializer& ObjectInitializer) { PrimaryComponentTick.bCanEverTick = true; }

	virtual FString GetDebugInfoString() const { return TEXT(""); }
	virtual void StartLogic() {}
	virtual void RestartLogic() {}
	virtual void StopLogic(const FString& Reason) {}
	virtual void Cleanup() {}
	virtual void PauseLogic(const FString& Reason) {}
	virtual bool IsRunning() const { return false; }
	virtual bool IsPaused() const { return false; }
	virtual void HandleMessage(const FAIMessage& Message) { ++StandInMessages; }
	void CacheBlackboardComponent(UBlackboardComponent* BBComp) { BlackboardComp = BBComp; }
	AAIController* GetAIOwner() const { return reinterpret_cast<AAIController*>(GetOwner()); }

	virtual EAILogicResuming::Type ResumeLogic(const FString& Reason)
	{
		if (!bStandInRestartOnUnlock) return EAILogicResuming::Continue;
		bStandInRestartOnUnlock = false;
		RestartLogic();
		return EAILogicResuming::RestartedInstead;
	}

	int32 StandInMessages = 0;
	bool bStandInRestartOnUnlock = false;

protected:
	TObjectPtr<UBlackboardComponent> BlackboardComp;
};
