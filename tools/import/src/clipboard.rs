//! Keys copied in Unreal's curve editor: `Begin Object` blocks with a line for each key's position and attributes.
//! An asset exported as T3D has the same blocks, with a line of property text for each curve.

use crate::curve::{Curve, Key, Mode, number};
use crate::{Result, property, quoted, tree};
use std::collections::BTreeMap;

#[derive(Default)]
struct Buffer {
    curves: Vec<Curve>,
    /// The keys of the object being read, by their index.
    keys: BTreeMap<usize, Key>,
    name: Option<String>,
    /// The name of each object that is open.
    objects: Vec<Option<String>>,
    notes: Vec<String>,
    time_offset: f64,
}

pub fn curves(text: &str, notes: &mut Vec<String>) -> Result<Vec<Curve>> {
    let mut buffer = Buffer::default();
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        buffer.read(line.trim()).map_err(|cause| format!("line {}: {cause}", index + 1))?;
    }
    if !buffer.objects.is_empty() {
        return Err("the text is cut short: an `End Object` is missing".to_owned());
    }
    if buffer.curves.is_empty() {
        return Err("there are no keys in it; select them in the curve editor, and copy again".to_owned());
    }
    for key in buffer.curves.iter_mut().flat_map(|curve| &mut curve.keys) {
        key.time += buffer.time_offset;
    }
    notes.append(&mut buffer.notes);
    Ok(buffer.curves)
}

impl Buffer {
    fn read(&mut self, line: &str) -> Result<()> {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        let (name, index) = name.split_once('(').unwrap_or((name, ""));
        match name {
            _ if name.starts_with("Begin Object") => {
                let name = line.split_whitespace().find_map(|word| word.strip_prefix("Name="));
                self.objects.push(name.map(|name| name.trim_matches('"').to_owned()));
            }
            "End Object" => {
                self.objects.pop();
                let (name, keys) = (self.name.take(), std::mem::take(&mut self.keys));
                self.curves.extend((!keys.is_empty()).then(|| Curve {
                    name,
                    keys: keys.into_values().collect(),
                    ..Curve::default()
                }));
            }
            "ShortDisplayName" => self.name = Some(value.trim_matches('"').to_owned()),
            "TimeOffset" => {
                self.time_offset = number(value).ok_or_else(|| format!("{} is not a time", quoted(value)))?
            }
            "KeyPositions" | "KeyAttributes" => {
                let index = index.trim_end_matches(')').parse().map_err(|_| format!("`{name}` needs an index"))?;
                let parsed = property::parse(value).map_err(|_| format!("the brackets of `{name}` are not whole"))?;
                let (fields, key) = (&parsed[0], self.keys.entry(index).or_default());
                if name == "KeyPositions" {
                    key.time = tree::float(fields, "InputValue")?.unwrap_or(0.0);
                    key.value = tree::float(fields, "OutputValue")?.unwrap_or(0.0);
                } else {
                    *key = Key { time: key.time, value: key.value, ..tree::attributes(fields, Mode::Linear)? };
                }
            }
            _ if value.starts_with('(') && value.contains("Keys=(") => {
                let parsed =
                    property::parse(value).map_err(|_| format!("the brackets of {} are not whole", quoted(name)))?;
                let object = self.objects.last().cloned().flatten();
                let label = if name.starts_with("FloatCurve") { object } else { Some(name.to_owned()) };
                let label = label.map(|label| format!("{label} {index}"));
                let found = tree::curves(&parsed, Mode::Linear, &mut self.notes)?;
                self.curves.extend(found.into_iter().map(|it| Curve { name: it.name.or(label.clone()), ..it }));
            }
            _ => {}
        }
        Ok(())
    }
}
