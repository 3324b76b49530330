//! Ticks a block of agents: finds who is due at which choice, scores those together, and then calls each agent's task.
//! An agent whose picks all stay as they are, as most do, never enters the interpreter's own tick.

use usgraph_runtime::{Status, Ticket, time};

use super::scorer::{Picked, Scorer};
use super::{Engine, Hints, LANES, Lanes};
use crate::expr::{Leaf, Word};
use crate::ids::{ChoiceId, FrameId, Id, StepId, StrandId, Table, TaskId};
use crate::interface::Cell;
use crate::interpret::{Game, Run, inbox, values};
use crate::program::{Action, Clock, Duration, Program, Rethink, Target};

/// At most [`LANES`] agents.
pub trait Crowd {
    type Agent<'a>: Game
    where
        Self: 'a;

    fn size(&self) -> usize;
    fn agent(&mut self, index: usize) -> (&mut [Word], Self::Agent<'_>);
    /// The 32 bits from `shift` up of one cell, for each of these agents.
    fn gather(&self, cell: Cell, shift: u32, agents: &[u8], column: &mut [u32]);
}

/// The program's facts in the form that the loops over agents need, and their working space.
#[derive(Debug)]
pub(super) struct Schedule {
    clocks: Vec<(usize, Clock)>,
    /// By the frame's code, so the first stands for none.
    frames: Vec<Watch>,
    /// By the step's code.
    steps: Vec<Resume>,
    /// The choice that opens a pass, if it is scored in lanes.
    opening: Option<ChoiceId>,
    queues: Table<ChoiceId, Vec<u8>>,
    /// The choices whose queues are not empty.
    wanted: Vec<ChoiceId>,
    /// By level, and then by agent.
    hints: Vec<[Option<Picked>; LANES]>,
}

/// What a live frame asks of each tick.
#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    choice: Option<ChoiceId>,
    always: bool,
    timed: bool,
    ahead: bool,
    /// It has a `while`.
    guarded: bool,
    atomic: bool,
    /// It is a `within`.
    limited: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Resume {
    /// A task without parameters.
    plain: Option<TaskId>,
    /// It has arms, which only the interpreter's own tick visits.
    forks: bool,
    atomic: bool,
}

impl Schedule {
    pub fn new(program: &Program, lanes: &Lanes) -> Self {
        let ahead = |id: ChoiceId| {
            matches!(lanes.scorers[id], Scorer::Whole(_)) && program.choices[id].level < Hints::default().len()
        };
        let frames = program.frames.entries().map(|(id, frame)| {
            let choice = program.choice_of(id);
            let rethink = choice.map_or(Rethink::Never, |choice| program.choices[choice].rethink);
            Watch {
                choice,
                always: rethink == Rethink::EveryTick,
                timed: rethink != Rethink::Never,
                ahead: choice.is_some_and(ahead),
                guarded: program.evaluator_of(id).is_some_and(|id| program.evaluators[id].keeps_on.is_some()),
                atomic: program.is_atomic(id),
                limited: frame.limit.is_some(),
            }
        });
        let steps = program.steps.iter().map(|step| Resume {
            plain: if let Action::Task(call) = &step.action { call.args.is_empty().then_some(call.task) } else { None },
            forks: matches!(step.action, Action::Arms { .. }),
            atomic: step.atomic,
        });
        let clocks = program.slots.iter().map(|slot| slot.clock).enumerate();
        Self {
            clocks: clocks.filter(|(_, clock)| *clock != Clock::Still).collect(),
            frames: [Watch::default()].into_iter().chain(frames).collect(),
            steps: [Resume::default()].into_iter().chain(steps).collect(),
            opening: if let Target::Choice(id) = program.root { ahead(id).then_some(id) } else { None },
            queues: program.choices.iter().map(|_| Vec::with_capacity(LANES)).collect(),
            wanted: Vec::with_capacity(program.choices.len()),
            hints: vec![[None; LANES]; program.levels.len().min(Hints::default().len())],
        }
    }

    #[inline]
    pub fn advance(&self, program: &Program, brain: &mut [Word], micros: u64) {
        for &(slot, clock) in &self.clocks {
            brain[slot].0 = clock.advance(brain[slot].0, micros);
        }
        if !program.inboxes.is_empty() {
            inbox::advance(program, brain, micros);
        }
    }

