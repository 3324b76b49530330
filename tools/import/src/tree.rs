//! Finds the curves in a tree of JSON or property text. Names are matched in any letter case.

use crate::curve::{Beyond, Curve, Key, Mode, Tangent, number};
use crate::{Result, quoted};
use serde_json::Value;

/// Fields that hold a curve, and whose names say nothing about it.
const WRAPPERS: [&str; 3] = ["FloatCurve", "EditorCurveData", "Curve"];

const MODES: [(&str, Mode); 4] =
    [("Linear", Mode::Linear), ("Constant", Mode::Constant), ("Cubic", Mode::Cubic), ("None", Mode::Cubic)];

pub fn curves(root: &Value, mode: Mode, notes: &mut Vec<String>) -> Result<Vec<Curve>> {
    let mut finder = Finder { mode, curves: Vec::new(), assets: Vec::new() };
    finder.search(root, None)?;
    let mut assets =
        finder.assets.iter().map(|asset| format!("the curve is in the asset {}; export that instead", quoted(asset)));
    if finder.curves.is_empty() {
        return Err(assets.next().unwrap_or_else(|| "there is no curve in it: nothing has `Keys`".to_owned()));
    }
    notes.extend(assets);
    Ok(finder.curves)
}

struct Finder<'a> {
    mode: Mode,
    curves: Vec<Curve>,
    assets: Vec<&'a str>,
}

impl<'a> Finder<'a> {
    /// Both parsers bound the depth of the tree.
    fn search(&mut self, value: &'a Value, name: Option<&str>) -> Result<()> {
        let name = field(value, "Name").and_then(Value::as_str).or(name);
        let within = |cause: String| name.map_or_else(|| cause.clone(), |name| format!("in {}, {cause}", quoted(name)));
        // Unreal ignores the keys of a curve that points to an asset.
        if let Some(asset) =
            field(value, "ExternalCurve").and_then(Value::as_str).filter(|asset| !matches!(*asset, "None" | ""))
        {
            self.assets.push(asset.rsplit('/').next().unwrap_or(asset).trim_end_matches(['\'', '"']));
        } else if field(value, "Keys").is_some()
            || (field(value, "DefaultValue").is_some() && field(value, "PreInfinityExtrap").is_some())
        {
            self.curves.push(Curve { name: name.map(str::to_owned), ..rich_curve(value).map_err(within)? });
        } else if let Some(points) = table_row(value) {
            self.curves.push(Curve::through(name, points.map_err(within)?, self.mode));
        } else if let Value::Object(fields) = value {
            for (key, inner) in fields {
                let is_wrapper = WRAPPERS.iter().any(|wrapper| wrapper.eq_ignore_ascii_case(key));
                self.search(inner, if is_wrapper { name } else { Some(key) })?;
            }
        } else if let Value::Array(values) = value {
            values.iter().try_for_each(|inner| self.search(inner, name))?;
        }
        Ok(())
    }
}

fn field<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    value.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn numeric(value: &Value, what: &str) -> Result<f64> {
    number(&plain(value)).ok_or_else(|| format!("{what} should be a number, but is {}", quoted(&plain(value))))
}

pub fn float(value: &Value, name: &str) -> Result<Option<f64>> {
    field(value, name).map(|found| numeric(found, &format!("`{name}`"))).transpose()
}

/// A variant, by its name with or without Unreal's prefixes, or by its number.
fn variant<T: Copy>(value: &Value, name: &str, variants: &[(&str, T)]) -> Result<Option<T>> {
    let Some(text) = field(value, name).map(plain) else { return Ok(None) };
    let bare = text.rsplit(['_', ':']).next().unwrap_or_default();
    let by_name = variants.iter().find(|(variant, _)| variant.eq_ignore_ascii_case(bare));
    let found = by_name.or_else(|| variants.get(text.parse::<usize>().ok()?));
    found.map(|(_, found)| Some(*found)).ok_or_else(|| format!("{} is not a known `{name}`", quoted(&text)))
}

/// `{"Name": "Fear", "0": 0.2, "1": 0.9}`.
fn table_row(value: &Value) -> Option<Result<Vec<[f64; 2]>>> {
    let fields = value
        .as_object()
        .filter(|fields| fields.iter().any(|(key, value)| number(key).is_some() && !value.is_object()))?;
    let point = |(time, value): (&String, &Value)| {
        let at = number(time).ok_or_else(|| format!("{} should be a time", quoted(time)))?;
        Ok([at, numeric(value, &format!("the value at {at}"))?])
    };
    Some(fields.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("Name")).map(point).collect())
}

