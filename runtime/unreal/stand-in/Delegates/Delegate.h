// Stand-in: dynamic multicast delegates. Tests listen with StandInAdd.
#pragma once

#include "HAL/Platform.h"

namespace StandIn
{
template <class... ParamTypes>
class TMulticast
{
public:
	void Broadcast(ParamTypes... Params) const { for (const auto& Listener : std::vector(Listeners)) Listener(Params...); }
	void StandInAdd(std::function<void(ParamTypes...)> Listener) { Listeners.push_back(Listener); }

private:
	std::vector<std::function<void(ParamTypes...)>> Listeners;
};
} // namespace StandIn

#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) class Name : public StandIn::TMulticast<> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, NameA) class Name : public StandIn::TMulticast<A> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, NameA, B, NameB) class Name : public StandIn::TMulticast<A, B> {}
