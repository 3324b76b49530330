// Stand-in: AActor.
#pragma once

#include "Components/ActorComponent.h"
#include "Templates/Casts.h"
#include "Templates/SubclassOf.h"

class USceneComponent;

class AActor : public UObject
{
	STANDIN_CLASS(AActor, UObject, CLASS_None, StandInComponents)

public:
	AActor(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
	{
		UActorComponent::StandInAttach = [](UActorComponent& Component) { Component.GetOwner()->StandInComponents.Add(&Component); };
	}

	virtual UActorComponent* FindComponentByClass(const TSubclassOf<UActorComponent> ComponentClass) const
	{
		for (UActorComponent* Component : StandInComponents)
		{
			if (IsValid(Component) && Component->GetClass()->IsChildOf(ComponentClass)) return Component;
		}
		return nullptr;
	}

	template <class T>
	T* FindComponentByClass() const { return static_cast<T*>(FindComponentByClass(T::StaticClass())); }

	template <class T>
	void GetComponents(TArray<T*>& OutComponents, bool bIncludeFromChildActors = false) const
	{
		OutComponents.Reset();
		for (UActorComponent* Component : StandInComponents) if (IsValid(Component) && Cast<T>(Component)) OutComponents.Add(Cast<T>(Component));
	}

	FString GetActorNameOrLabel() const { return StandInLabel.IsEmpty() ? GetName() : StandInLabel; }
	FVector GetActorLocation() const { return StandInLocation; }
	FVector GetActorForwardVector() const { return StandInForward; }
	bool SetRootComponent(USceneComponent* NewRootComponent) { return bStandInHasRoot = NewRootComponent != nullptr; }

	bool SetActorLocation(const FVector& NewLocation)
	{
		if (bStandInHasRoot) StandInLocation = NewLocation;
		return bStandInHasRoot;
	}

	bool HasAuthority() const { return !bStandInProxy; }
	virtual void Destroyed() {}
	/** A controller's. */
	virtual void StandInLosePawn() {}

	bool Destroy()
	{
		if (bStandInDestroying) return true;
		bStandInDestroying = true;
		Destroyed();
		for (UActorComponent* Component : TArray(StandInComponents)) if (IsValid(Component)) Component->DestroyComponent();
		MarkAsGarbage();
		return true;
	}

	float CustomTimeDilation = 1.0f;

	TArray<TObjectPtr<UActorComponent>> StandInComponents;
	FString StandInLabel;
	FVector StandInLocation = FVector(0.0, 0.0, 0.0);
	FVector StandInForward = FVector(1.0, 0.0, 0.0);
	bool bStandInHasRoot = false;
	bool bStandInDestroying = false;
	/** Whether this is a client's copy of the server's actor. */
	bool bStandInProxy = false;
};
