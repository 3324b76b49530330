//! Lowers a typed graph to a program.

mod blocks;
mod chains;
mod choices;
mod history;
mod inboxes;
mod marks;
mod offers;
pub(crate) mod order;
mod slots;

use std::collections::HashMap;

use usgraph_runtime::time;

use self::chains::Site;
use self::choices::Shared;
use self::slots::{Brain, Depth, Slots};
use crate::expr::Exprs;
use crate::graph::{Assignments, Duration, Graph, Node};
use crate::ids::{
    ChoiceId, EvaluatorId, ExprId, FileId, FrameId, Id, ListId, PeekId, SequenceId, SlotId, StepId, StrandId, Table,
};
use crate::program::{Action, Choice, Evaluator, Frame, Line, Owner, Program, Step, Target};
use crate::source::{Sources, Span, file_name};

/// Takes time in proportion to the graph.
pub fn lower(graph: &Graph, sources: &Sources) -> Program {
    let order = order::of(graph).expect("the checks have seen that its arms are within the limits");
    let mut lowering = Lowering::new(graph, sources, Slots::new(order.strands));
    let copies = order
        .copies
        .iter()
        .map(|(node, arms, level)| (*node, Depth { strand: lowering.slots.strand(arms), level: *level }));
    let copies: Vec<(Node, Depth)> = copies.collect();
    let choices = copies.iter().filter(|(node, _)| matches!(node, Node::Choice(_))).count();
    let mut sequences = Vec::new();
    for &(node, depth) in &copies {
        let entry = match node {
            Node::Choice(id) => lowering.place_choice(id, depth),
            // Its first step is not known yet, so arrows lead to a stand-in past the last choice.
            Node::Sequence(id) => {
                sequences.push((id, depth));
                ChoiceId::new(choices + sequences.len() - 1)
            }
        };
        lowering.entries.insert((node, depth.strand), Target::Choice(entry));
    }

    let first = Depth { strand: StrandId::FIRST, level: 0 };
    let site = Site { owner: "root", depth: first, span: Span { file: FileId(0), start: 0, end: 0 } };
    let root = lowering.owned(|this| this.chain(&graph.root, site));
    let mut starts = Vec::new();
    for &(node, depth) in &copies {
        match node {
            Node::Sequence(id) => starts.push(lowering.sequence(id, depth)),
            Node::Choice(id) => lowering.choice(id, depth),
        }
    }
    let mut program = lowering.finish(root);
    join(&mut program, starts);
    program
}

/// Leads each arrow to a sequence to where that `starts`.
fn join(program: &mut Program, mut starts: Vec<Target>) {
    let choices = program.choices.len();
    let resolve = |target: &mut Target, starts: &[Target]| {
        if let Target::Choice(id) = *target {
            *target = id.index().checked_sub(choices).map_or(*target, |sequence| starts[sequence]);
        }
    };
    for at in (0..starts.len()).rev() {
        let mut start = starts[at];
        resolve(&mut start, &starts);
        starts[at] = start;
    }
    let mut targets = vec![&mut program.root];
    for Step { action, on_success, on_failure, .. } in program.steps.iter_mut() {
        targets.extend([on_success, on_failure]);
        match action {
            Action::Do { body, .. } => targets.push(body),
            Action::Arms { arms, .. } => targets.extend(arms.iter_mut().map(|(_, start)| start)),
            _ => {}
        }
    }
    let fallbacks = program.choices.iter_mut().flat_map(|choice| &mut choice.fallback);
    targets.extend(program.evaluators.iter_mut().map(|it| &mut it.branch).chain(fallbacks).map(|it| &mut it.target));
    targets.into_iter().for_each(|target| resolve(target, &starts));
}

/// Where a table is by choice or evaluator, the ids are the graph's.
struct Lowering<'a> {
    graph: &'a Graph,
    sources: &'a Sources,
    exprs: Exprs,
    /// What each expression that reads history has become.
    lowered: foldhash::HashMap<ExprId, ExprId>,
    entries: HashMap<(Node, StrandId), Target>,
    /// Each evaluator's frame in each copy of its choice.
    placings: Table<EvaluatorId, Vec<FrameId>>,
    /// How many choices and evaluators have been given ids.
    placed: (usize, usize),
    /// By the program's ids.
    fallbacks: Table<ChoiceId, Option<FrameId>>,
    shared: HashMap<ChoiceId, Shared>,
    sinces: HashMap<EvaluatorId, SlotId>,
    parameters: HashMap<SequenceId, Vec<SlotId>>,
    /// The choices that are peeked at.
    peeked: Table<PeekId, ChoiceId>,
    /// For each event: the levels at which a branch may take one, and the choices of those branches.
    takers: HashMap<ListId, (Vec<usize>, Vec<ChoiceId>)>,
    /// The hash of the arguments of each step that has no mark yet.
    arguments: Vec<u32>,
    slots: Slots,
    steps: Table<StepId, Step>,
    choices: Table<ChoiceId, Choice>,
    /// Each with the graph's id for it.
    evaluators: Vec<(EvaluatorId, Evaluator)>,
    frames: Table<FrameId, Frame>,
}

impl<'a> Lowering<'a> {
    fn new(graph: &'a Graph, sources: &'a Sources, slots: Slots) -> Self {
        Self {
            graph,
            sources,
            exprs: graph.exprs.clone(),
            lowered: foldhash::HashMap::default(),
            entries: HashMap::new(),
            placings: graph.evaluators.iter().map(|_| Vec::new()).collect(),
            placed: (0, 0),
            fallbacks: Table::default(),
            shared: HashMap::new(),
            sinces: HashMap::new(),
            parameters: HashMap::new(),
            peeked: Table::default(),
            takers: HashMap::new(),
            arguments: Vec::new(),
            slots,
            steps: Table::default(),
            choices: Table::default(),
            evaluators: Vec::new(),
            frames: Table::default(),
        }
    }

    fn finish(mut self, root: Target) -> Program {
        let probes = self.graph.probes.iter().map(|&probe| (probe, self.expr(probe))).collect();
        let (peeks, inboxes) = (self.peeks(), self.inboxes());
        let Self { graph, exprs, slots, steps, mut choices, evaluators, mut frames, sinces, .. } = self;
        let numbers = slots.renumbering();
        let levels = frames.iter_mut().map(|frame| &mut frame.level).chain(choices.iter_mut().map(|it| &mut it.level));
        levels.for_each(|level| *level = numbers[*level]);
        let Brain { slots, levels, strands, state } = slots.finish(&steps);
        let evaluators =
            evaluators.into_iter().map(|(source, it)| Evaluator { since: sinces.get(&source).copied(), ..it });
        let (interface, evaluators) = (graph.interface.clone(), evaluators.collect());
        Program {
            interface,
            exprs,
            root,
            steps,
            choices,
            evaluators,
            frames,
            levels,
            strands,
            peeks,
            inboxes,
            probes,
            slots,
            state,
        }
    }

    fn frame(&mut self, depth: Depth, owner: Owner) -> FrameId {
        let level = self.slots.add_frame(depth, self.frames.next_id());
        self.frames.push(Frame { level, owner, limit: None, finally: Vec::new(), locals: Vec::new() })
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
