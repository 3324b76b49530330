//! Time as whole microseconds, which timers count without drift.

/// A tick's length, rounded up. An `f32` that is the nearest to a whole number of microseconds counts as that
/// number: `0.1` is 100,000, though the float lies a little above. Negative or NaN is 0.
#[inline]
pub fn tick_micros(dt: f32) -> u64 {
    let nearest = duration_micros(dt);
    nearest.saturating_add(u64::from(seconds(nearest) < dt))
}

/// A duration, rounded to the nearest. Negative or NaN is 0.
#[inline]
pub fn duration_micros(seconds: f32) -> u64 {
    (f64::from(seconds) * 1e6 + 0.5) as u64
}

#[inline(always)]
pub fn seconds(micros: u64) -> f32 {
    (micros as f64 / 1e6) as f32
}

/// Reads a counter that is 0 until the event first happens, and from then on the microseconds since, plus 1.
#[inline(always)]
pub fn seconds_since(counter: u64) -> f32 {
    if counter == 0 { f32::INFINITY } else { seconds(counter - 1) }
}

#[inline(always)]
pub fn count_down(timer: u64, micros: u64) -> u64 {
    timer.saturating_sub(micros)
}

#[inline(always)]
pub fn count_up(counter: u64, micros: u64) -> u64 {
    counter.saturating_add(micros)
}

/// Advances a counter that [`seconds_since`] reads.
#[inline(always)]
pub fn count_since(counter: u64, micros: u64) -> u64 {
    if counter == 0 { 0 } else { counter.saturating_add(micros) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_takes_as_many_ticks_as_the_rate() {
        for rate in 1..=1000u64 {
            assert_eq!(1_000_000u64.div_ceil(tick_micros(1.0 / rate as f32)), rate);
        }
    }

    #[test]
    fn whole_milliseconds_are_exact() {
        for millis in 0..=5000u64 {
            assert_eq!(tick_micros((millis as f64 / 1e3) as f32), millis * 1000);
        }
    }

    #[test]
    fn odd_lengths_do_no_harm() {
        assert_eq!([-1.0, f32::NAN, -0.0, 1e-30, f32::INFINITY].map(tick_micros), [0, 0, 0, 1, u64::MAX]);
        assert_eq!([-1.0, f32::NAN, 4e-7, 6e-7].map(duration_micros), [0, 0, 0, 1]);
    }
}
