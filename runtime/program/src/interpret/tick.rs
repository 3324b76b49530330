//! One tick: the clocks, the rethinks, and the steps up to the first that keeps running.

use usgraph_runtime::{Entity, Status, Ticket, random, time};

use super::{Activity, Candidate, Event, Game, Run, named, record_of};
use crate::expr::Word;
use crate::ids::{ChoiceId, ExprId, FrameId, Id, StepId};
use crate::program::{Action, Assignments, Duration, Owner, Target};

impl<G: Game + ?Sized> Run<'_, G> {
    pub(super) fn tick(&mut self, dt: f32) -> Status {
        self.advance_clocks(time::tick_micros(dt));
        self.proceed()
    }

    /// The rest of a tick, once the clocks have moved.
    pub(super) fn proceed(&mut self) -> Status {
        let Some(step) = named(self.brain, self.program.state.step) else { return self.go(self.program.root) };
        let finished = self.take_finish(step);
        let changed = self.rethink(step);
        if let Some(lanes) = &mut self.lanes {
            lanes.forget_hints();
        }
        if let Some((choice, picked)) = changed {
            self.interrupt(step, finished, self.program.choices[choice].level);
            let target = self.take(choice, picked);
            return self.go(target);
        }
        match finished.or_else(|| self.call(step, false)) {
            Some(success) => self.go(self.after(step, success)),
            None => Status::Running,
        }
    }

    pub(super) fn abort(&mut self) {
        if let Some(step) = named(self.brain, self.program.state.step) {
            let finished = self.take_finish(step);
            self.interrupt(step, finished, 0);
            self.set(self.program.state.step, 0);
        }
    }

    fn advance_clocks(&mut self, micros: u64) {
        for (slot, Word(value)) in self.program.slots.iter().zip(self.brain.iter_mut()) {
            *value = slot.clock.advance(*value, micros);
        }
    }

    /// The result that the game gave by the task's ticket, if it did.
    fn take_finish(&mut self, step: StepId) -> Option<bool> {
        let finished = self.get(self.program.state.finished);
        self.set(self.program.state.finished, 0);
        let success = (finished != 0).then_some(finished == 1)?;
        self.game.observe(Event::Finish(step, Activity::of(&self.program.steps[step].action), success));
        Some(success)
    }

    /// Scores the active choices that are due, outermost first, up to the first whose outcome changes.
    fn rethink(&mut self, step: StepId) -> Option<(ChoiceId, Option<Candidate>)> {
        let program = self.program;
        let first_free = if program.steps[step].atomic {
            program.levels.len()
        } else {
            let is_atomic =
                |frame: FrameId| matches!(program.frames[frame].owner, Owner::Do(step) if program.steps[step].atomic);
            program.levels.iter().rposition(|level| named(self.brain, level.frame).is_some_and(is_atomic)).unwrap_or(0)
        };
        for (depth, level) in program.levels.iter().enumerate() {
            let Some(frame) = named(self.brain, level.frame) else { continue };
            let Some(id) = program.choice_of(frame) else { continue };
            let choice = &program.choices[id];
            let always = choice.rethink == Some(Duration::Fixed(0));
            if !always && !self.keeps_on(frame) {
                self.set(level.due, 1);
            }
            let timed_out = choice.rethink.is_some() && level.timer.is_some_and(|timer| self.get(timer) == 0);
            if depth >= first_free && (always || timed_out || level.due.is_some_and(|due| self.get(due) != 0)) {
                let current = program.evaluator_of(frame).map(|it| (it, record_of(program, self.brain, frame)));
                let picked = self.choose(id);
                if picked.map(|picked| (picked.evaluator, picked.record)) != current {
                    return Some((id, picked));
                }
            }
        }
        None
    }

    /// Whether a live branch's `while`s hold.
    pub(super) fn keeps_on(&mut self, frame: FrameId) -> bool {
        let program = self.program;
        let Some(evaluator) = program.evaluator_of(frame).map(|id| &program.evaluators[id]) else { return true };
        let Some(condition) = evaluator.keeps_on else { return true };
        let wanted = record_of(program, self.brain, frame);
        let list = evaluator.each.filter(|_| program.exprs.reads(condition).record);
        let mut holds = None;
        self.scratch.values.begin(program, self.brain, &*self.game).each(list, |scope, record| {
            if holds.is_none() && record.is_none_or(|record| Some(record.id()) == wanted) {
                holds = Some(scope.of(condition, record).bool());
            }
        });
        holds == Some(true)
    }

    /// Aborts the running step, unless it has finished, and ends the frames from `level` in.
    fn interrupt(&mut self, step: StepId, finished: Option<bool>, level: usize) {
        if finished.is_none() {
            let activity = Activity::of(&self.program.steps[step].action);
            self.game.observe(Event::Abort(step, activity));
            if let Activity::Task(task) = activity {
                self.game.abort(task, self.ticket());
            }
        }
        for level in self.program.levels[level..].iter().rev() {
            if let Some(frame) = named(self.brain, level.frame) {
                self.end_frame(frame, false);
            }
        }
    }

    /// Runs from `target` until a step keeps running or the pass ends.
    pub(super) fn go(&mut self, mut target: Target) -> Status {
        loop {
            target = match target {
                Target::Choice(choice) => {
                    let picked = self.choose(choice);
                    self.take(choice, picked)
                }
                Target::Step(step) => match &self.program.steps[step].action {
                    Action::Set(assignments) => {
                        self.assign(assignments);
                        self.after(step, true)
                    }
                    Action::Do { frame, body } => {
                        self.set(self.program.levels[self.program.frames[*frame].level].frame, frame.code().into());
                        *body
                    }
                    Action::Task(_) | Action::Wait(_) => match self.call(step, true) {
                        Some(success) => self.after(step, success),
                        None => return Status::Running,
                    },
                },
                Target::End { success } => match self.unwind(success) {
                    Some(step) => self.after(step, success),
                    None => {
                        self.set(self.program.state.step, 0);
                        return if success { Status::Success } else { Status::Failure };
                    }
                },
            };
        }
    }

    pub(super) fn after(&self, step: StepId, success: bool) -> Target {
        let step = &self.program.steps[step];
        if success { step.on_success } else { step.on_failure }
    }

    /// Calls a task or a `wait`, and gives its result if it ends.
    pub(super) fn call(&mut self, step: StepId, first: bool) -> Option<bool> {
        let (action, state) = (&self.program.steps[step].action, self.program.state);
        if first {
            self.set(state.step, step.code().into());
            self.game.observe(Event::Start(step, Activity::of(action)));
        }
        let status = match action {
            Action::Task(call) => {
                if first {
                    self.set(state.ticket, self.ticket().to_bits().wrapping_add(1).into());
                }
                self.evaluate(0, call.args.iter().copied());
                self.game.call(call.task, &self.scratch.words, first, self.ticket())
            }
            Action::Wait(duration) => {
                if first {
                    let micros = self.micros(*duration);
                    self.set(state.wait, micros);
                }
                if state.wait.is_some_and(|wait| self.get(wait) > 0) { Status::Running } else { Status::Success }
            }
            Action::Set(_) | Action::Do { .. } => unreachable!("only a task or a wait keeps running"),
        };
        let success = (status != Status::Running).then_some(status == Status::Success)?;
        self.game.observe(Event::Finish(step, Activity::of(action), success));
        Some(success)
    }

    /// Starts the picked branch, or the fallback, or fails.
    fn take(&mut self, choice: ChoiceId, picked: Option<Candidate>) -> Target {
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
                evaluator.branch
            }
            (None, Some(fallback)) => fallback,
            (None, None) => return Target::End { success: false },
        };
        self.set(level.frame, branch.frame.code().into());
        branch.target
    }

    /// Ends frames up to the nearest `do`, and gives its step.
    fn unwind(&mut self, success: bool) -> Option<StepId> {
        for level in self.program.levels.iter().rev() {
            let Some(frame) = named(self.brain, level.frame) else { continue };
            self.end_frame(frame, !success);
            if let Owner::Do(step) = self.program.frames[frame].owner {
                return Some(step);
            }
        }
        None
    }

    fn end_frame(&mut self, frame: FrameId, failed: bool) {
        let program = self.program;
        if let Some(evaluator) = program.evaluator_of(frame).map(|id| &program.evaluators[id]) {
            if let Some(cooldown) = evaluator.cooldown {
                let micros = self.micros(cooldown.duration);
                self.set(cooldown.slot, micros);
            }
            if let Some(retry) = evaluator.retry.filter(|_| failed) {
                let micros = self.micros(retry.timer.duration);
                self.set(retry.timer.slot, micros);
                self.set(retry.barred, Entity::to_word(record_of(program, self.brain, frame)));
            }
            if let Some(finally) = &evaluator.finally {
                self.assign(finally);
            }
            self.set(evaluator.since, 1);
        }
        self.set(program.levels[program.frames[frame].level].frame, 0);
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

    fn ticket(&self) -> Ticket {
        Ticket::from_bits(self.get(self.program.state.ticket) as u32)
    }
}
