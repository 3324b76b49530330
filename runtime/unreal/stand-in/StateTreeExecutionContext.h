// Stand-in: one agent's view of a StateTree of one task.
#pragma once

#include "StateTreeTaskBase.h"

struct FStateTreeExecutionContext
{
	template <class NodeType>
	typename NodeType::FInstanceDataType& GetInstanceData(const NodeType& Node) const
	{
		check(Node.GetInstanceDataType() == NodeType::FInstanceDataType::StaticStruct());
		return *static_cast<typename NodeType::FInstanceDataType*>(StandInData);
	}

	void* StandInData = nullptr;
};
