// Stand-in: UNavModifierComponent. It marks the box and class that it has when it is registered, and no later ones.
#pragma once

#include "GameFramework/Actor.h"
#include "NavAreas/NavArea.h"

class UNavModifierComponent : public UActorComponent
{
	STANDIN_CLASS(UNavModifierComponent, UActorComponent, CLASS_None)

public:
	void SetAreaClass(TSubclassOf<UNavArea> NewAreaClass) { AreaClass = NewAreaClass; }

	virtual void BeginPlay() override
	{
		Super::BeginPlay();
		StandInMarked = {GetOwner()->GetActorLocation(), FailsafeExtent, AreaClass};
	}

	TSubclassOf<UNavArea> AreaClass;
	FVector FailsafeExtent = FVector(100.0, 100.0, 100.0);
	struct FStandInBox { FVector Centre, Extent; UClass* Area; } StandInMarked;
};
