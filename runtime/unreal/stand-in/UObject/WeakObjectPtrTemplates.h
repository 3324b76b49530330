// Stand-in: TWeakObjectPtr.
#pragma once

#include "UObject/WeakObjectPtr.h"

template <class T>
class TWeakObjectPtr
{
public:
	TWeakObjectPtr() = default;
	TWeakObjectPtr(T* Object) : Weak(Object) {}

	T* Get() const { return static_cast<T*>(Weak.Get()); }
	T* operator->() const { return Get(); }
	T& operator*() const { return *Get(); }
	bool IsValid() const { return Weak.Get() != nullptr; }
	/** As in the engine, all that are stale are equal. */
	bool operator==(const TWeakObjectPtr& Other) const { return Get() == Other.Get(); }
	void Reset() { Weak = FWeakObjectPtr(); }

private:
	FWeakObjectPtr Weak;
};
