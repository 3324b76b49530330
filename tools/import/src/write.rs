//! Writes curves as declarations, and notes where those will differ.

use crate::curve::{Curve, Mode};
use crate::segment::{self, Segment, TOLERANCE, instant};
use crate::{Imported, MAX_KEYS, Options, Result, extend};
use heck::ToSnakeCase;
use std::collections::HashMap;
use std::fmt::Write;
use unicode_normalization::UnicodeNormalization;
use usgraph_compiler::check::limits::MAX_CURVE_KEYS;
use usgraph_compiler::expr::{CurveKey, KeyMode};
use usgraph_dsl::is_name;

pub fn too_many_keys() -> String {
    format!("there are more keys than the limit of {MAX_KEYS}")
}

pub fn declarations(curves: Vec<Curve>, options: &Options, mut notes: Vec<String>) -> Result<Imported> {
    let (mut text, mut names, mut total) = (String::new(), HashMap::new(), 0);
    for curve in curves {
        let name = unique(identifier(curve.name.as_deref().unwrap_or(&options.name)), &mut names);
        let mut own_notes = Vec::new();
        let (doc, segments) = segments(curve, options.normalize, &mut own_notes)?;
        let keys =
            keys(&segments).ok_or_else(|| format!("`{name}` has a time, value or slope too large for a float"))?;
        if keys.len() > MAX_CURVE_KEYS {
            let count = keys.len();
            return Err(format!(
                "`{name}` needs {count} keys, and a curve may have {MAX_CURVE_KEYS}; thin them out first"
            ));
        }
        total += keys.len();
        if total > MAX_KEYS {
            return Err(too_many_keys());
        }
        let keys: Vec<_> = keys.iter().map(key_text).collect();
        let _ = writeln!(text, "{doc}curve {name} = keys {{ {} }}\n", keys.join(", "));
        notes.extend(own_notes.iter().map(|note| format!("`{name}`: {note}")));
    }
    let text =
        usgraph_dsl::format(&text).map_err(|errors| format!("the result is too much for one file: {}", errors[0]))?;
    Ok(Imported { text, notes })
}

fn identifier(label: &str) -> String {
    let start: String = label.nfc().take(100).collect();
    let name: String = start.to_snake_case().chars().filter(|c| is_name(&format!("a{c}"))).collect();
    let tries = [name.clone(), format!("{name}_curve"), format!("curve_{name}")];
    // Inside a curve, `x` is always the input.
    tries
        .into_iter()
        .find(|tried| !name.is_empty() && tried != "x" && is_name(tried))
        .unwrap_or_else(|| "imported".to_owned())
}

fn unique(mut name: String, uses: &mut HashMap<String, usize>) -> String {
    while let Some(count) = uses.get_mut(&name) {
        *count += 1;
        name = format!("{name}_{count}");
    }
    uses.insert(name.clone(), 1);
    name
}

/// The doc comment that says how the curve was scaled, if it was, and its segments.
fn segments(mut curve: Curve, normalize: bool, notes: &mut Vec<String>) -> Result<(String, Vec<Segment>)> {
    if !curve.keys.is_sorted_by(|a, b| a.time <= b.time) {
        curve.keys.sort_by(|a, b| a.time.total_cmp(&b.time));
        notes.push("its keys were out of order, and are now sorted by time".to_owned());
    }
    let (mut segments, is_approximate) = segment::between(&curve.keys)?;
    if is_approximate {
        notes.push(format!("weighted tangents are replaced by straight pieces, to within {}%", TOLERANCE * 100.0));
    }
    let (&first, &last) = curve.keys.first().zip(curve.keys.last()).ok_or("a curve has no keys")?;
    let mut doc = String::new();
    if normalize {
        segments.push(Segment::flat([last.time; 2], last.value));
        let values = curve.keys.iter().map(|key| key.value);
        let values =
            range(values.chain([0.0, 1.0].into_iter().filter(|_| curve.keys.iter().all(|key| is_unit(key.value)))));
        let times = [first.time, last.time];
        let to_unit =
            |[from, to]: [f64; 2]| if from < to { [1.0 / (to - from), -from / (to - from)] } else { [1.0, 0.0] };
        segments.iter_mut().for_each(|segment| *segment = segment.mapped(to_unit(times), to_unit(values)));
        for (what, [from, to]) in [("Inputs", times), ("Values", values)] {
            if from < to && [from, to] != [0.0, 1.0] {
                let _ = writeln!(doc, "/// {what} 0 to 1 stand for {} to {}.", number(from as f32), number(to as f32));
            }
        }
    } else {
        segments = extend::to_unit_range(&curve, &segments, notes);
        if first.time < last.time && !(is_unit(first.time) && is_unit(last.time)) {
            let (from, to) = (number(first.time as f32), number(last.time as f32));
            notes.push(format!(
                "its times run from {from} to {to}, but inputs are clamped to 0 to 1; --normalize scales them"
            ));
        }
    }
    let samples = segments.iter().flat_map(|segment| (0..=32).map(|step| segment.at(f64::from(step) / 32.0)));
    let [lowest, highest] = range(samples);
    if !(is_unit(lowest) && is_unit(highest)) {
        let hint =
            if normalize || curve.keys.iter().all(|key| is_unit(key.value)) { "" } else { "; --normalize scales them" };
        let [from, to] = [lowest, highest].map(|value| number(((value * 1e4).round() / 1e4) as f32));
        notes.push(format!("its values run from {from} to {to}, but are clamped to 0 to 1{hint}"));
    }
    Ok((doc, segments))
}

