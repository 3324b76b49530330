// Stand-in: TSharedRef.
#pragma once

#include "HAL/Platform.h"

namespace StandIn
{
template <class T>
struct TShareable { T* Object; };
} // namespace StandIn

template <class T>
StandIn::TShareable<T> MakeShareable(T* Object) { return {Object}; }

template <class T>
class TSharedRef
{
public:
	template <class Derived>
	TSharedRef(StandIn::TShareable<Derived> Raw) : Object(Raw.Object) {}

	T* operator->() const { return Object.get(); }

private:
	std::shared_ptr<T> Object;
};
