//! Reads a save of any version. A later one has more fields at its end, which a format without names cannot tell.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::more::More;
use super::{Save, SavedChoice, SavedEvaluator, SavedLevel};

#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "version", "graph", "step", "finished", "ticket", "wait", "random", "levels", "choices", "evaluators", "checksum",
    "more",
];

#[derive(serde::Deserialize)]
#[serde(remote = "Save", deny_unknown_fields)]
struct ByName {
    version: u32,
    graph: String,
    step: Option<String>,
    finished: Option<bool>,
    ticket: u32,
    wait: u64,
    random: Option<u64>,
    levels: Vec<SavedLevel>,
    choices: Vec<SavedChoice>,
    evaluators: Vec<SavedEvaluator>,
    checksum: u32,
    more: Option<More>,
}

struct Fields;

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(fields: &mut A) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::custom("the save is cut short"))
}

impl<'de> Visitor<'de> for Fields {
    type Value = Save;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved brain")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Save, A::Error> {
        ByName::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Save, A::Error> {
        let fields = &mut fields;
        let version = next(fields)?;
        Ok(Save {
            version,
            graph: next(fields)?,
            step: next(fields)?,
            finished: next(fields)?,
            ticket: next(fields)?,
            wait: next(fields)?,
            random: next(fields)?,
            levels: next(fields)?,
            choices: next(fields)?,
            evaluators: next(fields)?,
            checksum: next(fields)?,
            more: if version == 1 { None } else { next(fields)? },
        })
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Save", FIELDS, Fields)
    }
}
