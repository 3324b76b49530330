//! Every name that a graph defines and every use of one, for editors. It is filled even when there are errors.

use crate::expr::{Exprs, Leaf, Word};
use crate::ids::{ExprId, FileId};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Index {
    pub definitions: Vec<Definition>,
    /// In the order of their places. A definition's own name is not among them.
    pub references: Vec<Reference>,
    /// Every named curve and every pair's curve that has no error.
    pub curves: Vec<Curve>,
    /// Holds the curves. Where there is a graph, ids are the same as in its expressions.
    pub exprs: Exprs,
    /// The default of each key's parts, by `KeyId`, to plot a curve that reads keys.
    pub key_defaults: Vec<Vec<Word>>,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: DefinitionKind,
    pub name: String,
    pub doc: String,
    /// As in `float(0, 5)`, `bool` or, for a task, `(to: vec3, speed: float)`. Empty if there is none.
    pub type_text: String,
    /// The position in `definitions` of a variant's enum (or key, field or parameter, for an enum written in place),
    /// a field's list, a parameter's owner or an evaluator's choice.
    pub parent: Option<usize>,
    pub name_span: Span,
    pub item_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DefinitionKind {
    Graph,
    Let,
    Key,
    Enum,
    Variant,
    Targets,
    Event,
    Field,
    Factor,
    Curve,
    Task,
    Parameter,
    Sequence,
    Choice,
    Evaluator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    pub span: Span,
    /// A position in `definitions`.
    pub definition: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Curve {
    /// The position in `definitions` of a named curve; none for a pair's.
    pub definition: Option<usize>,
    /// The place of its expression.
    pub span: Span,
    /// Over `Leaf::X`, clamped to [0, 1].
    pub value: ExprId,
}

impl Index {
    /// The position of the definition whose name, or a use of whose name, touches this byte.
    pub fn at(&self, file: FileId, offset: usize) -> Option<usize> {
        let touches = |span: Span| span.file == file && (span.start..=span.end).contains(&offset);
        let used = self.references.iter().find(|reference| touches(reference.span));
        used.map(|reference| reference.definition)
            .or_else(|| self.definitions.iter().position(|definition| touches(definition.name_span)))
    }

    /// A curve as a function of `x`, with every key at its default and all else that it reads at zero.
    pub fn sampler(&self, curve: &Curve) -> impl FnMut(f32) -> f32 + use<'_> {
        let mut value = self.exprs.evaluator(curve.value);
        move |x| {
            let read = &mut |leaf| match leaf {
                Leaf::X => x.into(),
                Leaf::Key(cell) => self.key_defaults[cell.key.0 as usize][usize::from(cell.part)],
                _ => Word::default(),
            };
            value(read).float()
        }
    }
}
