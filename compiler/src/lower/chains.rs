//! Lowers chains to steps that each know where control goes next.

use std::collections::HashMap;

use super::{Lowering, marks};
use crate::graph::{self, Chain, Graph, Node, TaskCall};
use crate::ids::{ChoiceId, Id, StepId};
use crate::program::{Action, Owner, Step, Target};

/// Where an arrow to each node leads. Steps are numbered as they are lowered, so this follows from counting them.
pub(super) fn entries(graph: &Graph, order: &[(Node, usize)]) -> HashMap<Node, Target> {
    let mut entries = HashMap::new();
    let (mut steps, mut choices) = (size(&graph.root), 0);
    for &(node, _) in order {
        let entry = match node {
            Node::Sequence(_) => Target::Step(StepId::new(steps)),
            Node::Choice(_) => Target::Choice(ChoiceId::new(choices)),
        };
        entries.insert(node, entry);
        choices += usize::from(matches!(node, Node::Choice(_)));
        steps += graph.chains(node).into_iter().map(size).sum::<usize>();
    }
    for &(node, _) in order.iter().rev() {
        if let Node::Sequence(id) = node
            && graph.sequences[id].chain.steps.is_empty()
        {
            entries.insert(node, end_of(&graph.sequences[id].chain, &entries));
        }
    }
    entries
}

fn size(chain: &Chain) -> usize {
    chain.steps.iter().map(|step| 1 + step.otherwise.as_ref().map_or(0, size)).sum()
}

fn end_of(chain: &Chain, entries: &HashMap<Node, Target>) -> Target {
    chain.then.map_or(Target::End { success: true }, |link| entries[&link.node])
}

impl Lowering<'_> {
    /// Gives the chain's start. `level` is the first that is free in it.
    pub(super) fn chain(&mut self, chain: &Chain, owner: &str, level: usize) -> Target {
        let (first, mut arguments) = (self.steps.len(), Vec::new());
        let start = self.part(chain, owner, level, &mut arguments);
        marks::assign(&mut self.steps.iter_mut().into_slice()[first..], &arguments);
        start
    }

    fn part(&mut self, chain: &Chain, owner: &str, level: usize, arguments: &mut Vec<u32>) -> Target {
        let end = end_of(chain, &self.entries);
        let start = if chain.steps.is_empty() { end } else { Target::Step(self.steps.next_id()) };
        let mut occurrences: HashMap<String, usize> = HashMap::new();
        for (index, source) in chain.steps.iter().enumerate() {
            let (what, action) = self.action(&source.action, level);
            let occurrence = occurrences.entry(what.clone()).or_default();
            let path = format!("{owner}/{what}#{occurrence}");
            *occurrence += 1;

            let after = self.steps.len() + 1 + source.otherwise.as_ref().map_or(0, size);
            let on_success = if index + 1 < chain.steps.len() { Target::Step(StepId::new(after)) } else { end };
            let on_failure = if source.tried { on_success } else { Target::End { success: false } };
            let line = self.line(source.span);
            arguments.push(marks::arguments(&self.sources[source.span.file].text[source.span.start..source.span.end]));
            let id = self.steps.push(Step {
                path,
                mark: String::new(),
                action,
                atomic: source.atomic,
                on_success,
                on_failure,
                line,
            });
            if let Some(otherwise) = &source.otherwise {
                self.steps[id].on_failure =
                    self.part(otherwise, &format!("{}/else", self.steps[id].path), level, arguments);
            }
        }
        start
    }

    /// The action of the step that is pushed next, and what a path calls it.
    fn action(&mut self, source: &graph::Action, level: usize) -> (String, Action) {
        match source {
            graph::Action::Task(call) => {
                let args = call.args.iter().map(|&arg| self.expr(arg)).collect();
                (self.graph.interface.tasks[call.task].name.clone(), Action::Task(TaskCall { task: call.task, args }))
            }
            graph::Action::Wait(duration) => ("wait()".to_owned(), Action::Wait(self.duration(*duration))),
            graph::Action::Set(assignments) => ("set()".to_owned(), Action::Set(self.assignments(assignments))),
            graph::Action::Do(link) => {
                let (name, _) = self.graph.name(link.node);
                let frame = self.frame(level, Owner::Do(self.steps.next_id()));
                (format!("do {name}"), Action::Do { frame, body: self.entries[&link.node] })
            }
        }
    }
}
