//! Lowers a typed graph to a program.

mod chains;
mod marks;
mod offers;
mod order;
mod slots;

use std::collections::HashMap;

use usgraph_runtime::time;

use self::slots::Slots;
use crate::expr::Exprs;
use crate::graph::{self, Assignments, Condition, Duration, Graph, Node, Pair};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FrameId, Id, StepId, Table};
use crate::program::{Branch, Choice, Clock, Evaluator, Frame, Line, Owner, Program, Retry, SlotType, Step, Target};
use crate::source::{Sources, Span, file_name};

/// Takes time in proportion to the graph.
pub fn lower(graph: &Graph, sources: &Sources) -> Program {
    let order = order::of(graph);
    let mut lowering = Lowering {
        graph,
        sources,
        exprs: graph.exprs.clone(),
        histories: offers::histories(&graph.exprs),
        lowered: foldhash::HashMap::default(),
        entries: chains::entries(graph, &order),
        slots: Slots::default(),
        steps: Table::default(),
        choices: Table::default(),
        evaluators: Table::default(),
        frames: Table::default(),
    };
    let root = lowering.chain(&graph.root, "root", 0);
    for &(node, level) in &order {
        match node {
            Node::Sequence(id) => drop(lowering.chain(&graph.sequences[id].chain, &graph.sequences[id].name, level)),
            Node::Choice(id) => lowering.choice(&graph.choices[id], level),
        }
    }
    let Lowering { exprs, slots, steps, choices, evaluators, frames, .. } = lowering;
    let (slots, levels, state) = slots.finish(&steps);
    Program {
        interface: graph.interface.clone(),
        exprs,
        root,
        steps,
        choices,
        evaluators,
        frames,
        levels,
        slots,
        state,
    }
}

struct Lowering<'a> {
    graph: &'a Graph,
    sources: &'a Sources,
    exprs: Exprs,
    /// The history leaves of each of the graph's evaluators.
    histories: HashMap<EvaluatorId, Vec<ExprId>>,
    /// What each expression that reads history has become.
    lowered: foldhash::HashMap<ExprId, ExprId>,
    entries: HashMap<Node, Target>,
    slots: Slots,
    steps: Table<StepId, Step>,
    choices: Table<ChoiceId, Choice>,
    evaluators: Table<EvaluatorId, Evaluator>,
    frames: Table<FrameId, Frame>,
}

