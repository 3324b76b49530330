//! Edits of a graph, made as the smallest changes to its text.

mod add;
mod blocks;
mod copy;
mod delete;
mod fields;
mod links;
mod moving;
mod paste;
mod spacing;
mod variants;
mod work;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use fields::valid_name;
pub use work::{Splice, Work};

use crate::Refusal;
use crate::outline::{Kind, Port};

/// The id by which a later edit of the same request names the part that an earlier one added.
pub const NEW: &str = "new";

/// Parts are named by the ids that they had before the request.
#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum Edit {
    Add {
        kind: Kind,
        parent: Option<String>,
        name: Option<String>,
        value: Option<String>,
    },
    Connect {
        from: String,
        port: Port,
        to: String,
    },
    Disconnect {
        from: String,
        port: Port,
    },
    Delete {
        targets: Vec<String>,
    },
    /// An empty value leaves the slot or argument out.
    Set {
        target: String,
        slots: BTreeMap<String, String>,
    },
    Argument {
        target: String,
        name: String,
        value: String,
    },
    Prefix {
        target: String,
        word: String,
        on: bool,
    },
    /// Makes a step run something else, or a block one of another kind.
    Retarget {
        target: String,
        name: String,
    },
    Doc {
        target: String,
        doc: String,
    },
    /// Swaps a part with its neighbour.
    Move {
        target: String,
        up: bool,
    },
    /// Puts a step after `from`. With none, only takes it out of its chain.
    Insert {
        from: Option<String>,
        target: String,
    },
    /// Moves an evaluator to after the evaluator `to`, or to the top of the choice.
    Place {
        target: String,
        to: String,
    },
    Wrap {
        word: String,
        targets: Vec<String>,
    },
    Unwrap {
        target: String,
    },
    /// Extends, overrides or removes a library's part.
    Vary {
        target: String,
        #[serde(default)]
        remove: bool,
    },
    /// Evaluators go into the choice `target`, or after the evaluator. `needs` declares what the text reads.
    Paste {
        text: String,
        #[serde(default)]
        needs: String,
        target: Option<String>,
    },
}

impl Work<'_> {
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Add { kind, parent, name, value } => {
                let parent = parent.as_deref().map(|id| self.own(id)).transpose()?;
                self.add(*kind, parent, name.as_deref(), value.as_deref())
            }
            Edit::Connect { from, port, to } => self.connect(from, *port, to),
            Edit::Disconnect { from, port } => self.disconnect(self.own(from)?, *port),
            Edit::Delete { targets } => self.delete(targets.iter().map(|id| self.own(id)).collect::<Result<_, _>>()?),
            Edit::Set { target, slots } => self.set(self.own(target)?, slots),
            Edit::Argument { target, name, value } => self.argument(self.own(target)?, name, value.trim()),
            Edit::Prefix { target, word, on } => self.prefix(self.own(target)?, word, *on),
            Edit::Retarget { target, name } => self.retarget(self.own(target)?, name),
            Edit::Doc { target, doc } => self.document(self.own(target)?, doc),
            Edit::Move { target, up } => self.swap(self.own(target)?, *up),
            Edit::Insert { from: Some(from), target } => self.insert(from, target),
            Edit::Insert { from: None, target } => self.loosen(target).map(drop),
            Edit::Place { target, to } => self.place(self.own(target)?, self.own(to)?),
            Edit::Wrap { word, targets } => self.wrap(word, targets),
            Edit::Unwrap { target } => self.unwrap(self.own(target)?),
            Edit::Vary { target, remove } => self.vary(self.any(target)?, *remove),
            Edit::Paste { text, needs, target } => self.paste(text, needs, target.as_deref()),
        }
    }
}
