// Where the editor's module and generated code meet during play. No game holds any of it.
#pragma once

#include "CoreMinimal.h"

#if WITH_EDITOR && !UE_BUILD_SHIPPING
#define USGRAPH_LIVE 1

#include <memory>

#include "Templates/Function.h"
#include "UObject/WeakObjectPtr.h"

class UObject;

namespace UsgraphDetail
{
/** Serves recorded ticks on a port of this machine. */
struct FLiveStream
{
	virtual ~FLiveStream() = default;
	/** 0 if no port could be had. */
	virtual int32 GetPort() const = 0;
	virtual void Flush() = 0;
	/** Begins a new recording, on the same port if it can. */
	virtual void Restart() = 0;
};

struct FLiveGraph
{
	TArray<uint8> Machine;
	/** The texts of its names, each ended by a zero. */
	TArray<uint8> Names;
};

struct FLive
{
	static USGRAPH_API FLive& Get();

	void Meet(uint64 Entity, const UObject& Object) const
	{
		if (OnEntity)
		{
			OnEntity(Entity, Object);
		}
	}

	/** By name, each graph as it last was without errors. Graphs look here whenever Checks has gone up. */
	TMap<FString, FLiveGraph> Graphs;
	uint32 Checks = 0;
	TFunction<void(const FString& Graph, const FString& Cause)> OnRefused;

	/** While it is set, it hears of each object that a graph is given. */
	TFunction<void(uint64 Entity, const UObject& Object)> OnEntity;
	/** The Gameplay Debugger's actor. */
	FWeakObjectPtr Debugged;
};
} // namespace UsgraphDetail
#else
#define USGRAPH_LIVE 0
#endif

// Whether generated code takes part. A game's module may define it as 0.
#ifndef USGRAPH_LIVE_GRAPHS
#define USGRAPH_LIVE_GRAPHS USGRAPH_LIVE
#endif
