//! Bounds the size of generated code. A back end spells a named value out again in each choice and step that reads
//! it, so a graph can be small and its code still huge.

use super::limits::MAX_GENERATED_OPERATIONS;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Exprs, Leaf, Op};
use crate::graph::{Chain, Graph, Node};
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
    Some(too_many(span))
}

pub fn too_many(span: Span) -> Diagnostic {
    let message = format!("the generated code would hold more than the limit of {MAX_GENERATED_OPERATIONS} operations");
    let error = Diagnostic::new(Code::Limit, message, span, "the limit is passed here");
    error.hint("a `let` or a factor counts in every choice and step that reads it; `set` a key to it once instead")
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
                if let Op::Leaf(_, Leaf::Sum { value, .. }) = self.exprs.op(id) {
                    pending.push(value);
                }
            }
        }
        if self.total > MAX_GENERATED_OPERATIONS { Err(span) } else { Ok(()) }
    }

    fn node(&mut self, graph: &Graph, node: Node) -> Result<(), Span> {
        if let Node::Choice(id) = node {
            let choice = &graph.choices[id];
            graph.upkeep(choice).into_iter().try_for_each(|(roots, span)| self.add(roots, span))?;
            self.add(graph.scoring(choice), choice.span)?;
        }
        graph.chains(node).into_iter().try_for_each(|chain| self.chain(chain))
    }

    fn chain(&mut self, chain: &Chain) -> Result<(), Span> {
        chain.parts().into_iter().map(|part| part.reading()).try_for_each(|(roots, span)| self.add(roots, span))
    }
}
