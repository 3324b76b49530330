//! Follows the arrows: cycles, what the root reaches, and how much one tick can run.

use std::collections::HashSet;

use super::limits::MAX_TICK_STEPS;
use super::report::{Report, cycle};
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::{Action, Chain, Graph, Link, Node};
use crate::ids::Id;
use crate::source::Span;

#[derive(Clone, Copy)]
enum Visit {
    New,
    /// At this depth of the path.
    Open(usize),
    /// With the most steps that it can run in one tick.
    Closed(u64),
}

struct Walk<'a> {
    graph: &'a Graph,
    report: &'a mut Report,
    visits: Vec<Visit>,
    /// The nodes to which a reported cycle leads back.
    cyclic: HashSet<Node>,
    overrun: bool,
}

/// Gives the nodes that the root cannot reach, in order. `root` is the place of its keyword.
pub fn check(graph: &Graph, root: Option<Span>, report: &mut Report) -> Vec<Node> {
    let visits = graph.nodes().map(|_| Visit::New).collect();
    let mut walk = Walk { graph, report, visits, cyclic: HashSet::new(), overrun: false };
    for link in links([&graph.root]) {
        walk.from(link.node);
    }
    if let Some(root) = root {
        walk.bound(walk.cost(&graph.root), "root", root);
    }
    let unreached: Vec<Node> =
        graph.nodes().filter(|&node| matches!(walk.visits[walk.slot(node)], Visit::New)).collect();
    unreached.iter().for_each(|&node| walk.from(node));
    unreached
}

fn links<'a>(chains: impl IntoIterator<Item = &'a Chain>) -> Vec<Link> {
    let mut links = Vec::new();
    for chain in chains {
        for step in &chain.steps {
            if let Action::Do(link) = step.action {
                links.push(link);
            }
            links.extend(step.otherwise.as_ref().and_then(|otherwise| otherwise.then));
        }
        links.extend(chain.then);
    }
    links
}

impl Walk<'_> {
    fn slot(&self, node: Node) -> usize {
        match node {
            Node::Sequence(id) => id.index(),
            Node::Choice(id) => self.graph.sequences.len() + id.index(),
        }
    }

    fn from(&mut self, start: Node) {
        // Each open node with its links, and how many of them have been followed.
        let mut path: Vec<(Node, Vec<Link>, usize)> = Vec::new();
        let mut next = Some(start);
        loop {
            if let Some(node) = next {
                let slot = self.slot(node);
                match self.visits[slot] {
                    Visit::New => {
                        self.visits[slot] = Visit::Open(path.len());
                        path.push((node, links(self.graph.chains(node)), 0));
                    }
                    Visit::Open(depth) if self.cyclic.insert(node) && !self.report.is_full() => {
                        self.cycle(&path[depth..])
                    }
                    _ => {}
                }
            }
            let Some((node, links, followed)) = path.last_mut() else { return };
            next = links.get(*followed).map(|link| link.node);
            *followed += 1;
            if next.is_none() {
                self.close(*node);
                path.pop();
            }
        }
    }

    fn cycle(&mut self, path: &[(Node, Vec<Link>, usize)]) {
        let link = |at: usize| {
            let (node, links, followed) = &path[at];
            (self.graph.name(*node).0, links[followed - 1].span)
        };
        let error = cycle(Code::ArrowCycle, "these arrows form a cycle", "leads to", path.len(), link);
        self.report.add(error.hint("remove this arrow; the graph starts again from the root when a pass ends"));
    }

    fn close(&mut self, node: Node) {
        let chains = self.graph.chains(node);
        let scored = if matches!(node, Node::Choice(_)) { chains.len() as u64 } else { 0 };
        let cost = chains.iter().map(|chain| self.cost(chain)).max().unwrap_or(0).saturating_add(scored);
        let (name, span) = self.graph.name(node);
        self.bound(cost, name, span);
        let slot = self.slot(node);
        self.visits[slot] = Visit::Closed(cost);
    }

    fn cost(&self, chain: &Chain) -> u64 {
        let of = |link: Link| if let Visit::Closed(cost) = self.visits[self.slot(link.node)] { cost } else { 0 };
        chain.steps.iter().rev().fold(chain.then.map_or(0, of), |rest, step| {
            let inside = if let Action::Do(link) = step.action { of(link) } else { 0 };
            let instead = step.otherwise.as_ref().map_or(0, |otherwise| self.cost(otherwise));
            rest.max(instead).saturating_add(inside).saturating_add(1)
        })
    }

    fn bound(&mut self, cost: u64, name: &str, span: Span) {
        if cost > MAX_TICK_STEPS && !std::mem::replace(&mut self.overrun, true) {
            let message = format!("`{name}` could run more than the limit of {MAX_TICK_STEPS} steps in one tick");
            let error = Diagnostic::new(Code::Limit, message, span, format!("up to {cost} steps"));
            self.report.add(error.hint("nested `do` steps multiply; repeat with passes, and count in a key"));
        }
    }
}
