//! The typed graph: what the checks make of a file. Names have become ids and expressions the one pure form,
//! but every node is still here, reachable or not, with its place in the text.

use crate::expr::{Combine, Exprs};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, Id, ListId, SequenceId, Table};
use crate::interface::{Cell, Interface, Type};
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
    /// The expressions of its tests that read history, which only a program can evaluate.
    pub probes: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Sequence(SequenceId),
    Choice(ChoiceId),
}

/// An arrow to a node.
#[derive(Clone, Debug)]
pub struct Link {
    pub node: Node,
    /// The parts of every parameter of a sequence.
    pub args: Vec<ExprId>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub steps: Vec<Step>,
    /// A bare node at the end. One with a prefix or an `else` is a `do` step instead, which means the same there.
    pub then: Option<Link>,
    /// Sets and tasks, with no prefix.
    pub finally: Vec<Step>,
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
    Fail,
    Until(ExprId),
    /// `{ … }`, or with a limit `within`.
    Block {
        limit: Option<Duration>,
        body: Chain,
    },
    If {
        cases: Vec<(ExprId, Chain)>,
        otherwise: Option<Chain>,
    },
    Loop {
        rounds: Rounds,
        every: Option<Duration>,
        body: Chain,
    },
    Arms {
        race: bool,
        arms: Vec<Chain>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Rounds {
    Repeat(ExprId),
    Loop,
    Attempt(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    No,
    /// `commit: true`.
    Frozen,
    Soft,
    Hard,
}

#[derive(Clone, Debug)]
pub struct Sequence {
    pub name: String,
    pub doc: String,
    pub params: Vec<(String, Type)>,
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
    pub commit: Commit,
    pub cooldown: Option<Duration>,
    pub retry: Option<Duration>,
    /// Only with `each` and `retry`.
    pub remember: Option<u32>,
    /// Only `weight`, `whens`, `whiles`, `pairs`, `into` and `follow` may read this list's record.
    pub each: Option<ListId>,
    /// The list is given by `on`.
    pub takes: bool,
    /// Each value is a field or the id of the record.
    pub into: Vec<(Cell, ExprId)>,
    pub follow: Vec<(Cell, ExprId)>,
    pub whens: Vec<Condition>,
    pub whiles: Vec<Condition>,
    pub pairs: Vec<Pair>,
    /// `Exprs::raw` of the weight and the pairs.
    pub raw: ExprId,
    pub chain: Chain,
    /// Its parentheses, and its braces.
    pub options: Option<Span>,
    pub body: Span,
    /// The name's place.
    pub span: Span,
}

impl Graph {
    /// In ascending order.
    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        self.sequences.ids().map(Node::Sequence).chain(self.choices.ids().map(Node::Choice))
    }

    /// Where a node comes in [`nodes`](Self::nodes).
    pub fn position(&self, node: Node) -> usize {
        match node {
            Node::Sequence(id) => id.index(),
            Node::Choice(id) => self.sequences.len() + id.index(),
        }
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

fn seconds(duration: Option<Duration>) -> Option<ExprId> {
    if let Duration::Computed { seconds, .. } = duration? { Some(seconds) } else { None }
}

/// Some expressions that are evaluated together, and their place.
pub type Reading = (Vec<ExprId>, Span);

impl Graph {
    /// What one scoring of a choice reads.
    pub fn scoring(&self, choice: &Choice) -> Vec<ExprId> {
        let evaluators = choice.evaluators.iter().map(|&id| &self.evaluators[id]);
        let scores = evaluators.flat_map(|it| it.whens.iter().chain(&it.whiles).map(|when| when.holds).chain([it.raw]));
        [choice.top, choice.threshold, choice.momentum].into_iter().chain(scores).collect()
    }

    /// What a choice reads outside its scorings and its chains.
    pub fn upkeep(&self, choice: &Choice) -> Vec<Reading> {
        let mut readings = vec![(Vec::from_iter(seconds(choice.rethink)), choice.span)];
        for evaluator in choice.evaluators.iter().map(|&id| &self.evaluators[id]) {
            readings.push((evaluator.whiles.iter().map(|condition| condition.holds).collect(), evaluator.span));
            readings
                .extend([evaluator.cooldown, evaluator.retry].map(|it| (Vec::from_iter(seconds(it)), evaluator.span)));
        }
        readings.retain(|(roots, _)| !roots.is_empty());
        readings
    }
}

impl Action {
    /// The chains directly inside it.
    pub fn chains(&self) -> Vec<&Chain> {
        match self {
            Action::Block { body, .. } | Action::Loop { body, .. } => vec![body],
            Action::If { cases, otherwise } => cases.iter().map(|(_, chain)| chain).chain(otherwise).collect(),
            Action::Arms { arms, .. } => arms.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The expressions that it evaluates itself.
    pub fn reads(&self) -> Vec<ExprId> {
        match self {
            Action::Task(TaskCall { args, .. }) | Action::Do(Link { args, .. }) => args.clone(),
            Action::Wait(duration) => Vec::from_iter(seconds(Some(*duration))),
            Action::Set(assignments) => assignments.writes.iter().map(|&(_, value)| value).collect(),
            Action::Until(condition) => vec![*condition],
            Action::Block { limit, .. } => Vec::from_iter(seconds(*limit)),
            Action::If { cases, .. } => cases.iter().map(|&(condition, _)| condition).collect(),
            Action::Loop { rounds: Rounds::Repeat(count) | Rounds::Attempt(count), every, .. } => {
                seconds(*every).into_iter().chain([*count]).collect()
            }
            Action::Loop { every, .. } => Vec::from_iter(seconds(*every)),
            Action::Fail | Action::Arms { .. } => Vec::new(),
        }
    }
}

/// What [`Chain::walk`] meets.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Step(&'a Step),
    /// A step of a `finally`.
    CleanUp(&'a Step),
    /// A bare node at the end of a chain.
    Then(&'a Link),
}

impl<'a> Part<'a> {
    pub fn link(self) -> Option<&'a Link> {
        match self {
            Part::Then(link) | Part::Step(Step { action: Action::Do(link), .. }) => Some(link),
            _ => None,
        }
    }

    pub fn reading(self) -> Reading {
        match self {
            Part::Step(step) | Part::CleanUp(step) => (step.action.reads(), step.span),
            Part::Then(link) => (link.args.clone(), link.span),
        }
    }
}

impl Chain {
    /// Visits all that is written in it, in source order. The parser bounds how deep that lies.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Part<'a>)) {
        for step in &self.steps {
            visit(Part::Step(step));
            step.action.chains().into_iter().chain(&step.otherwise).for_each(|inner| inner.walk(visit));
        }
        self.then.iter().for_each(|link| visit(Part::Then(link)));
        self.finally.iter().for_each(|step| visit(Part::CleanUp(step)));
    }

    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        self.walk(&mut |part| parts.push(part));
        parts
    }
}
