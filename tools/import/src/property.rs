//! Unreal's property text, `(Name=Value,…)`, read into the same tree as JSON.

use crate::{MAX_KEYS, Result};
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 32;

/// More fields than `MAX_KEYS` keys can have. This bounds the memory that the tree takes.
const MAX_VALUES: usize = 12 * MAX_KEYS;

/// Whether the text starts with `(` or `Name=(`.
pub fn is_property_text(text: &str) -> bool {
    let after_name = text.trim_start_matches(is_in_name).trim_start();
    text.starts_with('(') || after_name.strip_prefix('=').is_some_and(|value| value.trim_start().starts_with('('))
}

/// A Blueprint's variable may have spaces in its name.
fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '[' | ']' | ' ' | '-' | '.')
}

/// All the values in the text, which may be several.
pub fn parse(text: &str) -> Result<Value> {
    let mut reader = Reader { text, rest: text, values: 0 };
    let all = reader.entries(0)?;
    if reader.rest.is_empty() { Ok(all) } else { Err(reader.error("this `)` closes nothing")) }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    values: usize,
}

impl<'a> Reader<'a> {
    fn error(&self, cause: &str) -> String {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let column = read.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        format!("{cause} at line {} column {column}", read.matches('\n').count() + 1)
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).inspect(|rest| self.rest = rest).is_some()
    }

    /// An object if every entry has a name of its own, and otherwise an array.
    fn entries(&mut self, depth: usize) -> Result<Value> {
        let (mut named, mut listed) = (Map::new(), Vec::new());
        loop {
            while self.eat(',') {}
            if self.rest.is_empty() || self.rest.starts_with(')') {
                break;
            }
            let name = self.name();
            let value = self.value(depth)?;
            match name {
                Some(name) if !named.contains_key(name) => drop(named.insert(name.to_owned(), value)),
                Some(name) if depth > 0 => return Err(self.error(&format!("{} is given twice", crate::quoted(name)))),
                _ => listed.push(value),
            }
        }
        if listed.is_empty() {
            return Ok(Value::Object(named));
        }
        if depth > 0 && !named.is_empty() {
            return Err(self.error("a value has no name in the list that ends"));
        }
        listed.splice(0..0, (!named.is_empty()).then_some(Value::Object(named)));
        Ok(Value::Array(listed))
    }

    fn name(&mut self) -> Option<&'a str> {
        let after = self.rest.trim_start_matches(is_in_name);
        let name = &self.rest[..self.rest.len() - after.len()];
        self.rest = after.trim_start().strip_prefix('=')?;
        Some(name.trim())
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(crate::write::too_many_keys());
        }
        if self.eat('(') {
            if depth == MAX_DEPTH {
                return Err(self.error(&format!("brackets are nested deeper than the limit of {MAX_DEPTH}")));
            }
            let entries = self.entries(depth + 1)?;
            return if self.eat(')') {
                Ok(entries)
            } else {
                Err(self.error("the text is cut short: a `)` is missing"))
            };
        }
        let (mut is_quoted, mut is_escaped) = (false, false);
        let end = self.rest.find(|c| {
            is_quoted ^= c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            !is_quoted && matches!(c, ',' | '(' | ')' | '\n')
        });
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        Ok(word.trim().trim_matches('"').into())
    }
}
