//! Edits valid JSON in place, so that every other byte of the file stays as it was.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Name(&'a str),
    Index(usize),
}

/// The bytes of the value at this path.
pub fn find(text: &str, path: &[Key]) -> Option<Range<usize>> {
    let value = path.iter().try_fold(text.trim(), |outer, key| {
        let inner: &RawValue = match *key {
            Key::Name(name) => serde_json::from_str::<HashMap<String, &RawValue>>(outer).ok()?.remove(name)?,
            Key::Index(at) => serde_json::from_str::<Vec<&RawValue>>(outer).ok()?.get(at).copied()?,
        };
        Some(inner.get())
    })?;
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + value.len())
}

pub fn replace(text: &mut String, path: &[Key], value: &Value) {
    let place = find(text, path).expect("the caller has read this value");
    text.replace_range(place, &value.to_string());
}

/// Adds a member with this name to an object, or without one an item to a list, in the file's own layout.
pub fn append(text: &mut String, path: &[Key], name: Option<&str>, value: &Value) -> Result<(), String> {
    let place = find(text, path).expect("the caller has added this value");
    let (open, kind) = if name.is_some() { ('{', "an object") } else { ('[', "a list") };
    if !text[place.clone()].starts_with(open) {
        return Err(match path.last() {
            Some(Key::Name(name)) => format!("its `{name}` is not {kind}"),
            _ => format!("it does not hold {kind}"),
        });
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let indents = text.lines().map(|line| &line[..line.len() - line.trim_start().len()]);
    let unit = indents.into_iter().find(|indent| !indent.is_empty()).unwrap_or("\t");
    let line_start = |depth: usize| newline.to_owned() + &unit.repeat(depth);

    let mut added = String::new();
    let item = name.map_or(format!("{value:#}"), |name| format!("{}: {value:#}", Value::from(name)));
    for line in item.lines() {
        let depth = (line.len() - line.trim_start().len()) / 2;
        added += &(line_start(path.len() + 1 + depth) + line.trim_start());
    }
    let close = place.end - 1;
    let last = text[..close].trim_end().len();
    if last == place.start + 1 {
        added += &line_start(path.len());
        text.replace_range(last..close, &added);
    } else {
        text.insert_str(last, &format!(",{added}"));
    }
    Ok(())
}
