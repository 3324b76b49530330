//! `standard.usl` written by hand, as a game programmer would, and the parts of it that the floors share.

pub type Inputs = [f32; 8];

pub struct Curves {
    line: [f32; 2],
    square: [f32; 2],
    logistic: [f32; 2],
    times: [f32; 4],
    values: [f32; 4],
}

#[rustfmt::skip]
pub const OPTIONS: [Curves; 8] = [
    Curves { line: [0.8, 0.1], square: [0.9, 0.05], logistic: [0.4, -6.0], times: [0.0, 0.2, 0.6, 1.0], values: [0.1, 0.7, 0.5, 0.95] },
    Curves { line: [-0.81, 0.95], square: [0.89, 0.06], logistic: [0.425, 7.0], times: [0.0, 0.22, 0.63, 1.0], values: [0.11, 0.68, 0.53, 0.94] },
    Curves { line: [0.82, 0.1], square: [0.88, 0.07], logistic: [0.45, 8.0], times: [0.0, 0.24, 0.66, 1.0], values: [0.12, 0.66, 0.56, 0.93] },
    Curves { line: [-0.83, 0.95], square: [0.87, 0.08], logistic: [0.475, -9.0], times: [0.0, 0.26, 0.69, 1.0], values: [0.13, 0.64, 0.59, 0.92] },
    Curves { line: [0.84, 0.1], square: [0.86, 0.09], logistic: [0.5, 10.0], times: [0.0, 0.28, 0.72, 1.0], values: [0.14, 0.62, 0.62, 0.91] },
    Curves { line: [-0.85, 0.95], square: [0.85, 0.1], logistic: [0.525, 11.0], times: [0.0, 0.3, 0.75, 1.0], values: [0.15, 0.6, 0.65, 0.9] },
    Curves { line: [0.86, 0.1], square: [0.84, 0.11], logistic: [0.55, -12.0], times: [0.0, 0.32, 0.78, 1.0], values: [0.16, 0.58, 0.68, 0.89] },
    Curves { line: [-0.87, 0.95], square: [0.83, 0.12], logistic: [0.575, 13.0], times: [0.0, 0.34, 0.81, 1.0], values: [0.17, 0.56, 0.71, 0.88] },
];

/// The game's side, the same for every contender: eight tasks that count their calls.
/// It is aligned so that two threads' counters share no cache line.
#[derive(Default, PartialEq, Debug)]
#[repr(C, align(128))]
pub struct World {
    pub calls: [u64; 8],
    pub aborts: u64,
}

impl World {
    #[inline(never)]
    pub fn task<const T: usize>(&mut self) {
        self.calls[T] += 1;
    }

    #[inline(always)]
    pub fn act(&mut self, running: &mut Option<u8>, pick: u8) {
        self.aborts += u64::from(running.replace(pick).is_some_and(|old| old != pick));
        match pick {
            0 => self.task::<0>(),
            1 => self.task::<1>(),
            2 => self.task::<2>(),
            3 => self.task::<3>(),
            4 => self.task::<4>(),
            5 => self.task::<5>(),
            6 => self.task::<6>(),
            _ => self.task::<7>(),
        }
    }
}

#[inline(always)]
pub fn clamp(x: f32, lo: f32, hi: f32) -> f32 {
    let x = if x > lo { x } else { lo };
    if x < hi { x } else { hi }
}

/// Rounds to a power of two by adding 1.5 * 2^23, and covers the rest with a polynomial.
#[inline(always)]
#[allow(clippy::approx_constant, reason = "a fitted coefficient, which only happens to be near ln 2")]
pub fn fast_exp(x: f32) -> f32 {
    const ROUND: f32 = 12_582_912.0;
    let t = clamp(x * core::f32::consts::LOG2_E, -126.0, 126.0);
    let whole = t + ROUND;
    let f = t - (whole - ROUND);
    let p =
        1.0 + f * (0.693_147 + f * (0.240_222_42 + f * (0.055_507_337 + f * (0.009_671_513 + f * 0.001_326_472_7))));
    f32::from_bits(p.to_bits().wrapping_add(whole.to_bits() << 23))
}

#[inline(always)]
fn logistic<const FAST: bool>(c: &Curves, x: f32) -> f32 {
    let z = c.logistic[1] * (c.logistic[0] - x);
    1.0 / (1.0 + if FAST { fast_exp(z) } else { z.exp() })
}

#[inline(always)]
pub fn score<const FAST: bool>(c: &Curves, [a, b, l, k]: [f32; 4]) -> f32 {
    product::<FAST>(c, [a, b, logistic::<FAST>(c, l), k])
}

/// `l` has been through its curve already.
#[inline(always)]
fn product<const FAST: bool>(c: &Curves, [a, b, l, k]: [f32; 4]) -> f32 {
    use core::hint::select_unpredictable as select;
    let segment =
        |s: usize| c.values[s] + (k - c.times[s]) * ((c.values[s + 1] - c.values[s]) / (c.times[s + 1] - c.times[s]));
    let keys = if FAST {
        select(k < c.times[1], segment(0), select(k < c.times[2], segment(1), segment(2)))
    } else if k < c.times[1] {
        segment(0)
    } else if k < c.times[2] {
        segment(1)
    } else {
        segment(2)
    };
    clamp(c.line[0] * a + c.line[1], 0.0, 1.0) * clamp(c.square[0] * (b * b) + c.square[1], 0.0, 1.0) * l * keys
}

#[inline(always)]
pub fn pick<const FAST: bool>(input: impl Fn(usize) -> f32) -> u32 {
    let (mut best, mut winner) = (0.0, 0);
    macro_rules! consider {
        ($($o:literal)*) => {
            // Side by side, the slow curves overlap their waits.
            let slow = if FAST { [$(logistic::<true>(&OPTIONS[$o], input(($o + 3) % 8))),*] } else { [0.0; 8] };
            $(
            let l = if FAST { slow[$o] } else { logistic::<false>(&OPTIONS[$o], input(($o + 3) % 8)) };
            let s = product::<FAST>(&OPTIONS[$o], [input($o), input(($o + 1) % 8), l, input(($o + 5) % 8)]);
            if s > best {
                (best, winner) = (s, $o);
            }
        )*};
    }
    consider!(0 1 2 3 4 5 6 7);
    let _ = best;
    winner
}

/// One agent a call, with the standard library's `exp` and ordinary branches.
#[inline(never)]
pub fn plain(inputs: &Inputs, running: &mut Option<u8>, world: &mut World) {
    world.act(running, pick::<false>(|i| clamp(inputs[i], 0.0, 1.0)) as u8);
}
