//! The typed graph: what the checks make of a file. Names have become ids and expressions the one pure form,
//! but every node is still here, reachable or not, with its place in the text.

use crate::expr::{Combine, Exprs};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, ListId, SequenceId, Table};
use crate::interface::{Cell, Interface};
pub use crate::program::{Assignments, Condition, Duration, Pair, Pick, TaskCall};
use crate::source::Span;

/// Its arrows form no cycle.
#[derive(Clone, Debug)]
pub struct Graph {
    pub interface: Interface,
    pub exprs: Exprs,
    pub root: Chain,
    pub sequences: Table<SequenceId, Sequence>,
    pub choices: Table<ChoiceId, Choice>,
    pub evaluators: Table<EvaluatorId, Evaluator>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Sequence(SequenceId),
    Choice(ChoiceId),
}

/// An arrow to a node.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub node: Node,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub steps: Vec<Step>,
    /// A bare node at the end. One with a prefix or an `else` is a `do` step instead, which means the same there.
    pub then: Option<Link>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub tried: bool,
    pub atomic: bool,
    /// The `else`: one step or one link. Never together with `tried`.
    pub otherwise: Option<Chain>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Action {
    Task(TaskCall),
    Wait(Duration),
    Set(Assignments),
    Do(Link),
}

#[derive(Clone, Debug)]
pub struct Sequence {
    pub name: String,
    pub doc: String,
    pub chain: Chain,
    /// The name's place.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub doc: String,
    pub pick: Pick,
    /// This and the next two are any float expression without a record. Lowering reads negative or NaN as 0.
    pub top: ExprId,
    pub threshold: ExprId,
    pub momentum: ExprId,
    pub rethink: Option<Duration>,
    pub evaluators: Vec<EvaluatorId>,
    pub fallback: Option<Chain>,
    /// The name's place.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Evaluator {
    pub name: String,
    pub doc: String,
    pub choice: ChoiceId,
    pub rank: i32,
    pub weight: ExprId,
    pub combine: Combine,
    pub commit: bool,
    pub cooldown: Option<Duration>,
    /// Only with `each`.
    pub retry: Option<Duration>,
    /// Only `weight`, `whens`, `whiles`, `pairs` and `into` may read this list's record.
    pub each: Option<ListId>,
    /// Each value is a field or the id of the record.
    pub into: Vec<(Cell, ExprId)>,
    pub whens: Vec<Condition>,
    pub whiles: Vec<Condition>,
    pub pairs: Vec<Pair>,
    /// `Exprs::raw` of the weight and the pairs.
    pub raw: ExprId,
    pub chain: Chain,
    pub finally: Option<Assignments>,
    /// The name's place.
    pub span: Span,
}

impl Graph {
    /// In ascending order.
    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        self.sequences.ids().map(Node::Sequence).chain(self.choices.ids().map(Node::Choice))
    }

    /// A node's name and the place of it.
    pub fn name(&self, node: Node) -> (&str, Span) {
        match node {
            Node::Sequence(id) => (&self.sequences[id].name, self.sequences[id].span),
            Node::Choice(id) => (&self.choices[id].name, self.choices[id].span),
        }
    }

    /// A sequence's chain; or those of a choice's evaluators, and then its fallback.
    pub fn chains(&self, node: Node) -> Vec<&Chain> {
        match node {
            Node::Sequence(id) => vec![&self.sequences[id].chain],
            Node::Choice(id) => {
                let choice = &self.choices[id];
                choice.evaluators.iter().map(|&id| &self.evaluators[id].chain).chain(&choice.fallback).collect()
            }
        }
    }
}
