// Stand-in: delegates. One that is bound to an object does nothing once that is garbage. Tests listen with StandInAdd.
#pragma once

#include "HAL/Platform.h"

struct FWeakObjectPtr;

struct FDelegateHandle
{
	bool IsValid() const { return StandInNumber != 0; }
	bool operator==(const FDelegateHandle&) const = default;

	int32 StandInNumber = 0;
};

namespace StandIn { inline int32 DelegatesMade = 0; }

template <class Signature>
class TDelegate;

template <class ResultType, class... ParamTypes>
class TDelegate<ResultType(ParamTypes...)>
{
public:
	template <class T, class MethodType, class WeakType = FWeakObjectPtr>
	static TDelegate CreateUObject(T* Object, MethodType Method)
	{
		return {[=, Weak = WeakType(Object)](ParamTypes... Params) { if (Weak.Get()) (Object->*Method)(Params...); }, Object};
	}

	template <class T, class MethodType>
	static TDelegate CreateRaw(T* Object, MethodType Method) { return {[=](ParamTypes... Params) { return (Object->*Method)(Params...); }, Object}; }

	template <class CallableType>
	static TDelegate CreateLambda(CallableType Callable) { return {Callable, nullptr}; }

	FDelegateHandle GetHandle() const { return StandInHandle; }
	void ExecuteIfBound(ParamTypes... Params) const { if (StandInCall) StandInCall(Params...); }

	std::function<ResultType(ParamTypes...)> StandInCall;
	const void* StandInObject = nullptr;
	FDelegateHandle StandInHandle = {++StandIn::DelegatesMade};
};

namespace StandIn
{
template <class... ParamTypes>
class TMulticast
{
public:
	using FDelegate = TDelegate<void(ParamTypes...)>;

	void Broadcast(ParamTypes... Params) const { for (const FDelegate& Listener : std::vector(Listeners)) Listener.ExecuteIfBound(Params...); }
	void RemoveAll(const void* Object) { std::erase_if(Listeners, [&](const FDelegate& Listener) { return Listener.StandInObject == Object; }); }
	void StandInAdd(std::function<void(ParamTypes...)> Listener) { Listeners.push_back({Listener}); }

protected:
	std::vector<FDelegate> Listeners;
};

template <class... ParamTypes>
struct TNativeMulticast : TMulticast<ParamTypes...>
{
	template <class T, class MethodType>
	void AddUObject(T* Object, MethodType Method) { this->Listeners.push_back(TDelegate<void(ParamTypes...)>::CreateUObject(Object, Method)); }
	template <class T, class MethodType>
	void AddRaw(T* Object, MethodType Method) { this->Listeners.push_back(TDelegate<void(ParamTypes...)>::CreateRaw(Object, Method)); }
};

/** The method's parameters must be exactly the delegate's. */
template <class... ParamTypes>
struct TDynamicMulticast : TMulticast<ParamTypes...>
{
	template <class T>
	void AddDynamic(T* Object, void (T::*Method)(ParamTypes...)) { this->Listeners.push_back(TDelegate<void(ParamTypes...)>::CreateUObject(Object, Method)); }
};
} // namespace StandIn

using FSimpleMulticastDelegate = StandIn::TNativeMulticast<>;

#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) class Name : public StandIn::TDynamicMulticast<> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, NameA) class Name : public StandIn::TDynamicMulticast<A> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, NameA, B, NameB) class Name : public StandIn::TDynamicMulticast<A, B> {}
