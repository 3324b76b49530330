//! Curves as points to plot, computed by the compiler's own expressions.

use std::collections::{HashMap, HashSet};

use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::{CurveKey, KeyMode};
use usgraph_compiler::ids::ExprId;
use usgraph_compiler::index::Curve;
use usgraph_dsl::syntax::{Call, ExprKind};

use crate::Refusal;
use crate::outline::Part;

/// The plots of one model share about this many samples, so that a large graph still answers at once.
const SAMPLE_BUDGET: usize = 6000;
/// Equal curves are sampled once but sent each, and share about this many.
const SENDING_BUDGET: usize = 60_000;

pub struct Plots<'a> {
    checked: &'a Checked,
    /// By library, if any, and the start of the curve's text.
    curves: HashMap<(Option<&'a str>, usize), &'a Curve>,
    known: HashMap<ExprId, Vec<u16>>,
    steps: usize,
}

fn place<'a>(checked: &'a Checked, curve: &Curve) -> (Option<&'a str>, usize) {
    ((curve.span.file.0 != 0).then(|| &*checked.sources[curve.span.file].name), curve.span.start)
}

/// The curve of one part, for a closer look than the model's plots give.
pub struct OneCurve(Checked, Curve);

impl OneCurve {
    pub fn new(checked: Checked, part: &Part) -> Result<Self, Refusal> {
        let wanted = part.slot("curve").and_then(|slot| slot.value).map(|span| (part.library.as_deref(), span.start));
        let curve = checked.index.curves.iter().copied().find(|curve| Some(place(&checked, curve)) == wanted);
        Ok(Self(checked, curve.ok_or_else(|| Refusal::new("Mend this curve's error first."))?))
    }

    pub fn sampler(&self) -> impl FnMut(f32) -> f32 {
        self.0.index.sampler(&self.1)
    }

    /// At even steps over a range, in thousandths.
    pub fn plot(&self, [from, to]: [f32; 2]) -> Vec<f32> {
        let mut sample = self.sampler();
        (0..=300).map(|step| sample(from + (to - from) * step as f32 / 300.0).max(0.0) * 1000.0).collect()
    }
}

impl<'a> Plots<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let curves = checked.index.curves.iter().map(|curve| (place(checked, curve), curve)).collect();
        let distinct = checked.index.curves.iter().map(|curve| curve.value).collect::<HashSet<_>>().len();
        let steps =
            (SAMPLE_BUDGET / distinct.max(1)).min(SENDING_BUDGET / checked.index.curves.len().max(1)).clamp(32, 200);
        Self { checked, curves, known: HashMap::new(), steps }
    }

    /// The curve that is written here, unless it has an error.
    pub fn of(&mut self, library: Option<&'a str>, start: usize) -> Option<Vec<u16>> {
        let curve = *self.curves.get(&(library, start))?;
        let samples = self.known.entry(curve.value).or_insert_with(|| {
            let mut sample = self.checked.index.sampler(curve);
            (0..=self.steps).map(|step| (sample(step as f32 / self.steps as f32) * 1000.0).round() as u16).collect()
        });
        Some(samples.clone())
    }
}

/// The time, value and two slopes of each key of a `keys` curve.
pub fn points(text: &str) -> Vec<[f32; 4]> {
    let Ok(ExprKind::Keys(written)) = usgraph_dsl::parse_expression(text).map(|curve| curve.kind) else {
        return Vec::new();
    };
    let slope = |mode: &Call, position: usize, name: &str| {
        let mut args = mode.args.as_ref()?.items.iter().enumerate();
        let (_, arg) = args.find(|(at, arg)| arg.name.as_ref().map_or(*at == position, |given| given.text == name))?;
        text[arg.value.span.range()].replace([' ', '_'], "").parse().ok()
    };
    let mode = |mode: Option<&Call>| match mode {
        Some(mode) if mode.name.text == "cubic" => {
            KeyMode::Cubic { arrive: slope(mode, 0, "arrive"), leave: slope(mode, 1, "leave") }
        }
        Some(mode) if mode.name.text == "constant" => KeyMode::Constant,
        _ => KeyMode::Linear,
    };
    let keys: Vec<CurveKey> = written
        .iter()
        .map(|key| CurveKey { time: key.time.value, value: key.value.value, mode: mode(key.mode.as_ref()) })
        .collect();
    let point = |(index, key): (usize, &CurveKey)| {
        let [arrive, leave] = CurveKey::tangents(&keys, index);
        [key.time, key.value, arrive, leave]
    };
    keys.iter().enumerate().map(point).collect()
}
