// Stand-in: the engine, which keeps the world of its one context alive.
#pragma once

#include "Engine/World.h"

struct FWorldContext
{
	void SetCurrentWorld(UWorld* World) { StandIn::Root = World; }
};

struct UEngine
{
	FWorldContext& CreateNewWorldContext(EWorldType::Type WorldType) { return Context; }
	void DestroyWorldContext(UWorld* InWorld) { StandIn::Root = nullptr; }

private:
	FWorldContext Context;
};

inline UEngine StandInEngine;
inline UEngine* GEngine = &StandInEngine;
