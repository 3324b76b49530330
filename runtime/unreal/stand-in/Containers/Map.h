// Stand-in: TMap. Its order is unspecified in the engine, so here it is the reverse of what a test would expect.
#pragma once

#include "Containers/Array.h"

template <class KeyType, class ValueType>
struct TPair
{
	KeyType Key;
	ValueType Value;
};

template <class KeyType, class ValueType>
class TMap
{
public:
	void Add(const KeyType& Key, const ValueType& Value)
	{
		Remove(Key);
		Pairs.insert(Pairs.begin(), {Key, Value});
	}

	const ValueType* Find(const KeyType& Key) const
	{
		for (const auto& Pair : Pairs) if (Pair.Key == Key) return &Pair.Value;
		return nullptr;
	}

	ValueType FindRef(const KeyType& Key) const { return Contains(Key) ? *Find(Key) : ValueType(); }
	bool Contains(const KeyType& Key) const { return Find(Key) != nullptr; }
	void Remove(const KeyType& Key) { std::erase_if(Pairs, [&](const auto& Pair) { return Pair.Key == Key; }); }
	void Reset() { Pairs.clear(); }
	void GetKeys(TArray<KeyType>& OutKeys) const { for (const auto& Pair : Pairs) OutKeys.Add(Pair.Key); }
	auto begin() const { return Pairs.begin(); }
	auto end() const { return Pairs.end(); }

private:
	std::vector<TPair<KeyType, ValueType>> Pairs;
};