impl Lowering<'_> {
    fn choice(&mut self, source: &graph::Choice, level: usize) {
        let (id, name) = (self.choices.next_id(), &source.name);
        let rethink = source.rethink.map(|duration| self.duration(duration));
        self.slots.schedule(level, rethink);
        if source.pick == graph::Pick::Weighted {
            self.slots.need_random();
        }
        let top = self.not_negative(source.top);
        let mut choice = Choice {
            name: name.clone(),
            doc: source.doc.clone(),
            level,
            pick: source.pick,
            top: self.exprs.unit(top),
            rethink,
            evaluators: Vec::new(),
            offers: Vec::new(),
            fallback: None,
            last: None,
            last_record: None,
            threshold: self.not_negative(source.threshold),
            line: self.line(source.span),
        };
        let momentum = self.not_negative(source.momentum);
        if self.exprs.bounds(momentum).hi > 0.0 && !source.evaluators.is_empty() {
            let doc = format!("The branch that `{name}` picked last.");
            choice.last = Some(self.slots.add(format!("last_{}", id.0), doc, SlotType::U8, Clock::Still));
            if source.evaluators.iter().any(|&evaluator| self.graph.evaluators[evaluator].each.is_some()) {
                let (slot, doc) = (format!("last_record_{}", id.0), format!("The record that `{name}` picked last."));
                choice.last_record = Some(self.slots.add(slot, doc, SlotType::Entity, Clock::Still));
            }
        }
        let first = self.evaluators.len();
        let frames: Vec<FrameId> = (first..first + source.evaluators.len())
            .map(|index| self.frame(level, Owner::Evaluator(EvaluatorId::new(index))))
            .collect();
        if let Some(last) = choice.last {
            self.slots.widen(last, self.frames.len() as u64);
        }
        let fallback = source.fallback.as_ref().map(|chain| (self.frame(level, Owner::Fallback(id)), chain));
        for (&evaluator, frame) in source.evaluators.iter().zip(frames) {
            let lowered = self.evaluator(evaluator, frame, &choice);
            choice.evaluators.push(lowered);
            let offers = self.offers(evaluator, lowered, &choice);
            choice.offers.extend(offers);
        }
        choice.fallback = fallback.map(|(frame, chain)| Branch { frame, target: self.chain(chain, name, level + 1) });
        self.choices.push(choice);
    }

    fn evaluator(&mut self, source_id: EvaluatorId, frame: FrameId, choice: &Choice) -> EvaluatorId {
        let source = &self.graph.evaluators[source_id];
        let (id, path) = (self.evaluators.next_id(), format!("{}.{}", choice.name, source.name));
        if source.each.is_some() {
            self.slots.record(choice.level);
        }
        let since = self.lower_history(source_id, frame, &path);
        let cooldown = self.running_time(source.cooldown).map(|duration| {
            self.slots.timer(format!("cooldown_{}", id.0), format!("What is left of `{path}`'s cooldown."), duration)
        });
        let retry = self.running_time(source.retry).map(|duration| {
            let (name, doc) = (format!("barred_{}", id.0), format!("The record that `{path}` failed on last."));
            let barred = self.slots.add(name, doc, SlotType::Entity, Clock::Still);
            let doc = format!("Until `{path}` may try that record again.");
            Retry { timer: self.slots.timer(format!("retry_{}", id.0), doc, duration), barred }
        });
        let whiles: Vec<ExprId> = source.whiles.iter().map(|condition| self.expr(condition.holds)).collect();
        let conditions = source.whens.iter().chain(&source.whiles);
        let evaluator = Evaluator {
            name: source.name.clone(),
            doc: source.doc.clone(),
            choice: self.choices.next_id(),
            rank: source.rank,
            commit: source.commit,
            each: source.each,
            into: source.into.clone(),
            keeps_on: (!whiles.is_empty()).then(|| self.exprs.all(whiles)),
            branch: Branch { frame, target: self.chain(&source.chain, &path, choice.level + 1) },
            cooldown,
            retry,
            finally: source.finally.as_ref().map(|assignments| self.assignments(assignments)),
            since,
            weight: self.expr(source.weight),
            conditions: conditions.map(|when| Condition { holds: self.expr(when.holds), ..when.clone() }).collect(),
            pairs: (source.pairs.iter())
                .map(|pair| Pair {
                    input: self.expr(pair.input),
                    curve: self.expr(pair.curve),
                    value: self.expr(pair.value),
                    ..pair.clone()
                })
                .collect(),
            line: self.line(source.span),
        };
        self.evaluators.push(evaluator)
    }

    fn frame(&mut self, level: usize, owner: Owner) -> FrameId {
        let frame = self.frames.push(Frame { level, owner });
        self.slots.add_frame(level, frame);
        frame
    }

    /// The expression with slots in place of its history.
    fn expr(&mut self, id: ExprId) -> ExprId {
        self.exprs.replace(id, &mut self.lowered, |reads| reads.history)
    }

    fn duration(&mut self, duration: Duration) -> Duration {
        let Duration::Computed { seconds, draws } = duration else { return duration };
        let seconds = self.expr(seconds);
        if draws > 0 {
            self.slots.need_random();
        } else if let Some(constant) = self.exprs.constant(seconds) {
            return Duration::Fixed(time::duration_micros(constant.float()));
        }
        Duration::Computed { seconds, draws }
    }

    /// The duration of a timer, unless it would never run.
    fn running_time(&mut self, duration: Option<Duration>) -> Option<Duration> {
        duration.map(|duration| self.duration(duration)).filter(|duration| *duration != Duration::Fixed(0))
    }

    fn assignments(&mut self, source: &Assignments) -> Assignments {
        if source.draws > 0 {
            self.slots.need_random();
        }
        let writes = source.writes.iter().map(|&(cell, value)| (cell, self.expr(value))).collect();
        Assignments { draws: source.draws, writes }
    }

    fn line(&self, span: Span) -> Line {
        let source = &self.sources[span.file];
        Line { file: file_name(&source.name).to_owned(), number: source.line(span.start) }
    }
}
