// Stand-in: TSet.
#pragma once

#include "Containers/Array.h"

template <class T>
class TSet
{
public:
	void Add(const T& Item) { if (!Contains(Item)) Items.Add(Item); }
	bool Contains(const T& Item) const { return Items.Contains(Item); }
	void Reset() { Items.Reset(); }

private:
	TArray<T> Items;
};
