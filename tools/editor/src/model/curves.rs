//! Curves as points to plot, computed by the compiler's own expressions.

use std::collections::{HashMap, HashSet};

use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::{CurveKey, KeyMode};
use usgraph_compiler::ids::ExprId;
use usgraph_compiler::index::Curve;
use usgraph_dsl::syntax::{Call, ExprKind};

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

impl<'a> Plots<'a> {
    pub fn new(checked: &'a Checked) -> Self {
        let library = |curve: &Curve| (curve.span.file.0 != 0).then(|| &*checked.sources[curve.span.file].name);
        let curves = checked.index.curves.iter().map(|curve| ((library(curve), curve.span.start), curve)).collect();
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
