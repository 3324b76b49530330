//! Runs steps up to the first that keeps running, and starts and ends frames.

use usgraph_runtime::{Entity, Status, Ticket, random, time};

use super::{Candidate, Event, Game, Run, named, record_of};
use crate::expr::Word;
use crate::ids::{ChoiceId, ExprId, FrameId, Id, SlotId, StepId, StrandId};
use crate::program::{Action, Assignments, Duration, Evaluator, Owner, Pace, Target};

fn result(status: Status) -> Option<bool> {
    (status != Status::Running).then_some(status == Status::Success)
}

impl<G: Game + ?Sized> Run<'_, G> {
    /// Runs from `target` until a step keeps running or the strand ends.
    pub(super) fn go(&mut self, strand: StrandId, mut target: Target) -> Status {
        loop {
            target = match target {
                Target::Choice(choice) => {
                    let picked = self.choose(choice);
                    self.take(choice, picked)
                }
                Target::Step(step) => match self.start(step) {
                    Some(next) => next,
                    None => return Status::Running,
                },
                Target::End { success } => match self.unwind(strand, success) {
                    Some(step) => self.after(step, success),
                    None => return if success { Status::Success } else { Status::Failure },
                },
            };
        }
    }

    /// Gives where control goes, unless the step keeps running.
    fn start(&mut self, id: StepId) -> Option<Target> {
        let (program, step) = (self.program, &self.program.steps[id]);
        match &step.action {
            Action::Set(assignments) => self.assign(assignments),
            Action::Bind(writes) => {
                for &(slot, value) in writes {
                    self.brain[slot.index()] = self.value(value);
                }
            }
            Action::Pace(pace) => {
                let period = self.micros(pace.period).min(Pace::LONGEST);
                self.set(pace.kept, period);
                self.set(pace.turn, period);
            }
            Action::Test(condition) => {
                return Some(if self.value(*condition).bool() { step.on_success } else { step.on_failure });
            }
            Action::Do { frame, body } => {
                let level = &program.levels[program.frames[*frame].level];
                if let Some(limit) = program.frames[*frame].limit {
                    let micros = self.micros(limit);
                    self.set(level.timer, micros);
                }
                self.set(level.frame, frame.code().into());
                return Some(*body);
            }
            Action::Task(_) | Action::Wait(_) | Action::Until(_) | Action::Round { .. } | Action::Arms { .. } => {
                return self.call(id, true).map(|success| self.after(id, success));
            }
        }
        Some(step.on_success)
    }

    /// Leaves a step that has ended, and gives where control goes.
    pub(super) fn after(&mut self, step: StepId, success: bool) -> Target {
        let step = &self.program.steps[step];
        self.set(self.program.strands[step.strand].step, 0);
        if success { step.on_success } else { step.on_failure }
    }

    /// Calls a step that can keep running, and gives its result if it ends.
    pub(super) fn call(&mut self, id: StepId, first: bool) -> Option<bool> {
        let (program, step) = (self.program, &self.program.steps[id]);
        let strand = &program.strands[step.strand];
        if first {
            self.tell(id, |activity| Event::Start(id, activity));
        }
        match &step.action {
            Action::Task(call) => self.evaluate(0, call.args.iter().copied()),
            Action::Wait(duration) if first => {
                let micros = self.micros(*duration);
                self.set(strand.wait, micros);
            }
            _ => {}
        }
        if first && !step.cleans_up {
            self.set(strand.step, id.code().into());
        }
        let success = match &step.action {
            Action::Task(call) => {
                if first {
                    let ticket = (self.get(program.state.ticket) as u32).wrapping_add(1).into();
                    self.set(program.state.ticket, ticket);
                    self.set(strand.ticket, ticket);
                }
                let ticket = Ticket::from_bits(self.get(strand.ticket) as u32);
                result(self.game.call(call.task, &self.scratch.words, first, ticket))
            }
            Action::Wait(_) => strand.wait.is_none_or(|wait| self.get(wait) == 0).then_some(true),
            Action::Until(condition) => self.value(*condition).bool().then_some(true),
            Action::Round { started, pace } => self.start_round(*started, *pace).then_some(true),
            Action::Arms { race, arms } => self.run_arms(*race, arms, first),
            _ => unreachable!("no other step keeps running"),
        }?;
        self.tell(id, |activity| Event::Finish(id, activity, success));
        Some(success)
    }

    pub(super) fn abort_step(&mut self, id: StepId) {
        self.tell(id, |activity| Event::Abort(id, activity));
        let step = &self.program.steps[id];
        if let Action::Task(call) = &step.action {
            self.game.abort(call.task, Ticket::from_bits(self.get(self.program.strands[step.strand].ticket) as u32));
        }
    }

    fn start_round(&mut self, started: SlotId, pace: Option<Pace>) -> bool {
        if self.get(started) != 0 {
            return false;
        }
        if let Some(Pace { turn, period, kept }) = pace {
            let period = match kept {
                Some(kept) => self.get(kept),
                None => self.micros(period),
            };
            if self.get(turn) > period {
                return false;
            }
            self.set(turn, self.get(turn) + period);
        }
        self.set(started, 1);
        true
    }

    fn run_arms(&mut self, race: bool, arms: &[(StrandId, Target)], first: bool) -> Option<bool> {
        let mut outcome = Some(true);
        for &(arm, start) in arms {
            // Only a panic leaves an arm of a race idle.
            let idle = if race { Status::Failure } else { Status::Success };
            let status = if first { self.go(arm, start) } else { self.visit(arm).unwrap_or(idle) };
            if race || status != Status::Success {
                outcome = result(status);
                if outcome.is_some() {
                    break;
                }
            }
        }
        outcome.inspect(|_| arms.iter().for_each(|&(arm, _)| self.stop(arm)))
    }

    /// Starts the picked branch, or the fallback, or fails.
    pub(super) fn take(&mut self, choice: ChoiceId, picked: Option<Candidate>) -> Target {
        let choice = &self.program.choices[choice];
        let level = &self.program.levels[choice.level];
        let branch = match (picked, choice.fallback) {
            (Some(picked), _) => {
                let evaluator = &self.program.evaluators[picked.evaluator];
                self.set(level.elapsed, 0);
                self.set(level.held, Word::from(picked.raw).0);
                self.set(level.record, Entity::to_word(picked.record));
                for (&(cell, _), &value) in evaluator.into.iter().zip(&self.scratch.candidates.into[picked.into..]) {
                    self.game.write(cell, value);
                }
                if let Some(inbox) = evaluator.each.filter(|_| evaluator.takes).and_then(|it| self.program.inbox(it)) {
                    inbox.take(self.brain, picked.record);
                }
                evaluator.branch
            }
            (None, Some(fallback)) => fallback,
            (None, None) => return Target::End { success: false },
        };
        self.set(level.frame, branch.frame.code().into());
        branch.target
    }

    /// Ends frames up to the strand's nearest `do`, and gives its step.
    fn unwind(&mut self, strand: StrandId, success: bool) -> Option<StepId> {
        for level in self.program.levels[self.program.strands[strand].levels.clone()].iter().rev() {
            let Some(frame) = named(self.brain, level.frame) else { continue };
            self.end_frame(frame, !success);
            if let Owner::Do(step) = self.program.frames[frame].owner {
                return Some(step);
            }
        }
        None
    }

    pub(super) fn end_frame(&mut self, id: FrameId, failed: bool) {
        let (program, frame) = (self.program, &self.program.frames[id]);
        let (level, record) = (&program.levels[frame.level], record_of(program, self.brain, id));
        let evaluator = program.evaluator_of(id).map(|id| &program.evaluators[id]);
        evaluator.into_iter().for_each(|evaluator| self.rest(evaluator, record, failed));
        for &step in &frame.finally {
            if let Action::Set(assignments) = &program.steps[step].action {
                self.assign(assignments);
            } else if self.call(step, true).is_none() {
                self.abort_step(step);
            }
        }
        if let Some(evaluator) = evaluator {
            self.set(evaluator.since, 1);
            if let Some(inbox) = evaluator.each.and_then(|list| program.inbox(list)) {
                if evaluator.takes {
                    inbox.release(self.brain, record);
                }
                self.set(level.record, 0);
            }
        }
        frame.locals.iter().for_each(|local| self.set(local.slot, 0));
        self.set(level.frame, 0);
    }

    /// Starts an evaluator's cooldown, and its `retry` if its branch failed.
    fn rest(&mut self, evaluator: &Evaluator, record: Option<Entity>, failed: bool) {
        if let Some(cooldown) = evaluator.cooldown {
            let micros = self.micros(cooldown.duration);
            self.set(cooldown.slot, micros);
        }
        let Some(retry) = evaluator.retry.as_ref().filter(|_| failed) else { return };
        let micros = self.micros(retry.duration);
        if let Some(bar) = retry.bars.iter().find(|bar| self.get(bar.timer) == 0).or(retry.bars.last()) {
            self.set(bar.timer, micros);
            self.set(bar.barred, Entity::to_word(record));
        }
    }

    fn assign(&mut self, assignments: &Assignments) {
        self.evaluate(assignments.draws, assignments.writes.iter().map(|&(_, value)| value));
        for (&(cell, _), &value) in assignments.writes.iter().zip(&self.scratch.words) {
            self.game.write(cell, value);
        }
    }

    pub(super) fn micros(&mut self, duration: Duration) -> u64 {
        match duration {
            Duration::Fixed(micros) => micros,
            Duration::Computed { seconds, draws } => {
                self.evaluate(draws, [seconds].into_iter());
                time::duration_micros(self.scratch.words[0].float())
            }
        }
    }

    fn value(&mut self, expr: ExprId) -> Word {
        self.scratch.values.begin(self.program, self.brain, &*self.game).get(expr)
    }

    /// Draws, then leaves the values in the scratch words.
    fn evaluate(&mut self, draws: u32, exprs: impl Iterator<Item = ExprId>) {
        self.scratch.values.draws.clear();
        for _ in 0..draws {
            let state = self.program.state.random.expect("a graph that draws has random numbers");
            self.scratch.values.draws.push(random::draw(&mut self.brain[state.index()].0));
        }
        let mut scope = self.scratch.values.begin(self.program, self.brain, &*self.game);
        self.scratch.words.clear();
        self.scratch.words.extend(exprs.map(|id| scope.get(id)));
    }
}
