// Time as whole microseconds, which timers count without drift.
#ifndef USGRAPH_DETAIL_TIME_HPP
#define USGRAPH_DETAIL_TIME_HPP

#include "math.hpp"

USGRAPH_EXACT_BEGIN
namespace usgraph::detail {

inline float seconds(std::uint64_t micros) { return static_cast<float>(static_cast<double>(micros) / 1e6); }

/// Reads a counter that is 0 until the event first happens, and from then on the microseconds since, plus 1.
inline float seconds_since(std::uint64_t counter) { return counter == 0 ? infinite : seconds(counter - 1); }

/// A duration, rounded to the nearest. Negative or NaN is 0.
inline std::uint64_t duration_micros(float length) {
    const double micros = rounded(static_cast<double>(length) * 1e6) + 0.5;
    if (is_nan(length) || micros < 0.0) return 0;
    return micros >= 18446744073709551616.0 ? UINT64_MAX : static_cast<std::uint64_t>(micros);
}

/// A tick's length, rounded up. A float that is the nearest to a whole number of microseconds counts as that number.
inline std::uint64_t tick_micros(float dt) {
    const std::uint64_t nearest = duration_micros(dt);
    return nearest != UINT64_MAX && seconds(nearest) < dt ? nearest + 1 : nearest;
}

USGRAPH_INLINE std::uint64_t count_down(std::uint64_t timer, std::uint64_t micros) {
    return timer - (timer < micros ? timer : micros);
}

USGRAPH_INLINE std::uint64_t count_up(std::uint64_t counter, std::uint64_t micros) {
    return micros > UINT64_MAX - counter ? UINT64_MAX : counter + micros;
}

/// Advances a counter that `seconds_since` reads.
USGRAPH_INLINE std::uint64_t count_since(std::uint64_t counter, std::uint64_t micros) {
    return counter == 0 ? 0 : count_up(counter, micros);
}

}  // namespace usgraph::detail
USGRAPH_EXACT_END

#endif
