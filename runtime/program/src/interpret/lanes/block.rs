//! Ticks a block of agents: finds who is due at which choice, scores those together, and then calls each agent's task.
//! An agent whose picks all stay as they are, as most do, never enters the interpreter's own tick.

use usgraph_runtime::{Status, Ticket, time};

use super::scorer::{Picked, Scorer};
use super::{Engine, Hints, LANES, Lanes};
use crate::expr::{Leaf, Word};
use crate::ids::{ChoiceId, FrameId, Id, SlotId, StepId, StrandId, Table, TaskId};
use crate::interface::Cell;
use crate::interpret::{Game, Run, inbox, values};
use crate::program::{Action, Clock, Duration, Level, Program, Rethink, Target};

/// At most [`LANES`] agents.
pub trait Crowd {
    type Agent<'a>: Game
    where
        Self: 'a;

    fn size(&self) -> usize;
    fn agent(&mut self, index: usize) -> (&mut [Word], Self::Agent<'_>);
    /// The 32 bits from `shift` up of one cell, for each of these agents.
    fn gather(&self, cell: Cell, shift: u32, agents: &[u8], column: &mut [u32]);
    /// Asks for the agent at this place of the next block to be brought into the cache.
    fn prefetch(&self, _index: usize) {}
}

/// The program's facts in the form that the loops over agents need, and their working space.
#[derive(Debug)]
pub(super) struct Schedule {
    clocks: Vec<(usize, Clock)>,
    /// By the frame's code, so the first stands for none.
    frames: Vec<Watch>,
    /// By the step's code.
    steps: Vec<Resume>,
    /// The first strand's levels, innermost first.
    levels: Vec<LevelSlots>,
    /// The choice that opens a pass, if it is scored in lanes.
    opening: Option<ChoiceId>,
    queues: Table<ChoiceId, Vec<u8>>,
    /// The choices whose queues are not empty.
    wanted: Vec<ChoiceId>,
    /// By level, and then by agent.
    hints: Vec<[Option<Picked>; LANES]>,
}

#[derive(Clone, Copy, Debug)]
struct LevelSlots {
    frame: SlotId,
    timer: Option<SlotId>,
    due: Option<SlotId>,
}

/// What a live frame asks of each tick.
#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    choice: Option<ChoiceId>,
    always: bool,
    timed: bool,
    ahead: bool,
    /// It has a `while`, and is not scored at every tick anyway.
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
                guarded: rethink != Rethink::EveryTick
                    && program.evaluator_of(id).is_some_and(|id| program.evaluators[id].keeps_on.is_some()),
                atomic: program.is_atomic(id),
                limited: frame.limit.is_some(),
            }
        });
        let steps = program.steps.iter().map(|step| Resume {
            plain: if let Action::Task(call) = &step.action { call.args.is_empty().then_some(call.task) } else { None },
            forks: matches!(step.action, Action::Arms { .. }),
            atomic: step.atomic,
        });
        let levels = program.levels[program.first_strand().levels.clone()].iter().rev();
        let clocks = program.slots.iter().map(|slot| slot.clock).enumerate();
        Self {
            clocks: clocks.filter(|(_, clock)| *clock != Clock::Still).collect(),
            frames: [Watch::default()].into_iter().chain(frames).collect(),
            steps: [Resume::default()].into_iter().chain(steps).collect(),
            levels: levels.map(|&Level { frame, timer, due, .. }| LevelSlots { frame, timer, due }).collect(),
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
}

