//! Numbers as tables and plots show them.

/// Without the minus sign of a number that rounds to zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    text.strip_prefix('-').filter(|rest| rest.chars().all(|c| c == '0' || c == '.')).unwrap_or(&text).to_owned()
}

/// The marks of an axis: round values within the range, `apart` or more from one another, each with its label.
pub fn marks([low, high]: [f64; 2], apart: f64) -> impl Iterator<Item = (f64, String)> {
    let power = 10_f64.powf(apart.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    let step = steps.find(|step| *step >= apart).unwrap_or(10.0 * power);
    let decimals = (-step.log10().floor()).clamp(0.0, 12.0) as usize;
    let values = ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |index| index as f64 * step);
    values.map(move |value| (value, fixed(value, decimals)))
}

#[test]
fn marks_are_round_and_stay_within_the_range() {
    let labels = |range, apart| marks(range, apart).map(|(_, label)| label).collect::<Vec<_>>();
    assert_eq!(labels([-0.3, 0.5], 0.15), ["-0.2", "0.0", "0.2", "0.4"]);
    assert_eq!(labels([-35.0, -5.0], 6.0), ["-30", "-20", "-10"]);
}
