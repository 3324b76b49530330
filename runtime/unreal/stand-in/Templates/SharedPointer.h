// Stand-in: shared pointers.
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
struct TSharedRef
{
	template <class Derived>
	TSharedRef(StandIn::TShareable<Derived> Raw) : StandInObject(Raw.Object) {}

	T* operator->() const { return StandInObject.get(); }

	std::shared_ptr<T> StandInObject;
};

template <class T>
struct TSharedPtr
{
	TSharedPtr(std::shared_ptr<T> Object = nullptr) : StandInObject(Object) {}
	TSharedPtr(StandIn::TShareable<T> Raw) : StandInObject(Raw.Object) {}

	bool IsValid() const { return StandInObject != nullptr; }
	T* operator->() const { return StandInObject.get(); }

	std::shared_ptr<T> StandInObject;
};

template <class T>
struct TWeakPtr
{
	void operator=(const TSharedRef<T>& Shared) { StandInObject = Shared.StandInObject; }
	TSharedPtr<T> Pin() const { return StandInObject.lock(); }

	std::weak_ptr<T> StandInObject;
};
