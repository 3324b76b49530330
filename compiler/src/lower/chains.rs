//! Lowers chains to steps that each know where control goes next.

use std::collections::HashMap;

use super::slots::Depth;
use super::{Lowering, marks, order};
use crate::graph::{self, Chain, Link, Node, TaskCall};
use crate::ids::{FrameId, SequenceId, StepId};
use crate::program::{Action, Local, Owner, Step, Target};
use crate::source::Span;

pub(super) const SUCCEED: Target = Target::End { success: true };
pub(super) const FAIL: Target = Target::End { success: false };

/// Where a step stands.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    /// What its path starts with.
    pub owner: &'a str,
    /// The first level that is free there.
    pub depth: Depth,
    pub span: Span,
}

impl<'a> Site<'a> {
    /// Inside a frame that stands here.
    pub fn inside(self, owner: &'a str) -> Self {
        Self { owner, depth: self.depth.deeper(), span: self.span }
    }
}

impl Lowering<'_> {
    /// Lowers all the steps of one owner, and marks them.
    pub(super) fn owned(&mut self, lower: impl FnOnce(&mut Self) -> Target) -> Target {
        let (first, start) = (self.steps.len(), lower(self));
        marks::assign(&mut self.steps.iter_mut().into_slice()[first..], &self.arguments);
        self.arguments.clear();
        start
    }

    pub(super) fn sequence(&mut self, id: SequenceId, depth: Depth) -> Target {
        let sequence = &self.graph.sequences[id];
        let site = Site { owner: &sequence.name, depth, span: sequence.span };
        if !order::has_frame(sequence) {
            return self.owned(|this| this.chain(&sequence.chain, site));
        }
        self.owned(|this| {
            let (step, frame) = this.open(format!("{}/sequence()#0", sequence.name), site);
            let scalars =
                sequence.params.iter().flat_map(|(name, ty)| ty.scalar_names(name).into_iter().map(|it| (it, *ty)));
            let locals = scalars.zip(this.parameters(id)).map(|((name, ty), slot)| Local {
                name,
                slot,
                ty: Some(ty),
                largest: 0,
            });
            this.frames[frame].locals = locals.collect();
            this.fill(step, frame, &sequence.chain, site.inside(&sequence.name));
            Target::Step(step)
        })
    }

    /// Adds a step that ends its frame as it ends.
    pub(super) fn push(&mut self, path: String, action: Action, site: Site) -> StepId {
        self.arguments.push(marks::arguments(&self.sources[site.span.file].text[site.span.start..site.span.end]));
        let (strand, line, mark) = (site.depth.strand, self.line(site.span), Default::default());
        self.steps.push(Step {
            path,
            mark,
            action,
            strand,
            cleans_up: false,
            atomic: false,
            on_success: SUCCEED,
            on_failure: FAIL,
            line,
        })
    }

    /// Adds a `do` whose body is yet to come.
    pub(super) fn open(&mut self, path: String, site: Site) -> (StepId, FrameId) {
        let frame = self.frame(site.depth, Owner::Do(self.steps.next_id()));
        (self.push(path, Action::Do { frame, body: SUCCEED }, site), frame)
    }

    /// Gives a `do` its chain and clean-up.
    pub(super) fn fill(&mut self, step: StepId, frame: FrameId, chain: &Chain, site: Site) {
        self.steps[step].action = Action::Do { frame, body: self.framed(frame, chain, site) };
    }

    /// Gives a frame a chain's clean-up, and returns the chain's start.
    pub(super) fn framed(&mut self, frame: FrameId, chain: &Chain, site: Site) -> Target {
        let (start, mut names) = (self.chain(chain, site), HashMap::new());
        for source in &chain.finally {
            let step = self.step(source, Site { owner: &format!("{}/finally", site.owner), ..site }, &mut names);
            self.steps[step].cleans_up = true;
            self.frames[frame].finally.push(step);
        }
        start
    }

    /// Gives the chain's start. Its clean-up is the caller's to lower.
    pub(super) fn chain(&mut self, chain: &Chain, site: Site) -> Target {
        let (mut names, mut steps) = (HashMap::new(), Vec::with_capacity(chain.steps.len()));
        for source in &chain.steps {
            let step = self.step(source, site, &mut names);
            if let Some(otherwise) = &source.otherwise {
                let owner = format!("{}/else", self.steps[step].path);
                self.steps[step].on_failure = self.chain(otherwise, Site { owner: &owner, ..site });
            }
            steps.push(step);
        }
        let end = chain.then.as_ref().map_or(SUCCEED, |link| self.arrow(link, site));
        steps.into_iter().zip(&chain.steps).rfold(end, |next, (step, source)| {
            self.steps[step].on_success = next;
            if source.tried {
                self.steps[step].on_failure = next;
            }
            Target::Step(step)
        })
    }

    /// Where an arrow leads: to its node, by way of a step that gives a sequence its arguments.
    pub(super) fn arrow(&mut self, link: &Link, site: Site) -> Target {
        let entry = self.entries[&(link.node, site.depth.strand)];
        let (Node::Sequence(id), [_, ..]) = (link.node, &link.args[..]) else { return entry };
        let writes =
            self.parameters(id).into_iter().zip(&link.args).map(|(slot, &arg)| (slot, self.expr(arg))).collect();
        let path = format!("{}/{}()#0", site.owner, self.graph.sequences[id].name);
        let step = self.push(path, Action::Bind(writes), Site { span: link.span, ..site });
        self.steps[step].on_success = entry;
        Target::Step(step)
    }

    /// `names` counts what the chain's earlier steps run.
    fn step(&mut self, source: &graph::Step, site: Site, names: &mut HashMap<String, usize>) -> StepId {
        let what = self.what(&source.action);
        let occurrence = names.entry(what.clone()).and_modify(|count| *count += 1).or_default();
        let (path, site) = (format!("{}/{what}#{occurrence}", site.owner), Site { span: source.span, ..site });
        let step = match self.simple(&source.action) {
            Some(action) => self.push(path, action, site),
            None => self.holder(&source.action, &path, site),
        };
        self.steps[step].atomic = source.atomic;
        step
    }

    /// None for a step that holds others.
    fn simple(&mut self, source: &graph::Action) -> Option<Action> {
        Some(match source {
            graph::Action::Task(call) => {
                Action::Task(TaskCall { task: call.task, args: call.args.iter().map(|&arg| self.expr(arg)).collect() })
            }
            graph::Action::Wait(duration) => Action::Wait(self.duration(*duration)),
            graph::Action::Set(assignments) => Action::Set(self.assignments(assignments)),
            graph::Action::Fail => Action::Test(self.exprs.bool(false)),
            graph::Action::Until(condition) => Action::Until(self.expr(*condition)),
            _ => return None,
        })
    }

    /// What a path calls a step. Only a task's name has no parentheses or space.
    fn what(&self, action: &graph::Action) -> String {
        let word = match action {
            graph::Action::Task(call) => return self.graph.interface.tasks[call.task].name.clone(),
            graph::Action::Do(link) => return format!("do {}", self.graph.name(link.node).0),
            graph::Action::Arms { race, arms } => {
                return format!("{}({})", if *race { "race" } else { "all" }, arms.len());
            }
            graph::Action::Wait(_) => "wait",
            graph::Action::Set(_) => "set",
            graph::Action::Fail => "fail",
            graph::Action::Until(_) => "until",
            graph::Action::Block { limit: None, .. } => "block",
            graph::Action::Block { .. } => "within",
            graph::Action::If { .. } => "if",
            graph::Action::Loop { rounds: graph::Rounds::Repeat(_), .. } => "repeat",
            graph::Action::Loop { rounds: graph::Rounds::Loop, .. } => "loop",
            graph::Action::Loop { .. } => "attempt",
        };
        format!("{word}()")
    }
}
