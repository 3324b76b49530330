//! Bounds how much one tick can run: steps, evaluators, and the scorings that sums and peeks make.

use std::collections::HashMap;

use super::limits::{MAX_GENERATED_OPERATIONS, MAX_SCORING_DEPTH, MAX_TICK_STEPS};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Exprs, Leaf, Op};
use crate::graph::{Action, Chain, Graph, Node, Step};
use crate::ids::{ChoiceId, ExprId, Table};
use crate::source::Span;

#[derive(Clone, Copy, Default)]
struct Cost {
    /// From its start to its end, if every task ends at once.
    once: u64,
    /// What a tick can run on top of that, where a loop ends one round and runs the next.
    again: u64,
}

/// Of evaluating some expressions.
#[derive(Clone, Copy, Default)]
struct Work {
    scorings: u64,
    depth: u32,
}

pub struct Costs<'a> {
    graph: &'a Graph,
    exprs: &'a Exprs,
    /// Of the nodes that are closed. One on a cycle counts for nothing.
    nodes: Vec<Cost>,
    scorings: Table<ChoiceId, Work>,
    sums: HashMap<ExprId, Work>,
    /// How many more operations may be searched for sums and peeks.
    fuel: std::cell::Cell<usize>,
    /// The first limit that is passed.
    pub error: Option<Diagnostic>,
}

impl<'a> Costs<'a> {
    pub fn new(graph: &'a Graph, exprs: &'a Exprs) -> Self {
        let (nodes, scorings) = (graph.nodes().map(|_| Cost::default()), graph.choices.ids().map(|_| Work::default()));
        let fuel = (4 * MAX_GENERATED_OPERATIONS).into();
        Self {
            graph,
            exprs,
            nodes: nodes.collect(),
            scorings: scorings.collect(),
            sums: HashMap::new(),
            fuel,
            error: None,
        }
    }

    /// Whether to look inside an operation for sums and peeks.
    fn searches(&self, id: ExprId) -> bool {
        self.exprs.reads(id).nesting > 0 && self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0
    }

    /// The choices that some expressions peek at.
    pub fn peeks(&mut self, roots: Vec<ExprId>, span: Span) -> Vec<ChoiceId> {
        let leaves = self.exprs.leaves(roots, |id| self.searches(id));
        self.check_fuel(span);
        leaves
            .into_iter()
            .filter_map(|(_, leaf)| if let Leaf::Peek(choice) = leaf { Some(choice) } else { None })
            .collect()
    }

    fn check_fuel(&mut self, span: Span) {
        if self.fuel.get() == 0 {
            self.error.get_or_insert_with(|| super::repeats::too_many(span));
        }
    }

    /// To be called after every node that it leads to, or peeks at.
    pub fn close(&mut self, node: Node) {
        let (graph, (name, span)) = (self.graph, self.graph.name(node));
        let chains = graph.chains(node);
        let mut cost = self.greatest(chains.iter().copied());
        if let Node::Choice(id) = node {
            let scoring = self.work(graph.scoring(&graph.choices[id]), span);
            self.scorings[id] = Work { scorings: scoring.scorings.saturating_add(chains.len() as u64), ..scoring };
            let upkeep =
                graph.upkeep(&graph.choices[id]).into_iter().map(|(roots, span)| self.work(roots, span).scorings);
            cost.once = upkeep.fold(cost.once, u64::saturating_add).saturating_add(self.scorings[id].scorings);
        }
        self.bound(cost, name, span);
        self.nodes[graph.position(node)] = cost;
    }

    pub fn root(&mut self, span: Span) {
        let cost = self.chain(&self.graph.root);
        self.bound(cost, "root", span);
    }

    fn work(&mut self, roots: Vec<ExprId>, span: Span) -> Work {
        let mut total = Work::default();
        for id in self.exprs.needed(roots, |id| !self.searches(id)) {
            let inner = match (self.exprs.op(id), self.sums.get(&id)) {
                (_, Some(&known)) => known,
                (Op::Leaf(_, Leaf::Peek(choice)), _) => self.scorings[choice],
                (Op::Leaf(_, Leaf::Sum { value, .. }), _) => {
                    let inner = self.work(vec![value], span);
                    *self.sums.entry(id).or_insert(inner)
                }
                _ => continue,
            };
            total.scorings = total.scorings.saturating_add(inner.scorings).saturating_add(1);
            total.depth = total.depth.max(inner.depth + 1);
        }
        self.check_fuel(span);
        if total.depth > MAX_SCORING_DEPTH.into() && self.error.is_none() {
            let message = format!(
                "`eligible`, `best` and sums lie inside one another deeper than the limit of {MAX_SCORING_DEPTH}"
            );
            let error = Diagnostic::new(Code::Limit, message, span, "the limit is passed here");
            self.error = Some(error.hint("give an inner choice a fallback, or `set` a key to what it finds"));
        }
        total
    }

    fn greatest<'c>(&mut self, chains: impl IntoIterator<Item = &'c Chain>) -> Cost {
        let costs = chains.into_iter().map(|chain| self.chain(chain));
        costs.fold(Cost::default(), |a, b| Cost { once: a.once.max(b.once), again: a.again.max(b.again) })
    }

    fn chain(&mut self, chain: &Chain) -> Cost {
        let mut rest = chain.then.as_ref().map_or(Cost::default(), |link| {
            let Cost { once, again } = self.nodes[self.graph.position(link.node)];
            Cost { once: once.saturating_add(self.work(link.args.clone(), link.span).scorings), again }
        });
        for step in chain.steps.iter().rev() {
            let (own, instead) = (self.step(step), self.greatest(&step.otherwise));
            rest.once = rest.once.max(instead.once).saturating_add(own.once);
            rest.again = rest.again.max(instead.again).max(own.again);
        }
        Cost {
            once: chain.finally.iter().fold(rest.once, |sum, step| sum.saturating_add(self.step(step).once)),
            ..rest
        }
    }

    fn step(&mut self, step: &Step) -> Cost {
        let inside = match &step.action {
            Action::Do(link) => self.nodes[self.graph.position(link.node)],
            Action::Loop { body, .. } => {
                let Cost { once, again } = self.chain(body);
                Cost { once, again: again.saturating_add(once) }
            }
            Action::Arms { arms, .. } => arms.iter().map(|arm| self.chain(arm)).fold(Cost::default(), |a, b| Cost {
                once: a.once.saturating_add(b.once),
                again: a.again.saturating_add(b.again),
            }),
            action => self.greatest(action.chains()),
        };
        let own = self.work(step.action.reads(), step.span).scorings.saturating_add(1);
        Cost { once: inside.once.saturating_add(own), ..inside }
    }

    fn bound(&mut self, cost: Cost, name: &str, span: Span) {
        let steps = cost.once.saturating_add(cost.again);
        if steps > MAX_TICK_STEPS && self.error.is_none() {
            let message = format!("`{name}` could run more than the limit of {MAX_TICK_STEPS} steps in one tick");
            let error = Diagnostic::new(Code::Limit, message, span, format!("up to {steps} steps"));
            self.error = Some(
                error
                    .hint("nested `do` steps multiply, and so do `eligible` and `best`; repeat with `repeat(n) { … }`"),
            );
        }
    }
}
