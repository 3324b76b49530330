//! Each function against the platform's in double precision, and at its edges.

use super::*;

const INF: f32 = f32::INFINITY;

fn sweep(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (0..=20_000).map(move |i| from + (to - from) * (i as f32 / 20_000.0))
}

fn every_kind_of_float() -> impl Iterator<Item = f32> {
    (0..=u32::MAX).step_by(21_467).map(f32::from_bits).chain([0.0, -0.0, 1.0, -1.0, -0.5, 4.0, INF, -INF, f32::MAX])
}

fn same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

#[test]
fn floor_and_sqrt_are_exact() {
    for x in every_kind_of_float() {
        assert!(same(floor(x), x.floor()), "floor({x})");
        assert!(same(integer_sqrt(x), x.sqrt()), "sqrt({x})");
    }
}

#[test]
fn exp_is_close() {
    for (limit, error) in [(1.0, 4e-7), (10.0, 1e-6), (87.0, 6e-6)] {
        for x in sweep(-limit, limit) {
            assert!((f64::from(exp(x)) / f64::from(x).exp() - 1.0).abs() < error, "exp({x})");
        }
    }
    assert_eq!([0.0, -88.0, -INF, 88.5, INF].map(exp), [1.0, 0.0, 0.0, INF, INF]);
}

#[test]
fn ln_is_close() {
    for x in every_kind_of_float().filter(|x| *x > 0.0 && x.is_finite()) {
        let exact = f64::from(x).ln();
        assert!((f64::from(ln(x)) - exact).abs() <= 3e-7 * exact.abs(), "ln({x})");
    }
    assert_eq!([1.0, 0.0, -0.0, INF].map(ln), [0.0, -INF, -INF, INF]);
    assert!(ln(-1.0).is_nan());
}

#[test]
fn pow_is_close() {
    for exponent in [-3.0, -0.5, 0.25, 0.5, 1.0, 1.5, 2.0, 7.0, 15.0, 16.0, 3.3] {
        for base in sweep(0.05, 4.0) {
            let exact = f64::from(base).powf(f64::from(exponent));
            assert!((f64::from(pow(base, exponent)) / exact - 1.0).abs() < 1e-5, "pow({base}, {exponent})");
        }
    }
    assert_eq!([pow(2.0, 10.0), pow(-2.0, 3.0), pow(-2.0, -2.0), pow(9.0, 0.5)], [1024.0, -8.0, 0.25, 3.0]);
    assert_eq!([pow(0.0, 0.0), pow(0.0, 0.3), pow(0.0, -0.3), pow(1.0, INF)], [1.0, 0.0, INF, 1.0]);
    assert_eq!([pow(-1.0, 17.0), pow(-1.0, 18.0)], [-1.0, 1.0]);
    assert!(pow(-2.0, 1.5).is_nan());
}

#[test]
fn sin_and_cos_are_close() {
    for x in sweep(-8.0, 8.0).chain(sweep(-8000.0, 8000.0)) {
        assert!((f64::from(sin(x)) - f64::from(x).sin()).abs() < 2e-7, "sin({x})");
        assert!((f64::from(cos(x)) - f64::from(x).cos()).abs() < 2e-7, "cos({x})");
    }
    assert_eq!([sin(0.0), cos(0.0)], [0.0, 1.0]);
    for x in every_kind_of_float() {
        assert_eq!(sin(x).abs() <= 1.0, x.is_finite(), "sin({x})");
    }
}

#[test]
fn nan_passes_through() {
    let nan = f32::NAN;
    assert!([floor, sqrt, exp, ln, sin, cos].iter().all(|function| function(nan).is_nan()));
    for function in [min, max, pow] {
        assert!([0.0, 1.0].iter().all(|&x| function(nan, x).is_nan() && function(x, nan).is_nan()));
    }
}

#[test]
fn a_remainder_is_never_negative() {
    assert_eq!([remainder(-7, 3), remainder(-7, -3), remainder(7, 0), remainder(i32::MIN, -1)], [2, 2, 0, 0]);
}
