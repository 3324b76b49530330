//! A file as the editor sees it: a flat list of parts, each with an id, the places that can be edited, and its links.
//!
//! It is made from the syntax tree alone, so a graph that does not compile yet can be drawn and edited.

mod build;
mod chains;
mod library;
mod walk;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use usgraph_dsl::syntax::{Args, Span};

pub use build::BOX;
pub use chains::{GROUP, NOTHING};
pub use walk::DRAFT;

/// Declarations come first, in the order in which a file usually has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Graph,
    Use,
    Enum,
    Blackboard,
    Targets,
    Event,
    Let,
    Factor,
    Curve,
    Task,
    Root,
    Choice,
    Sequence,
    Test,
    /// A comment that is drawn as a box behind nodes.
    Box,
    /// A declaration with a syntax error.
    Broken,
    Key,
    Field,
    Param,
    Evaluator,
    When,
    While,
    Pair,
    /// A key of a `keys` curve.
    Point,
    Step,
    /// What comes after `else`. Nothing can follow it.
    Rescue,
    /// One chain of a block, or one case of an `if`.
    Arm,
}

impl Kind {
    /// Whether a step can name it, and so a link can lead to it from many places.
    pub fn is_shared(self) -> bool {
        matches!(self, Kind::Choice | Kind::Sequence)
    }

    pub fn is_step(self) -> bool {
        matches!(self, Kind::Step | Kind::Rescue)
    }

    /// Whether text anywhere in the file can name it.
    pub fn is_declaration(self) -> bool {
        self.is_shared() || self.is_value() || matches!(self, Kind::Task | Kind::Enum)
    }

    pub fn is_value(self) -> bool {
        matches!(self, Kind::Key | Kind::Targets | Kind::Event | Kind::Let | Kind::Factor | Kind::Curve)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Port {
    Next,
    Else,
    /// From `do` to what it runs.
    Calls,
}

/// A place where a link may start.
#[derive(Clone, Debug)]
pub struct Output {
    pub port: Port,
    /// Where an arrow would go if there is none.
    pub after: usize,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The `->`, `=` or `else`.
    pub arrow: Span,
    /// The step after the arrow.
    pub first: Span,
    /// From that step to the end of its chain.
    pub tail: Span,
    pub target: usize,
    /// Whether the target is written here, and not only named.
    pub inline: bool,
}

/// An expression, type or call that the details panel shows in a field.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: &'static str,
    pub value: Option<Span>,
    /// If it may be left out: where it would go, and what introduces it.
    pub optional: Option<(usize, &'static str)>,
}

/// Parentheses that are, or could be, after a name.
#[derive(Clone, Debug)]
pub struct Arguments {
    pub after: usize,
    pub written: Option<Args>,
    /// The names of those that are given by position.
    pub positions: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// Follows from names alone, so it survives edits elsewhere. The layout file stores it.
    pub id: String,
    pub kind: Kind,
    pub name: String,
    /// The name, or else the start. No two parts of a file share its start.
    pub anchor: Span,
    pub span: Span,
    pub doc: String,
    pub parent: Option<usize>,
    pub slots: Vec<Slot>,
    pub arguments: Option<Arguments>,
    /// The brackets around its children. For an arm, its chain.
    pub body: Option<Span>,
    pub outputs: Vec<Output>,
    /// A step's `try`, `atomic` and `do`, or the `extend`, `override` or `remove` of what changes a library's part.
    pub prefixes: Vec<(&'static str, Span)>,
    /// The family whose parameters are a curve's `arguments`, or `keys`.
    pub family: Option<&'static str>,
    /// That family is only a part of the curve, as in `1 - bell(mid: 0.2)`.
    pub compound: bool,
    /// The library that declares it. Its spans are then in that file.
    pub library: Option<String>,
}

impl Part {
    pub fn output(&self, port: Port) -> Option<&Output> {
        self.outputs.iter().find(|output| output.port == port)
    }

    pub fn link(&self, port: Port) -> Option<Link> {
        self.output(port)?.link
    }

    pub fn slot(&self, name: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.name == name)
    }

    pub fn is_block(&self) -> bool {
        self.kind.is_step() && self.body.is_some()
    }

    pub fn has_prefix(&self, word: &str) -> bool {
        self.prefixes.iter().any(|(written, _)| *written == word)
    }

    /// A graph has a root node even while its text has no `root`.
    pub fn is_written(&self) -> bool {
        self.span.end > self.span.start
    }
}

/// A file that the edited one uses, directly or not.
pub struct Library {
    pub path: String,
    pub text: String,
    pub outline: Outline,
}

#[derive(Default)]
pub struct Libraries {
    /// Those that could be read. The checks report the others.
    pub read: Vec<Library>,
    /// The paths of all.
    pub named: Vec<String>,
}

#[derive(Default)]
pub struct Outline {
    /// A parent comes before its children.
    pub parts: Vec<Part>,
    ids: HashMap<String, usize>,
    /// Tasks, sequences and choices by name.
    steps: HashMap<String, usize>,
}

impl Outline {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    /// The task, sequence or choice of this name.
    pub fn declaration(&self, name: &str) -> Option<usize> {
        self.steps.get(name).copied()
    }

    /// The parts that the file itself holds.
    pub fn own(&self) -> impl DoubleEndedIterator<Item = (usize, &Part)> {
        self.parts.iter().enumerate().filter(|(_, part)| part.library.is_none())
    }

    /// Those that are written inside it, which an extension's evaluators from a library are not.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = &Part> {
        self.parts[parent..]
            .iter()
            .filter(move |part| part.parent == Some(parent) && part.library == self[parent].library)
    }
}

impl std::ops::Index<usize> for Outline {
    type Output = Part;
    fn index(&self, index: usize) -> &Part {
        &self.parts[index]
    }
}