    #[inline]
    fn enqueue(&mut self, choice: ChoiceId, agent: usize) {
        if self.queues[choice].is_empty() {
            self.wanted.push(choice);
        }
        self.queues[choice].push(agent as u8);
    }
}

impl Engine {
    /// The same as [`tick`](Self::tick) on each agent in turn, if none's tasks change what another senses.
    pub fn tick_block<C: Crowd>(&mut self, crowd: &mut C, dt: f32) {
        // A task that panicked may have left the last block half done.
        let Schedule { wanted, queues, hints, .. } = &mut self.schedule;
        wanted.drain(..).for_each(|choice| queues[choice].clear());
        hints.as_flattened_mut().fill(None);

        let (micros, mut calm) = (time::tick_micros(dt), [false; LANES]);
        for (agent, calm) in calm.iter_mut().enumerate().take(crowd.size()) {
            let (brain, mut game) = crowd.agent(agent);
            self.schedule.advance(&self.interpreter.program, brain, micros);
            *calm = self.survey(agent, brain, &mut game);
        }
        for index in 0..self.schedule.wanted.len() {
            self.score(self.schedule.wanted[index], crowd, &mut calm);
        }
        let (running, ticket) = (self.interpreter.program.first_strand().step, self.interpreter.program.state.ticket);
        for (agent, &calm) in calm.iter().enumerate().take(crowd.size()) {
            let (brain, mut game) = crowd.agent(agent);
            if !calm {
                self.lanes.hints = std::array::from_fn(|level| self.schedule.hints.get(level)?[agent]);
                self.run(brain, &mut game).proceed();
                continue;
            }
            let code = brain[running.index()].0 as usize;
            let step = StepId(code as u32 - 1);
            let ended = match self.schedule.steps[code].plain {
                Some(task) => {
                    let ticket = Ticket::from_bits(brain[ticket.index()].0 as u32);
                    let status = game.call(task, &[], false, ticket);
                    (status != Status::Running).then_some(status == Status::Success)
                }
                None => self.run(brain, &mut game).call(step, false),
            };
            if let Some(success) = ended {
                self.lanes.forget_hints();
                let mut run = self.run(brain, &mut game);
                run.go(StrandId::FIRST, run.after(step, success));
            }
        }
    }

    fn run<'a, G>(&'a mut self, brain: &'a mut [Word], game: &'a mut G) -> Run<'a, G> {
        Run { lanes: Some(&mut self.lanes), ..self.interpreter.run(brain, game) }
    }

    /// Queues an agent at the choices that it is due at, and says whether only their picks can disturb its step.
    #[inline(always)]
    fn survey<G: Game>(&mut self, agent: usize, brain: &mut [Word], game: &mut G) -> bool {
        let (program, schedule) = (&*self.interpreter.program, &mut self.schedule);
        let strand = program.first_strand();
        let step = brain[strand.step.index()].0 as usize;
        if step == 0 {
            if let Some(opening) = schedule.opening {
                schedule.enqueue(opening, agent);
            }
            return false;
        }
        let mut shielded = schedule.steps[step].atomic;
        let mut calm = brain[strand.finished.index()].0 == 0 && !schedule.steps[step].forks;
        for level in program.levels[strand.levels.clone()].iter().rev() {
            let code = brain[level.frame.index()].0 as usize;
            let watch = schedule.frames[code];
            shielded |= watch.atomic;
            calm &= !(watch.limited && level.timer.is_some_and(|timer| brain[timer.index()].0 == 0));
            let Some(choice) = watch.choice else { continue };
            if watch.guarded && !watch.always {
                let mut run = Run { program, scratch: &mut self.interpreter.scratch, brain, game, lanes: None };
                calm &= run.keeps_on(FrameId(code as u32 - 1));
            }
            let due = watch.always
                || (watch.timed && level.timer.is_some_and(|timer| brain[timer.index()].0 == 0))
                || level.due.is_some_and(|due| brain[due.index()].bool());
            if due && !shielded {
                calm &= watch.ahead;
                if watch.ahead {
                    schedule.enqueue(choice, agent);
                }
            }
        }
        calm
    }

    /// Picks for a choice's queue. A rethink that keeps its pick is settled here, and any other becomes a hint.
    fn score<C: Crowd>(&mut self, id: ChoiceId, crowd: &mut C, calm: &mut [bool; LANES]) {
        let Scorer::Whole(tape) = &mut self.lanes.scorers[id] else { unreachable!("no other is queued") };
        let queue = &self.schedule.queues[id];
        for &input in &tape.inputs {
            let column = tape.memory.column(input);
            if let Leaf::Key(cell) = input.leaf {
                crowd.gather(cell, input.shift, queue, column);
                continue;
            }
            for (lane, &agent) in column.iter_mut().zip(queue) {
                let (brain, game) = crowd.agent(agent.into());
                *lane = (values::read(input.leaf, brain, &game).0 >> input.shift) as u32;
            }
        }
        tape.run(queue.len());

        let choice = &self.interpreter.program.choices[id];
        let level = &self.interpreter.program.levels[choice.level];
        let (settles, restart) = match choice.timed_rethink() {
            None => (true, None),
            Some(Duration::Fixed(micros)) => (true, level.timer.map(|timer| (timer.index(), micros))),
            Some(Duration::Computed { .. }) => (false, None),
        };
        for (lane, agent) in queue.iter().map(|&agent| usize::from(agent)).enumerate() {
            let (picked, (brain, _)) = (Picked::read(tape, lane), crowd.agent(agent));
            self.schedule.hints[choice.level][agent] = Some(picked);
            calm[agent] &= settles & (brain[level.frame.index()].0 == u64::from(picked.frame));
            if calm[agent] {
                if let Some(due) = level.due {
                    brain[due.index()] = Word(0);
                }
                if let Some((timer, micros)) = restart {
                    brain[timer] = Word(micros);
                }
            }
        }
    }
}