fn is_unit(number: f64) -> bool {
    (-5e-5..=1.00005).contains(&number)
}

fn range(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    numbers.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], number| [low.min(number), high.max(number)])
}

/// None if a number does not fit.
fn keys(segments: &[Segment]) -> Option<Vec<CurveKey>> {
    let mut keys = Vec::<CurveKey>::new();
    let mut add = |time: f64, value: f64, mode: Mode, [arrive, leave]: [Option<f64>; 2]| {
        let mode = match mode {
            Mode::Linear => KeyMode::Linear,
            Mode::Constant => KeyMode::Constant,
            Mode::Cubic => {
                KeyMode::Cubic { arrive: arrive.map(|slope| slope as f32), leave: leave.map(|slope| slope as f32) }
            }
        };
        // Times that differ only beyond 32 bits become one key.
        while keys.pop_if(|last| last.time >= time as f32).is_some() {}
        keys.push(CurveKey { time: time as f32, value: value as f32, mode });
        [time, value, arrive.unwrap_or(0.0), leave.unwrap_or(0.0)]
            .iter()
            .all(|number| (*number as f32).is_finite())
            .then_some(())
    };
    let mut before: Option<Segment> = None;
    for (index, segment) in segments.iter().enumerate() {
        let arrive = before.filter(|before| before.mode == Mode::Cubic).map(|before| before.slopes[1]);
        let is_last = index + 1 == segments.len();
        let mode = if is_last { arrive.map_or(Mode::Linear, |_| Mode::Cubic) } else { segment.mode };
        // A key has one value, and only a cubic key has tangents. Where that is not enough, a key just before ends
        // the segment as it should.
        if let Some(before) = before.filter(|before| before.mode != Mode::Constant) {
            let jumps = (before.values[1] - segment.values[0]).abs() > 1e-9;
            let time = segment.times[0] - instant(segment.times[0]);
            if time > before.times[0] && (jumps || (mode != Mode::Cubic && arrive.is_some_and(|slope| slope != 0.0))) {
                add(time, before.values[1], before.mode, [arrive, None])?;
            }
        }
        add(segment.times[0], segment.values[0], mode, [arrive, (!is_last).then_some(segment.slopes[0])])?;
        before = Some(*segment);
    }
    Some(without_automatic_tangents(keys))
}

/// Leaves out each tangent that USL would work out by itself, as far as Unreal's six decimals can tell.
fn without_automatic_tangents(mut keys: Vec<CurveKey>) -> Vec<CurveKey> {
    for index in 0..keys.len() {
        if let KeyMode::Cubic { arrive, leave } = keys[index].mode {
            keys[index].mode = KeyMode::Cubic { arrive: None, leave: None };
            let [automatic, _] = CurveKey::tangents(&keys, index);
            let is_own = |slope: &f32| !(0.0..=1e-6 * slope.abs().max(1.0)).contains(&(slope - automatic).abs());
            keys[index].mode = KeyMode::Cubic { arrive: arrive.filter(is_own), leave: leave.filter(is_own) };
        }
    }
    keys
}

fn key_text(key: &CurveKey) -> String {
    let mode = match key.mode {
        KeyMode::Linear => String::new(),
        KeyMode::Constant => "constant".to_owned(),
        KeyMode::Cubic { arrive: None, leave: None } => "cubic".to_owned(),
        KeyMode::Cubic { arrive, leave } => {
            let given =
                [("arrive", arrive), ("leave", leave)].map(|(name, slope)| Some(format!("{name}: {}", number(slope?))));
            format!("cubic({})", given.into_iter().flatten().collect::<Vec<_>>().join(", "))
        }
    };
    format!("{}: {} {mode}", number(key.time), number(key.value))
}

/// The shortest text that reads back the same. A large whole number is written as a float, since an int is 32 bits.
fn number(value: f32) -> String {
    let value = value + 0.0;
    if value == 0.0 || (1e-5..1e7).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}
