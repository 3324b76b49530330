// Ticks many agents at once.
#pragma once

#include "CoreMinimal.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "UsgraphCrowdSubsystem.generated.h"

class UUsgraphComponent;

/** Ticks the components that have Tick In Crowd, all those of one graph together, so that they score in vector lanes. */
UCLASS()
class USGRAPH_API UUsgraphCrowdSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

private:
	friend class UUsgraphComponent;

	struct FCrowd
	{
		const UClass* GraphClass = nullptr;
		TArray<TWeakObjectPtr<UUsgraphComponent>> Members;
	};

	void Add(UUsgraphComponent& Graph);
	static void TickCrowd(const TArray<TWeakObjectPtr<UUsgraphComponent>>& Members, float DeltaTime);

	TArray<FCrowd> Crowds;
};
