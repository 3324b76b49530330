//! What is kept of the latest model, so that the next costs about as much as its difference from it.
//!
//! It is only a short cut: a page that holds any other model is sent the whole.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde_json::value::RawValue;
use usgraph_dsl::Parsed;

#[derive(Default)]
pub struct Memory(Mutex<Latest>);

#[derive(Default)]
struct Latest {
    revision: u64,
    /// The position of each part, by its JSON.
    parts: HashMap<String, usize>,
    text: String,
    tree: Option<Arc<Parsed>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Piece {
    New(Box<RawValue>),
    /// From and to these positions in the parts that the page holds.
    Kept([usize; 2]),
}

impl Memory {
    /// An edit starts from the text that the one before it made, whose tree is still here.
    pub fn parse(&self, text: &str) -> Arc<Parsed> {
        let latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest.tree.clone().filter(|_| latest.text == text);
        drop(latest);
        known.unwrap_or_else(|| Arc::new(usgraph_dsl::parse(text)))
    }

    /// Takes the parts of a text, as JSON. Gives their revision, and how to make them from those of the revision `since`.
    pub(super) fn advance(
        &self,
        since: Option<u64>,
        (text, tree): (&str, &Arc<Parsed>),
        parts: Vec<String>,
    ) -> (u64, Vec<Piece>) {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let held = (since == Some(latest.revision)).then_some(&latest.parts);
        let (mut pieces, mut positions) = (Vec::new(), HashMap::with_capacity(parts.len()));
        for (position, part) in parts.into_iter().enumerate() {
            match (held.and_then(|held| held.get(&part)), pieces.last_mut()) {
                (Some(old), Some(Piece::Kept([_, end]))) if old == end => *end += 1,
                (Some(&old), _) => pieces.push(Piece::Kept([old, old + 1])),
                (None, _) => pieces.push(Piece::New(RawValue::from_string(part.clone()).expect("a part is JSON"))),
            }
            positions.insert(part, position);
        }
        let revision = latest.revision + 1;
        *latest = Latest { revision, parts: positions, text: text.to_owned(), tree: Some(tree.clone()) };
        (revision, pieces)
    }
}
