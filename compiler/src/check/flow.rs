//! Follows the arrows: cycles, and what the root reaches. A peek at a choice counts as an arrow.

use std::collections::HashSet;

use super::cost::Costs;
use super::report::{Report, cycle};
use crate::diagnostic::Code;
use crate::expr::Exprs;
use crate::graph::{Chain, Graph, Node, Reading};
use crate::source::Span;

#[derive(Clone, Copy)]
enum Visit {
    New,
    /// At this depth of the path.
    Open(usize),
    Closed,
}

/// A link to a node, or a peek at a choice.
type Arrow = (Node, Span);

struct Walk<'a> {
    graph: &'a Graph,
    report: &'a mut Report,
    visits: Vec<Visit>,
    /// The nodes to which a reported cycle leads back.
    cyclic: HashSet<Node>,
    costs: Costs<'a>,
}

/// Gives the nodes that the root cannot reach, in order. `root` is the place of its keyword.
pub fn check(graph: &Graph, exprs: &Exprs, root: Option<Span>, report: &mut Report) -> Vec<Node> {
    let visits = graph.nodes().map(|_| Visit::New).collect();
    let mut walk = Walk { graph, report, visits, cyclic: HashSet::new(), costs: Costs::new(graph, exprs) };
    for (node, _) in walk.arrows(vec![&graph.root], Vec::new()) {
        walk.from(node);
    }
    root.into_iter().for_each(|root| walk.costs.root(root));
    let unreached: Vec<Node> =
        graph.nodes().filter(|&node| matches!(walk.visits[graph.position(node)], Visit::New)).collect();
    unreached.iter().for_each(|&node| walk.from(node));
    walk.costs.error.into_iter().for_each(|error| report.add(error));
    unreached
}

impl Walk<'_> {
    fn arrows(&mut self, chains: Vec<&Chain>, mut readings: Vec<Reading>) -> Vec<Arrow> {
        let parts: Vec<_> = chains.into_iter().flat_map(Chain::parts).collect();
        let mut arrows: Vec<Arrow> = parts.iter().filter_map(|part| part.link()).map(|it| (it.node, it.span)).collect();
        readings.extend(parts.iter().map(|part| part.reading()));
        for (roots, span) in readings {
            arrows.extend(self.costs.peeks(roots, span).into_iter().map(|choice| (Node::Choice(choice), span)));
        }
        arrows
    }

    fn arrows_of(&mut self, node: Node) -> Vec<Arrow> {
        let (graph, mut readings) = (self.graph, Vec::new());
        if let Node::Choice(id) = node {
            let choice = &graph.choices[id];
            for evaluator in choice.evaluators.iter().map(|&id| &graph.evaluators[id]) {
                readings.extend(evaluator.whens.iter().map(|when| (vec![when.holds], when.span)));
                readings.push((vec![evaluator.raw], evaluator.span));
            }
            readings.push((vec![choice.top, choice.threshold, choice.momentum], choice.span));
            readings.extend(graph.upkeep(choice));
        }
        self.arrows(graph.chains(node), readings)
    }

    fn from(&mut self, start: Node) {
        // Each open node with its links, and how many of them have been followed.
        let mut path: Vec<(Node, Vec<Arrow>, usize)> = Vec::new();
        let mut next = Some(start);
        loop {
            if let Some(node) = next {
                let slot = self.graph.position(node);
                match self.visits[slot] {
                    Visit::New => {
                        self.visits[slot] = Visit::Open(path.len());
                        path.push((node, self.arrows_of(node), 0));
                    }
                    Visit::Open(depth) if self.cyclic.insert(node) && !self.report.is_full() => {
                        self.cycle(&path[depth..])
                    }
                    _ => {}
                }
            }
            let Some((node, links, followed)) = path.last_mut() else { return };
            next = links.get(*followed).map(|&(node, _)| node);
            *followed += 1;
            if next.is_none() {
                self.costs.close(*node);
                self.visits[self.graph.position(*node)] = Visit::Closed;
                path.pop();
            }
        }
    }

    fn cycle(&mut self, path: &[(Node, Vec<Arrow>, usize)]) {
        let link = |at: usize| {
            let (node, links, followed) = &path[at];
            (self.graph.name(*node).0, links[followed - 1].1)
        };
        let error = cycle(Code::ArrowCycle, "these arrows form a cycle", "leads to", path.len(), link);
        self.report
            .add(error.hint(
                "remove this arrow; repeat with `loop { … }`, or let the pass end and start again from the root",
            ));
    }
}