fn rich_curve(value: &Value) -> Result<Curve> {
    let listed = match field(value, "Keys") {
        Some(Value::Array(keys)) => &keys[..],
        Some(Value::Object(none)) if none.is_empty() => &[],
        Some(Value::String(none)) if none.is_empty() => &[],
        None => &[],
        Some(_) => return Err("`Keys` should be a list of keys".to_owned()),
    };
    // A simple curve, as in a curve table, has one mode for all of its keys.
    let mode = variant(value, "InterpMode", &MODES)?.unwrap_or_default();
    let numbered = |(index, found)| key(found, mode).map_err(|cause| format!("key {}: {cause}", index + 1));
    let mut keys = listed.iter().enumerate().map(numbered).collect::<Result<Vec<_>>>()?;
    if keys.is_empty() {
        // The largest float, however it was rounded in print, stands for "not set".
        let default =
            field(value, "DefaultValue").and_then(|default| number(&plain(default))).filter(|default| *default < 3e38);
        keys.push(Key { value: default.unwrap_or(0.0), ..Key::default() });
    }
    let beyond = [
        ("Cycle", Beyond::Cycle),
        ("CycleWithOffset", Beyond::CycleWithOffset),
        ("Oscillate", Beyond::Oscillate),
        ("Linear", Beyond::Line),
        ("Constant", Beyond::Flat),
        ("None", Beyond::Cycle),
    ];
    let before = variant(value, "PreInfinityExtrap", &beyond)?.unwrap_or_default();
    Ok(Curve { name: None, keys, before, after: variant(value, "PostInfinityExtrap", &beyond)?.unwrap_or_default() })
}

/// Unreal leaves out each field that is zero, and evaluates with the stored tangents whatever their mode.
fn key(value: &Value, mode: Mode) -> Result<Key> {
    let is_known =
        |name: &String| ["time", "value", "interp", "tangent"].iter().any(|part| name.to_lowercase().contains(part));
    if !value.as_object().is_some_and(|fields| fields.is_empty() || fields.keys().any(is_known)) {
        return Err(format!("expected fields such as `Time` and `Value`, found {}", quoted(&plain(value))));
    }
    let mut key = attributes(value, mode)?;
    key.time = float(value, "Time")?.unwrap_or(0.0);
    key.value = float(value, "Value")?.unwrap_or(0.0);
    key.arrive.slope.get_or_insert(0.0);
    key.leave.slope.get_or_insert(0.0);
    Ok(key)
}

/// A key's mode and tangents. A slope that is left out is 0 if the key says that it has one, and otherwise automatic
/// if the tangent mode is.
pub fn attributes(value: &Value, mode: Mode) -> Result<Key> {
    let automatic = [("Auto", true), ("User", false), ("Break", false), ("None", false), ("SmartAuto", true)];
    let weights = [
        ("WeightedNone", [false, false]),
        ("WeightedArrive", [true, false]),
        ("WeightedLeave", [false, true]),
        ("WeightedBoth", [true, true]),
    ];
    let is_automatic = variant(value, "TangentMode", &automatic)?.unwrap_or(true);
    let [arrives_weighted, leaves_weighted] = variant(value, "TangentWeightMode", &weights)?.unwrap_or_default();
    let tangent = |side: &str, is_weighted: bool| -> Result<Tangent> {
        let is_stored =
            field(value, &format!("bHas{side}Tangent")).is_some_and(|has| plain(has).eq_ignore_ascii_case("true"));
        let slope = float(value, &format!("{side}Tangent"))?.or((is_stored || !is_automatic).then_some(0.0));
        let weight = float(value, &format!("{side}TangentWeight"))?.unwrap_or(0.0);
        Ok(Tangent { slope, weight: is_weighted.then_some(weight) })
    };
    Ok(Key {
        mode: variant(value, "InterpMode", &MODES)?.unwrap_or(mode),
        arrive: tangent("Arrive", arrives_weighted)?,
        leave: tangent("Leave", leaves_weighted)?,
        ..Key::default()
    })
}
