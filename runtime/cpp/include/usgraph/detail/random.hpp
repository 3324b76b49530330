// A brain's own random numbers.
#ifndef USGRAPH_DETAIL_RANDOM_HPP
#define USGRAPH_DETAIL_RANDOM_HPP

#include <cstdint>

namespace usgraph::detail {

/// Advances a SplitMix64 and gives its top 24 bits as a float in [0, 1).
inline float draw(std::uint64_t& state) {
    state += 0x9E3779B97F4A7C15u;
    std::uint64_t z = state;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return static_cast<float>((z ^ (z >> 31)) >> 40) / 16777216.0f;
}

}  // namespace usgraph::detail

#endif
