// Stand-in: world subsystems. A tickable one ticks only if its Initialize calls Super.
#pragma once

#include "UObject/Object.h"

namespace EWorldType { enum Type { None, Game, Editor, PIE, EditorPreview, GamePreview, GameRPC, Inactive }; }
class FSubsystemCollectionBase {};
struct TStatId {};

#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group) return TStatId()

class UWorldSubsystem : public UObject
{
	STANDIN_CLASS(UWorldSubsystem, UObject, CLASS_Abstract)

public:
	virtual bool ShouldCreateSubsystem(UObject* Outer) const { return DoesSupportWorldType(StandInWorldType); }
	virtual void Initialize(FSubsystemCollectionBase& Collection) {}
	virtual void Deinitialize() {}

	EWorldType::Type StandInWorldType = EWorldType::Game;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const { return true; }
};

class UTickableWorldSubsystem : public UWorldSubsystem
{
	STANDIN_CLASS(UTickableWorldSubsystem, UWorldSubsystem, CLASS_Abstract)

public:
	virtual void Initialize(FSubsystemCollectionBase& Collection) override { bStandInTicking = true; }
	virtual void Deinitialize() override { bStandInTicking = false; }
	virtual void Tick(float DeltaTime) {}
	virtual TStatId GetStatId() const { check(!"GetStatId must be overridden"); }

	bool bStandInTicking = false;
};
