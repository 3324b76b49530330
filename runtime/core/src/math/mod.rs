//! The functions of the language, as fixed sequences of basic operations that give the same bits everywhere.
//!
//! None branches, so a loop over agents runs in vector lanes. `docs/arithmetic.md` states each, and
//! the C++ runtime repeats them step for step. A debug build calls them, since inlining thousands of them without
//! optimisation takes LLVM many seconds.

use core::f32::consts::{FRAC_2_PI, LN_2, LOG2_E};
use core::hint::select_unpredictable;

#[cfg(test)]
mod tests;

/// Adding this to a float below 2^22 rounds it to a whole number, which is left in the low bits.
const ROUND: f32 = 12_582_912.0;
/// From here up every float is whole.
const WHOLE: f32 = 8_388_608.0;

/// The arguments that [`exp2`] takes. The ends give 0 and infinity.
pub const EXP2_RANGE: [f32; 2] = [-127.0, 128.0];
/// [`pow`] multiplies for whole exponents of less than this size.
pub const SMALL_EXPONENT: f32 = 16.0;

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn select<T>(condition: bool, then: T, otherwise: T) -> T {
    select_unpredictable(condition, then, otherwise)
}

/// NaN if either is, and `a` if they are equal.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn min(a: f32, b: f32) -> f32 {
    select(b.is_nan(), b, at_most(a, b))
}

/// NaN if either is, and `a` if they are equal.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn max(a: f32, b: f32) -> f32 {
    select(b.is_nan(), b, at_least(a, b))
}

/// One instruction for [`min`], where `limit` is not NaN. If it is, it is no limit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn at_most(value: f32, limit: f32) -> f32 {
    select(limit < value, limit, value)
}