impl Engine {
    /// The same as [`tick`](Self::tick) on each agent in turn, if none's tasks change what another senses.
    pub fn tick_block<C: Crowd>(&mut self, crowd: &mut C, dt: f32) {
        // A task that panicked may have left the last block half done.
        let Schedule { wanted, queues, hints, .. } = &mut self.schedule;
        wanted.drain(..).for_each(|choice| queues[choice].clear());
        hints.as_flattened_mut().fill(None);

        let mut calm = self.survey(crowd, time::tick_micros(dt));
        for index in 0..self.schedule.wanted.len() {
            self.score(self.schedule.wanted[index], crowd, &mut calm);
        }
        let (running, ticket) = (self.interpreter.program.first_strand().step, self.interpreter.program.state.ticket);
        for (agent, &calm) in calm.iter().enumerate().take(crowd.size()) {
            crowd.prefetch(agent);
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
                let next = run.after(step, success);
                run.go(StrandId::FIRST, next);
            }
        }
    }

    fn run<'a, G>(&'a mut self, brain: &'a mut [Word], game: &'a mut G) -> Run<'a, G> {
        Run { lanes: Some(&mut self.lanes), ..self.interpreter.run(brain, game) }
    }

    /// Moves the clocks, and queues each agent at the choices that it is due at. Says of each whether only their picks
    /// can disturb its step.
    #[inline(never)]
    fn survey<C: Crowd>(&mut self, crowd: &mut C, micros: u64) -> [bool; LANES] {
        let (program, scratch) = (&*self.interpreter.program, &mut self.interpreter.scratch);
        if !(self.schedule.clocks.is_empty() && program.inboxes.is_empty()) {
            (0..crowd.size()).for_each(|agent| self.schedule.advance(program, crowd.agent(agent).0, micros));
        }
        let Schedule { frames, steps, levels, opening, queues, wanted, .. } = &mut self.schedule;
        let (frames, steps, levels) = (&frames[..], &steps[..], &levels[..]);
        let (running, finished) = (program.first_strand().step.index(), program.first_strand().finished.index());
        let mut enqueue = |choice: ChoiceId, agent: usize| {
            let queue = &mut queues[choice];
            if queue.is_empty() {
                wanted.push(choice);
            }
            queue.push(agent as u8);
        };
        let mut all = [false; LANES];
        for (agent, result) in all.iter_mut().enumerate().take(crowd.size()) {
            let brain = crowd.agent(agent).0;
            let code = brain[running].0 as usize;
            if code == 0 {
                opening.iter().for_each(|&opening| enqueue(opening, agent));
                continue;
            }
            let (mut shielded, mut calm) = (steps[code].atomic, (brain[finished].0 == 0) & !steps[code].forks);
            for level in levels {
                let brain = crowd.agent(agent).0;
                let code = brain[level.frame.index()].0 as usize;
                let watch = &frames[code];
                let timed_out = || level.timer.is_some_and(|timer| brain[timer.index()].0 == 0);
                let Some(choice) = watch.choice else {
                    shielded |= watch.atomic;
                    calm &= !(watch.limited && timed_out());
                    continue;
                };
                let due = watch.always
                    || (watch.timed && timed_out())
                    || level.due.is_some_and(|due| brain[due.index()].bool());
                if watch.guarded {
                    let (brain, mut game) = crowd.agent(agent);
                    calm &= Run { program, scratch, brain, game: &mut game, lanes: None }
                        .keeps_on(FrameId(code as u32 - 1));
                }
                if due && !shielded {
                    calm &= watch.ahead;
                    if watch.ahead {
                        enqueue(choice, agent);
                    }
                }
            }
            *result = calm;
        }
        all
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
        let (frames, raws, hints) = (tape.column(0), tape.column(1), &mut self.schedule.hints[choice.level]);
        let (live, due) = (level.frame.index(), level.due);
        for (lane, agent) in queue.iter().map(|&agent| usize::from(agent) % LANES).enumerate() {
            let (frame, brain) = (frames(lane), crowd.agent(agent).0);
            hints[agent] = Some(Picked { frame, raw: f32::from_bits(raws(lane)) });
            calm[agent] &= settles & (brain[live].0 == u64::from(frame));
            if (due.is_some() || restart.is_some()) && calm[agent] {
                if let Some(due) = due {
                    brain[due.index()] = Word(0);
                }
                if let Some((timer, micros)) = restart {
                    brain[timer] = Word(micros);
                }
            }
        }
    }
}
