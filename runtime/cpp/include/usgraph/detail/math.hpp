// The functions of the language, with the steps of docs/arithmetic.md: the same bits as the Rust runtime.
// The templates take no branch, and serve plain floats and the vectors of vector.hpp alike.
#ifndef USGRAPH_DETAIL_MATH_HPP
#define USGRAPH_DETAIL_MATH_HPP

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "exact.hpp"

#if defined(__GNUC__) || defined(__clang__)
#define USGRAPH_SQRT __builtin_sqrtf
#else
#include <cmath>
#define USGRAPH_SQRT std::sqrt
#endif

USGRAPH_MACHINE_BEGIN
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

/// An enum, a slot, or the bits of a word as an int.
template <class Whole, class = std::enable_if_t<std::is_scalar_v<Whole>>>
USGRAPH_INLINE std::int32_t int_of(Whole value) {
    return static_cast<std::int32_t>(value);
}

USGRAPH_INLINE std::uint32_t word_of(std::int32_t value) { return static_cast<std::uint32_t>(value); }
USGRAPH_INLINE bool bool_of(std::uint32_t word) { return word != 0; }
USGRAPH_INLINE float to_float(std::int32_t value) { return static_cast<float>(value); }

/// The test keeps the C library from writing `errno`.
USGRAPH_INLINE float square_root(float x) { return x < 0.0f ? not_a_number : USGRAPH_SQRT(x); }

/// `condition ? then : otherwise` without a branch, which the inputs of a crowd would mispredict.
USGRAPH_INLINE std::int32_t choose(bool condition, std::int32_t then, std::int32_t otherwise) {
    return otherwise ^ ((then ^ otherwise) & -static_cast<std::int32_t>(condition));
}

USGRAPH_INLINE float choose(bool condition, float then, float otherwise) {
    return from_bits(word_of(choose(condition, int_of(to_bits(then)), int_of(to_bits(otherwise)))));
}

USGRAPH_INLINE bool choose_bool(bool condition, bool then, bool otherwise) { return condition ? then : otherwise; }

/// The language's `min` and `max`, for a `b` that is known to be a number.
USGRAPH_INLINE float at_most(float a, float b) { return b < a ? b : a; }
USGRAPH_INLINE float at_least(float a, float b) { return b > a ? b : a; }

/// Counts a record, saturating.
USGRAPH_INLINE std::int32_t one_more(std::int32_t count) { return count < INT32_MAX ? count + 1 : count; }
USGRAPH_INLINE std::uint32_t next_ticket(std::uint32_t ticket) { return ticket + 1; }

/// Never negative, and 0 for a divisor of 0.
USGRAPH_INLINE std::int32_t int_remainder(std::int64_t a, std::int64_t b) {
    if (b == 0) return 0;
    const std::int64_t rest = a % b;
    return int_of(rest < 0 ? rest + (b < 0 ? -b : b) : rest);
}

template <class A, class B>
USGRAPH_INLINE auto int_add(const A& a, const B& b) { return int_of(word_of(a) + word_of(b)); }
template <class A, class B>
USGRAPH_INLINE auto int_subtract(const A& a, const B& b) { return int_of(word_of(a) - word_of(b)); }
template <class A, class B>
USGRAPH_INLINE auto int_multiply(const A& a, const B& b) { return int_of(word_of(a) * word_of(b)); }

template <class F>
USGRAPH_INLINE auto is_nan(const F& x) { return 0x7F800000 < int_of(to_bits(x) & ~sign_bit); }
template <class F>
USGRAPH_INLINE F magnitude(const F& x) { return from_bits(to_bits(x) & ~sign_bit); }
template <class A, class F>
USGRAPH_INLINE F with_sign(const A& x, const F& of) { return from_bits((to_bits(x) & ~sign_bit) | (to_bits(of) & sign_bit)); }

/// NaN if either is, and `a` if they are equal.
template <class A, class B>
USGRAPH_INLINE auto lesser(const A& a, const B& b) { return choose(is_nan(b), b, at_most(a, b)); }
template <class A, class B>
USGRAPH_INLINE auto greater(const A& a, const B& b) { return choose(is_nan(b), b, at_least(a, b)); }

/// Rounds towards zero, saturating; NaN gives 0.
template <class F>
USGRAPH_INLINE auto to_int(const F& x) {
    const auto inside = int_of(choose(magnitude(x) < 2147483648.0f, x, 0.0f));
    return choose(2147483648.0f <= x, INT32_MAX, choose(x <= -2147483648.0f, INT32_MIN, inside));
}

/// `a + b * c`, rounded twice.
template <class A, class F, class C>
USGRAPH_INLINE F plus_product(const A& a, const F& b, const C& c) { return a + rounded(b * c); }

