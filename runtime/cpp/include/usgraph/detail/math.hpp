// The functions of the language, with the steps of docs/arithmetic.md: the same bits as the Rust runtime.
#ifndef USGRAPH_DETAIL_MATH_HPP
#define USGRAPH_DETAIL_MATH_HPP

#include <cstdint>
#include <cstring>

#include "exact.hpp"

#if defined(__GNUC__) || defined(__clang__)
#define USGRAPH_SQRT __builtin_sqrtf
#else
#include <cmath>
#define USGRAPH_SQRT std::sqrt
#endif

USGRAPH_EXACT_BEGIN
namespace usgraph::detail {

/// Adding this to a float below 2^22 rounds it to a whole number, which is left in the low bits.
inline constexpr float round_shift = 12582912.0f;
/// From here up every float is whole.
inline constexpr float all_whole = 8388608.0f;
inline constexpr float ln_2 = 0.693147180559945309f;
inline constexpr float infinite = __builtin_huge_valf();
inline constexpr float not_a_number = __builtin_nanf("0");
inline constexpr std::uint32_t sign_bit = 0x80000000u;

USGRAPH_INLINE std::uint32_t to_bits(float value) {
    std::uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

USGRAPH_INLINE float from_bits(std::uint32_t bits) {
    float value;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

USGRAPH_INLINE bool is_nan(float x) { return (to_bits(x) & ~sign_bit) > 0x7F800000u; }
USGRAPH_INLINE float magnitude(float x) { return from_bits(to_bits(x) & ~sign_bit); }
USGRAPH_INLINE float with_sign(float x, float of) { return from_bits((to_bits(x) & ~sign_bit) | (to_bits(of) & sign_bit)); }

/// The test keeps the C library from writing `errno`.
USGRAPH_INLINE float square_root(float x) { return x < 0.0f ? not_a_number : USGRAPH_SQRT(x); }

/// `condition ? then : otherwise` without a branch, which the inputs of a crowd would mispredict.
USGRAPH_INLINE float choose(bool condition, float then, float otherwise) {
    const std::uint32_t mask = 0u - static_cast<std::uint32_t>(condition);
    return from_bits((to_bits(then) & mask) | (to_bits(otherwise) & ~mask));
}

/// The language's `min` and `max`, for a `b` that is known to be a number.
USGRAPH_INLINE float at_most(float a, float b) { return b < a ? b : a; }
USGRAPH_INLINE float at_least(float a, float b) { return b > a ? b : a; }

/// NaN if either is, and `a` if they are equal.
USGRAPH_INLINE float lesser(float a, float b) { return is_nan(b) ? b : at_most(a, b); }
USGRAPH_INLINE float greater(float a, float b) { return is_nan(b) ? b : at_least(a, b); }

USGRAPH_INLINE std::int32_t wrap(std::int64_t value) { return static_cast<std::int32_t>(static_cast<std::uint32_t>(value)); }
USGRAPH_INLINE std::int32_t int_add(std::int64_t a, std::int64_t b) { return wrap(a + b); }
USGRAPH_INLINE std::int32_t int_subtract(std::int64_t a, std::int64_t b) { return wrap(a - b); }
USGRAPH_INLINE std::int32_t int_multiply(std::int64_t a, std::int64_t b) { return wrap(a * b); }
USGRAPH_INLINE bool int_less(std::int32_t a, std::int32_t b) { return a < b; }
USGRAPH_INLINE bool holds(std::uint64_t slot, std::uint64_t number) { return slot == number; }

template <class A, class B>
USGRAPH_INLINE bool same(A a, B b) {
    return a == b;
}

/// Never negative, and 0 for a divisor of 0.
USGRAPH_INLINE std::int32_t int_remainder(std::int64_t a, std::int64_t b) {
    if (b == 0) return 0;
    const std::int64_t rest = a % b;
    return wrap(rest < 0 ? rest + (b < 0 ? -b : b) : rest);
}

/// Rounds towards zero, saturating; NaN gives 0.
USGRAPH_INLINE std::int32_t to_int(float x) {
    if (is_nan(x)) return 0;
    return x >= 2147483648.0f ? INT32_MAX : x <= -2147483648.0f ? INT32_MIN : static_cast<std::int32_t>(x);
}

/// `a + b * c`, rounded twice.
USGRAPH_INLINE float plus_product(float a, float b, float c) { return a + rounded(b * c); }

USGRAPH_INLINE float round_down(float x) {
    const float shift = with_sign(all_whole, x);
    const float nearest = with_sign(rounded(rounded(x) + shift) - shift, x);
    return magnitude(x) < all_whole ? choose(nearest > x, nearest - 1.0f, nearest) : x;
}

/// 2 to the power `t`, for NaN or `t` from -127 to 128.
USGRAPH_INLINE float power_of_two(float t) {
    constexpr float biased = round_shift + 127.0f;
    t = rounded(t);
    const float whole = rounded(t + biased);
    const float f = t - (whole - biased);
    const float square = f * f;
    const float low = plus_product(0.24022242f, f, 0.055507337f);
    const float high = plus_product(low, square, plus_product(0.009671513f, f, 0.0013264727f));
    return plus_product(plus_product(1.0f, f, ln_2), square, high) * from_bits(to_bits(whole) << 23);
}

USGRAPH_INLINE float exponential(float x) {
    return power_of_two(at_most(at_least(x * 1.44269504088896341f, -127.0f), 128.0f));
}

inline float logarithm(float x) {
    if (!(x > 0.0f)) return x == 0.0f ? -infinite : not_a_number;
    if (!(x < infinite)) return x;
    constexpr std::uint32_t root_half = 0x3F3504F3u;
    const bool tiny = x < FLT_MIN;
    const std::uint32_t offset = to_bits(tiny ? x * all_whole : x) - root_half;
    const float exponent = static_cast<float>((static_cast<std::int32_t>(offset) >> 23) - (tiny ? 23 : 0));
    const float m = from_bits((offset & 0x007FFFFFu) + root_half);
    const float s = (m - 1.0f) / (m + 1.0f);
    const float z = s * s;
    const float tail = plus_product(0.4f, z, plus_product(0.2857143f, z, 0.22222222f));
    const float series = s * plus_product(2.0f, z, plus_product(0.6666667f, z, tail));
    return rounded(exponent * ln_2) + rounded(series);
}

inline float power(float base, float exponent) {
    if (is_nan(base) || is_nan(exponent)) return not_a_number;
    const float size = magnitude(exponent);
    const bool whole = round_down(exponent) == exponent;
    if (whole && size < 16.0f) {
        const auto bits = static_cast<std::uint32_t>(size);
        const float square = base * base;
        const float fourth = square * square;
        float product = bits & 1 ? base : 1.0f;
        if (bits & 2) product *= square;
        if (bits & 4) product *= fourth;
        if (bits & 8) product *= fourth * fourth;
        return exponent < 0.0f ? 1.0f / product : product;
    }
    if (exponent == 0.5f) return square_root(base);
    const float unsigned_power = magnitude(base) == 1.0f ? 1.0f : exponential(exponent * logarithm(magnitude(base)));
    if (!(base < 0.0f)) return unsigned_power;
    if (!whole) return not_a_number;
    return round_down(exponent * 0.5f) != exponent * 0.5f ? -unsigned_power : unsigned_power;
}

/// The sine of `x` plus that many quarter turns.
inline float quarter_turns(float x, std::uint32_t turns) {
    const float shifted = rounded(plus_product(round_shift, x, 0.636619772367581343f));
    const float n = shifted - round_shift;
    // A quarter turn in three parts, the first two short enough for their products to be exact.
    const float r = ((rounded(x) - rounded(n * 1.5703125f)) - rounded(n * 4.837513e-4f)) - rounded(n * 7.54979e-8f);
    const float z = r * r;
    const float odd = plus_product(0.008333334f, z, plus_product(-1.984127e-4f, z, 2.755732e-6f));
    const float even = plus_product(0.041666668f, z, plus_product(-0.0013888889f, z, 2.4801588e-5f));
    const float of_odd = r * plus_product(1.0f, z, plus_product(-0.16666667f, z, odd));
    const float of_even = plus_product(1.0f, z, plus_product(-0.5f, z, even));
    const std::uint32_t quadrant = to_bits(shifted) + turns;
    const float value = choose((quadrant & 1) == 0, of_odd, of_even);
    return at_most(at_least(choose((quadrant & 2) == 0, value, -value), -1.0f), 1.0f);
}

USGRAPH_INLINE float sine(float x) { return quarter_turns(x, 0); }
USGRAPH_INLINE float cosine(float x) { return quarter_turns(x, 1); }

}  // namespace usgraph::detail
USGRAPH_EXACT_END

#undef USGRAPH_SQRT
#endif
