//! Bounds the size of generated code. A back end spells a named value out again in each choice and step that reads
//! it, so a graph can be small and its code still huge.

use super::limits::MAX_GENERATED_OPERATIONS;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::Exprs;
use crate::graph::{Action, Assignments, Chain, Choice, Duration, Graph, Node};
use crate::ids::{ExprId, Table};
use crate::source::Span;

struct Tally<'a> {
    exprs: &'a Exprs,
    /// The last turn in which each operation was counted.
    counted: Table<ExprId, u32>,
    turn: u32,
    total: usize,
}

/// Gives an error at the place where the count passes the limit, and counts no further.
pub fn check(graph: &Graph, mut reached: impl Iterator<Item = Node>) -> Option<Diagnostic> {
    let mut tally = Tally { exprs: &graph.exprs, counted: graph.exprs.ids().map(|_| 0).collect(), turn: 0, total: 0 };
    let span = tally.chain(&graph.root).and_then(|()| reached.try_for_each(|node| tally.node(graph, node))).err()?;
    let message = format!("the generated code would hold more than the limit of {MAX_GENERATED_OPERATIONS} operations");
    let error = Diagnostic::new(Code::Limit, message, span, "the limit is passed here");
    Some(
        error.hint("a `let` or a factor counts in every choice and step that reads it; `set` a key to it once instead"),
    )
}

fn seconds(duration: Option<Duration>) -> Option<ExprId> {
    if let Duration::Computed { seconds, .. } = duration? { Some(seconds) } else { None }
}

fn right_sides(assignments: &Assignments) -> impl Iterator<Item = ExprId> {
    assignments.writes.iter().map(|&(_, value)| value)
}

impl Tally<'_> {
    /// Counts what some expressions need, each shared part once.
    fn add(&mut self, roots: impl IntoIterator<Item = ExprId>, span: Span) -> Result<(), Span> {
        self.turn += 1;
        let mut pending: Vec<ExprId> = roots.into_iter().collect();
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut self.counted[id], self.turn) != self.turn {
                self.total += 1;
                pending.extend(self.exprs.op(id).operands());
            }
        }
        if self.total > MAX_GENERATED_OPERATIONS { Err(span) } else { Ok(()) }
    }

    fn node(&mut self, graph: &Graph, node: Node) -> Result<(), Span> {
        if let Node::Choice(id) = node {
            self.choice(graph, &graph.choices[id])?;
        }
        graph.chains(node).into_iter().try_for_each(|chain| self.chain(chain))
    }

    fn choice(&mut self, graph: &Graph, choice: &Choice) -> Result<(), Span> {
        let mut scoring = vec![choice.top, choice.threshold, choice.momentum];
        for evaluator in choice.evaluators.iter().map(|&id| &graph.evaluators[id]) {
            let whiles = || evaluator.whiles.iter().map(|condition| condition.holds);
            scoring
                .extend(evaluator.whens.iter().map(|condition| condition.holds).chain(whiles()).chain([evaluator.raw]));
            self.add(whiles(), evaluator.span)?;
            self.add(seconds(evaluator.cooldown), evaluator.span)?;
            self.add(seconds(evaluator.retry), evaluator.span)?;
            self.add(evaluator.finally.iter().flat_map(right_sides), evaluator.span)?;
        }
        self.add(seconds(choice.rethink), choice.span)?;
        self.add(scoring, choice.span)
    }

    fn chain(&mut self, chain: &Chain) -> Result<(), Span> {
        for step in &chain.steps {
            match &step.action {
                Action::Task(call) => self.add(call.args.iter().copied(), step.span)?,
                Action::Wait(duration) => self.add(seconds(Some(*duration)), step.span)?,
                Action::Set(assignments) => self.add(right_sides(assignments), step.span)?,
                Action::Do(_) => {}
            }
            step.otherwise.iter().try_for_each(|otherwise| self.chain(otherwise))?;
        }
        Ok(())
    }
}
