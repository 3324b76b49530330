// Stand-in: the base of StateTree tasks, which are const.
#pragma once

#include "UObject/Object.h"

struct FStateTreeExecutionContext;
struct FStateTreeTransitionResult {};
enum class EStateTreeRunStatus : uint8 { Running, Failed, Succeeded, Stopped, Unset };

struct FStateTreeTaskCommonBase
{
	virtual ~FStateTreeTaskCommonBase() = default;
	virtual const UStruct* GetInstanceDataType() const { return nullptr; }
	virtual EStateTreeRunStatus EnterState(FStateTreeExecutionContext& Context, const FStateTreeTransitionResult& Transition) const { return EStateTreeRunStatus::Running; }
	virtual EStateTreeRunStatus Tick(FStateTreeExecutionContext& Context, const float DeltaTime) const { return EStateTreeRunStatus::Running; }
	virtual void ExitState(FStateTreeExecutionContext& Context, const FStateTreeTransitionResult& Transition) const {}
};
