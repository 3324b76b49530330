// A brain's own random numbers.
#ifndef USGRAPH_DETAIL_RANDOM_HPP
#define USGRAPH_DETAIL_RANDOM_HPP

#include <cstdint>

namespace usgraph::detail {

/// Advances as `draw` does.
inline void skip(std::uint64_t& state) { state += 0x9E3779B97F4A7C15u; }

/// Advances a SplitMix64 and gives its top 24 bits as a float in [0, 1).
inline float draw(std::uint64_t& state) {
    skip(state);
    std::uint64_t z = state;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return static_cast<float>(static_cast<std::int32_t>((z ^ (z >> 31)) >> 40)) / 16777216.0f;
}

/// What `draw` would give.
inline float peek(std::uint64_t state) { return draw(state); }

}  // namespace usgraph::detail

#endif
