//! Keys copied in Unreal's curve editor: `Begin Object` blocks with a line for each key's position and attributes.

use crate::curve::{Curve, Key, number};
use crate::{Result, property, quoted, tree};
use std::collections::BTreeMap;

#[derive(Default)]
struct Buffer {
    curves: Vec<Curve>,
    /// The keys of the object being read, by their index.
    keys: BTreeMap<usize, Key>,
    name: Option<String>,
    open_objects: usize,
    time_offset: f64,
}

pub fn curves(text: &str) -> Result<Vec<Curve>> {
    let mut buffer = Buffer::default();
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        buffer.read(line.trim()).map_err(|cause| format!("line {}: {cause}", index + 1))?;
    }
    if buffer.open_objects > 0 {
        return Err("the text is cut short: an `End Object` is missing".to_owned());
    }
    if buffer.curves.is_empty() {
        return Err("there are no keys in it; select them in the curve editor, and copy again".to_owned());
    }
    for key in buffer.curves.iter_mut().flat_map(|curve| &mut curve.keys) {
        key.time += buffer.time_offset;
    }
    Ok(buffer.curves)
}

impl Buffer {
    fn read(&mut self, line: &str) -> Result<()> {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        let (name, index) = name.split_once('(').unwrap_or((name, ""));
        match name {
            _ if name.starts_with("Begin Object") => self.open_objects += 1,
            "End Object" => {
                self.open_objects = self.open_objects.saturating_sub(1);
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
                    *key = Key { time: key.time, value: key.value, ..tree::attributes(fields)? };
                }
            }
            _ => {}
        }
        Ok(())
    }
}