template <class F>
USGRAPH_INLINE F round_down(const F& x) {
    const F shift = with_sign(all_whole, x);
    const F nearest = with_sign(rounded(rounded(x) + shift) - shift, x);
    return choose(magnitude(x) < all_whole, choose(x < nearest, nearest - 1.0f, nearest), x);
}

/// 2 to the power `t`, for NaN or `t` from -127 to 128.
template <class F>
USGRAPH_INLINE F power_of_two(const F& exponent) {
    constexpr float biased = round_shift + 127.0f;
    const F t = rounded(exponent);
    const F whole = rounded(t + biased);
    const F f = t - (whole - biased);
    const F square = f * f;
    const F low = plus_product(0.24022242f, f, 0.055507337f);
    const F high = plus_product(low, square, plus_product(0.009671513f, f, 0.0013264727f));
    return plus_product(plus_product(1.0f, f, ln_2), square, high) * from_bits(to_bits(whole) << 23);
}

template <class F>
USGRAPH_INLINE F logarithm(const F& x) {
    constexpr std::uint32_t root_half = 0x3F3504F3u;
    const auto tiny = x < FLT_MIN;
    const auto offset = to_bits(choose(tiny, x * all_whole, x)) - root_half;
    const F exponent = to_float(int_subtract(int_of(offset) >> 23, choose(tiny, 23, 0)));
    const F m = from_bits((offset & 0x007FFFFFu) + root_half);
    const F s = (m - 1.0f) / (m + 1.0f);
    const F z = s * s;
    const F tail = plus_product(0.4f, z, plus_product(0.2857143f, z, 0.22222222f));
    const F series = s * plus_product(2.0f, z, plus_product(0.6666667f, z, tail));
    const F finite = choose(x < infinite, rounded(exponent * ln_2) + rounded(series), x);
    return choose(0.0f < x, finite, choose(x == 0.0f, -infinite, not_a_number));
}

template <class A, class B>
USGRAPH_INLINE auto power(const A& any_base, const B& any_exponent) {
    using F = decltype(any_base * any_exponent);
    const F base = any_base, exponent = any_exponent;
    const F size = magnitude(exponent);
    const auto whole = round_down(exponent) == exponent;

    const auto bits = to_bits(size + round_shift);
    const F square = base * base;
    const F fourth = square * square;
    F product = choose(bool_of(bits & 1u), base, 1.0f);
    product = choose(bool_of(bits & 2u), product * square, product);
    product = choose(bool_of(bits & 4u), product * fourth, product);
    product = choose(bool_of(bits & 8u), product * (fourth * fourth), product);
    const F multiplied = choose(exponent < 0.0f, 1.0f / product, product);

    const F scaled = (exponent * logarithm(magnitude(base))) * 1.44269504088896341f;
    const F unsigned_power = choose(magnitude(base) == 1.0f, 1.0f, power_of_two(at_most(at_least(scaled, -127.0f), 128.0f)));
    const auto even = round_down(exponent * 0.5f) == exponent * 0.5f;
    const F of_negative = choose(whole, choose(even, unsigned_power, -unsigned_power), not_a_number);
    const F general = choose(exponent == 0.5f, square_root(base), choose(base < 0.0f, of_negative, unsigned_power));
    return choose(is_nan(base) | is_nan(exponent), not_a_number, choose(whole & (size < 16.0f), multiplied, general));
}

/// The sine of `x` plus that many quarter turns.
template <class F>
USGRAPH_INLINE F quarter_turns(const F& x, std::uint32_t turns) {
    const F shifted = rounded(plus_product(round_shift, x, 0.636619772367581343f));
    const F n = shifted - round_shift;
    // A quarter turn in three parts, the first two short enough for their products to be exact.
    const F r = ((rounded(x) - rounded(n * 1.5703125f)) - rounded(n * 4.837513e-4f)) - rounded(n * 7.54979e-8f);
    const F z = r * r;
    const F odd = plus_product(0.008333334f, z, plus_product(-1.984127e-4f, z, 2.755732e-6f));
    const F even = plus_product(0.041666668f, z, plus_product(-0.0013888889f, z, 2.4801588e-5f));
    const F of_odd = r * plus_product(1.0f, z, plus_product(-0.16666667f, z, odd));
    const F of_even = plus_product(1.0f, z, plus_product(-0.5f, z, even));
    const auto quadrant = to_bits(shifted) + turns;
    const F value = choose(bool_of(quadrant & 1u), of_even, of_odd);
    return at_most(at_least(choose(bool_of(quadrant & 2u), -value, value), -1.0f), 1.0f);
}

template <class F>
USGRAPH_INLINE F sine(const F& x) { return quarter_turns(x, 0); }
template <class F>
USGRAPH_INLINE F cosine(const F& x) { return quarter_turns(x, 1); }

}  // namespace usgraph::detail
USGRAPH_MACHINE_END

#undef USGRAPH_SQRT
#endif