/// The same for [`max`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn at_least(value: f32, limit: f32) -> f32 {
    select(limit > value, limit, value)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn int_add(a: i32, b: i32) -> i32 {
    a.wrapping_add(b)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn int_subtract(a: i32, b: i32) -> i32 {
    a.wrapping_sub(b)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn int_multiply(a: i32, b: i32) -> i32 {
    a.wrapping_mul(b)
}

/// Counts a record, saturating.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn one_more(count: i32) -> i32 {
    count.saturating_add(1)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn next_ticket(ticket: u32) -> u32 {
    ticket.wrapping_add(1)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn to_float(a: i32) -> f32 {
    a as f32
}

/// Rounds towards zero, saturating; NaN gives 0.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn to_int(x: f32) -> i32 {
    x as i32
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn abs(x: f32) -> f32 {
    x.abs()
}

/// Never negative, and 0 for a divisor of 0.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn remainder(a: i32, b: i32) -> i32 {
    a.checked_rem_euclid(b).unwrap_or(0)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn floor(x: f32) -> f32 {
    let shift = WHOLE.copysign(x);
    let nearest = ((x + shift) - shift).copysign(x);
    select(x.abs() < WHOLE, select(nearest > x, nearest - 1.0, nearest), x)
}

/// Correctly rounded, as IEEE 754 asks of every processor.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sqrt(x: f32) -> f32 {
    #[cfg(feature = "std")]
    return x.sqrt();
    #[cfg(not(feature = "std"))]
    integer_sqrt(x)
}

#[cfg(any(not(feature = "std"), test))]
fn integer_sqrt(x: f32) -> f32 {
    if !(x > 0.0 && x.is_finite()) {
        return if x < 0.0 { f32::NAN } else { x };
    }
    let bits = f64::from(x).to_bits();
    let exponent = (bits >> 52) as i64 - 1023;
    let square = ((bits & ((1 << 52) - 1)) | (1 << 52)) << (exponent & 1);
    let root = square.isqrt();
    // One more bit tells an inexact root from a tie, so that the conversion rounds once.
    let marked = root << 1 | u64::from(root * root != square);
    (marked as f64 * f64::from_bits((((exponent >> 1) - 27 + 1023) as u64) << 52)) as f32
}

/// 2 to the power `t`, for NaN or `t` within [`EXP2_RANGE`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn exp2(t: f32) -> f32 {
    const BIASED: f32 = ROUND + 127.0;
    let whole = t + BIASED;
    let f = t - (whole - BIASED);
    let square = f * f;
    let high = (0.240_222_42 + f * 0.055_507_337) + square * (0.009_671_513 + f * 0.001_326_472_7);
    ((1.0 + f * LN_2) + square * high) * f32::from_bits(whole.to_bits() << 23)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn exp(x: f32) -> f32 {
    exp2(min(max(x * LOG2_E, EXP2_RANGE[0]), EXP2_RANGE[1]))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ln(x: f32) -> f32 {
    const ROOT_HALF: u32 = 0x3F35_04F3;
    let tiny = x < f32::MIN_POSITIVE;
    let offset = select(tiny, x * WHOLE, x).to_bits().wrapping_sub(ROOT_HALF);
    let exponent = (((offset as i32) >> 23) - select(tiny, 23, 0)) as f32;
    let m = f32::from_bits((offset & 0x007F_FFFF) + ROOT_HALF);
    let s = (m - 1.0) / (m + 1.0);
    let z = s * s;
    let series = s * (2.0 + z * (0.666_666_7 + z * (0.4 + z * (0.285_714_3 + z * 0.222_222_22))));
    let finite = select(x < f32::INFINITY, exponent * LN_2 + series, x);
    select(x > 0.0, finite, select(x == 0.0, f32::NEG_INFINITY, f32::NAN))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pow(base: f32, exponent: f32) -> f32 {
    let size = exponent.abs();
    let whole = floor(exponent) == exponent;

    let bits = (size + ROUND).to_bits();
    let square = base * base;
    let fourth = square * square;
    let mut product = select(bits & 1 != 0, base, 1.0);
    product = select(bits & 2 != 0, product * square, product);
    product = select(bits & 4 != 0, product * fourth, product);
    product = select(bits & 8 != 0, product * (fourth * fourth), product);
    let multiplied = select(exponent < 0.0, 1.0 / product, product);

    let magnitude = select(base.abs() == 1.0, 1.0, exp(exponent * ln(base.abs())));
    let odd = floor(exponent * 0.5) != exponent * 0.5;
    let general = select(base < 0.0, select(whole, select(odd, -magnitude, magnitude), f32::NAN), magnitude);

    let value = select(whole & (size < SMALL_EXPONENT), multiplied, select(exponent == 0.5, sqrt(base), general));
    select(base.is_nan() | exponent.is_nan(), f32::NAN, value)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sin(x: f32) -> f32 {
    quarter_turns(x, 0)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn cos(x: f32) -> f32 {
    quarter_turns(x, 1)
}

/// The sine of `x` plus that many quarter turns.
#[cfg_attr(not(debug_assertions), inline(always))]
fn quarter_turns(x: f32, turns: u32) -> f32 {
    let rounded = x * FRAC_2_PI + ROUND;
    let n = rounded - ROUND;
    // A quarter turn in three parts, the first two short enough for their products to be exact.
    let r = ((x - n * 1.570_312_5) - n * 4.837_513e-4) - n * 7.549_79e-8;
    let z = r * r;
    let sine = r * (1.0 + z * (-0.166_666_67 + z * (0.008_333_334 + z * (-1.984_127e-4 + z * 2.755_732e-6))));
    let cosine = 1.0 + z * (-0.5 + z * (0.041_666_668 + z * (-0.001_388_888_9 + z * 2.480_158_8e-5)));
    let quadrant = rounded.to_bits().wrapping_add(turns);
    let value = select(quadrant & 1 == 0, sine, cosine);
    min(max(select(quadrant & 2 == 0, value, -value), -1.0), 1.0)
}
