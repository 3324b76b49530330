//! A curve as Unreal's `FRichCurve` holds it.

/// How a curve gets from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// In a straight line.
    #[default]
    Linear,
    /// It holds its value, and then jumps.
    Constant,
    /// Along the keys' tangents.
    Cubic,
}

/// What a curve does beyond an end key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Beyond {
    #[default]
    Flat,
    Line,
    Cycle,
    CycleWithOffset,
    Oscillate,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tangent {
    /// None where the input leaves it to Unreal's automatic rule.
    pub slope: Option<f64>,
    /// The length of the handle, if it is weighted.
    pub weight: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Key {
    pub time: f64,
    pub value: f64,
    pub mode: Mode,
    pub arrive: Tangent,
    pub leave: Tangent,
}

#[derive(Clone, Debug, Default)]
pub struct Curve {
    pub name: Option<String>,
    /// At least one, in any order.
    pub keys: Vec<Key>,
    pub before: Beyond,
    pub after: Beyond,
}

impl Curve {
    /// A curve from a table, which holds only times and values.
    pub fn through(name: Option<&str>, points: impl IntoIterator<Item = [f64; 2]>, mode: Mode) -> Self {
        let keys = points.into_iter().map(|[time, value]| Key { time, value, mode, ..Key::default() }).collect();
        Self { name: name.map(str::to_owned), keys, ..Self::default() }
    }
}

/// A finite number that a 32-bit float can hold.
pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| (*number as f32).is_finite())
}
