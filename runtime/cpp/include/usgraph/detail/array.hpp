// Arrays that can be copied and can be empty, and the columns that lanes read and write.
#ifndef USGRAPH_DETAIL_ARRAY_HPP
#define USGRAPH_DETAIL_ARRAY_HPP

#include <cstddef>
#include <cstdint>
#include <utility>

#include "exact.hpp"

namespace usgraph::detail {

/// How many agents or records a column holds: a whole number of the widest vectors.
inline constexpr std::size_t batch_lanes = 32;
/// How many of one agent's curves are scored side by side.
inline constexpr std::size_t pack_lanes = 8;

template <class T, std::size_t Size>
struct Array {
    T at[Size > 0 ? Size : 1];

    USGRAPH_INLINE T& operator[](std::size_t index) { return at[index]; }
    USGRAPH_INLINE const T& operator[](std::size_t index) const { return at[index]; }
};

/// Rows of words, each with a word for every lane of a batch.
template <std::size_t Rows>
struct alignas(64) Columns : Array<Array<std::uint32_t, batch_lanes>, Rows> {};

/// What is read from a batch of records.
template <class Entity, std::size_t Words, std::size_t Entities>
struct Batch {
    Columns<Words> words;
    Array<Array<Entity, batch_lanes>, Entities> entities;

    USGRAPH_INLINE void put(std::size_t lane, const Array<std::uint32_t, Words>& scalars, const Array<Entity, Entities>& ids) {
        scatter(lane, scalars, std::make_index_sequence<Words>());
        for (std::size_t row = 0; row < Entities; ++row) entities[row][lane] = ids[row];
    }

private:
    template <std::size_t... Row>
    USGRAPH_INLINE void scatter([[maybe_unused]] std::size_t lane, [[maybe_unused]] const Array<std::uint32_t, Words>& scalars, std::index_sequence<Row...>) {
        [[maybe_unused]] const std::uint32_t done[] = {0, (words[Row][lane] = scalars[Row])...};
    }
};

/// Room for a `Batch`, which costs nothing until a record comes.
template <class Entity, std::size_t Words, std::size_t Entities>
class Records {
public:
    // Not defaulted, which would clear the batch.
    Records() {}

    /// Lanes are filled in order.
    USGRAPH_INLINE void put(std::size_t lane, const Array<std::uint32_t, Words>& words, const Array<Entity, Entities>& entities) {
        if (lane == 0) held.words = {};
        held.put(lane, words, entities);
    }

    USGRAPH_INLINE const Batch<Entity, Words, Entities>& batch() const { return held; }

    /// For a whole batch, which needs no clearing.
    USGRAPH_INLINE Batch<Entity, Words, Entities>& uncleared() { return held; }

private:
    union {
        Batch<Entity, Words, Entities> held;
    };
};

}  // namespace usgraph::detail

#endif
