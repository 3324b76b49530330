// Stand-in: TArray, with its range check.
#pragma once

#include "HAL/Platform.h"

template <class T>
class TArray
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> List) : Items(List) {}

	int32 Num() const { return static_cast<int32>(Items.size()); }
	bool IsEmpty() const { return Items.empty(); }
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
	int32 Add(const T& Item) { Items.push_back(Item); return Num() - 1; }
	T& AddDefaulted_GetRef() { return Items.emplace_back(); }
	void Append(std::initializer_list<T> List) { Items.insert(Items.end(), List); }
	void SetNum(int32 Count) { Items.resize(static_cast<std::size_t>(Count)); }
	void Append(const TArray& More) { Items.insert(Items.end(), More.begin(), More.end()); }
	template <class... Types> int32 Emplace(Types&&... Arguments) { Items.emplace_back(static_cast<Types&&>(Arguments)...); return Num() - 1; }
	template <class TestType> int32 RemoveAll(TestType Test) { return static_cast<int32>(std::erase_if(Items, Test)); }
	int32 AddUnique(const T& Item) { return Contains(Item) ? Find(Item) : Add(Item); }
	T Pop() { T Last = (*this)[Num() - 1]; Items.pop_back(); return Last; }
	void Reserve(int32 Count) { Items.reserve(static_cast<std::size_t>(Count)); }
	void Reset() { Items.clear(); }
	T* GetData() { return Items.data(); }
	const T* GetData() const { return Items.data(); }

	bool Contains(const T& Wanted) const
	{
		for (const T& Item : Items) if (Item == Wanted) return true;
		return false;
	}

	int32 Find(const T& Wanted) const
	{
		for (int32 Index = 0; Index < Num(); ++Index) if (GetData()[Index] == Wanted) return Index;
		return INDEX_NONE;
	}

	T& operator[](int32 Index) { check(Index >= 0 && Index < Num()); return GetData()[Index]; }
	const T& operator[](int32 Index) const { check(Index >= 0 && Index < Num()); return GetData()[Index]; }
	T* begin() { return GetData(); }
	T* end() { return GetData() + Num(); }
	const T* begin() const { return GetData(); }
	const T* end() const { return GetData() + Num(); }

private:
	std::vector<T> Items;
};
