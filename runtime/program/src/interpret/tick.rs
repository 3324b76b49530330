//! One tick: the clocks, and the visit of what is under way, from the outside in.
//!
//! The brain names a step only from its start to its ending. So if the game panics in between, no task ends twice.

use usgraph_runtime::{Status, time};

use super::{Activity, Candidate, Event, Game, Run, inbox, named, record_of};
use crate::expr::Word;
use crate::ids::{ChoiceId, EvaluatorId, FrameId, StepId, StrandId};
use crate::program::{Action, Finished, Owner, Rethink};

/// What ends a strand's running step from outside it.
enum Upset {
    /// A rethink has another outcome.
    Pick(ChoiceId, Option<Candidate>),
    /// The time of this `within` has passed.
    Time(StepId),
}

impl<G: Game + ?Sized> Run<'_, G> {
    pub(super) fn tick(&mut self, dt: f32) -> Status {
        let micros = time::tick_micros(dt);
        for (slot, Word(value)) in self.program.slots.iter().zip(self.brain.iter_mut()) {
            *value = slot.clock.advance(*value, micros);
        }
        inbox::advance(self.program, self.brain, micros);
        self.proceed()
    }

    /// The rest of a tick, once the clocks have moved.
    pub(super) fn proceed(&mut self) -> Status {
        self.announce_finishes();
        self.visit(StrandId::FIRST).unwrap_or_else(|| {
            let arms = self.program.strands.iter().map(|strand| strand.step);
            if self.program.levels.iter().map(|level| level.frame).chain(arms).any(|slot| self.get(slot) != 0) {
                // Only a panic leaves these.
                self.stop(StrandId::FIRST);
                self.forget_hints();
            }
            self.go(StrandId::FIRST, self.program.root)
        })
    }

    pub(super) fn abort(&mut self) {
        self.announce_finishes();
        self.stop(StrandId::FIRST);
    }

    fn running(&self, strand: StrandId) -> Option<StepId> {
        named(self.brain, self.program.strands[strand].step)
    }

    fn announce_finishes(&mut self) {
        for (id, strand) in self.program.strands.entries() {
            if let Some((step, success)) = self.running(id).zip(Finished::read(self.get(strand.finished))) {
                self.tell(step, |activity| Event::Finish(step, activity, success));
            }
        }
    }

    /// The result that the game gave by the task's ticket, if it did.
    fn take_finish(&mut self, strand: StrandId) -> Option<bool> {
        let slot = self.program.strands[strand].finished;
        let finished = Finished::read(self.get(slot));
        self.set(slot, 0);
        finished
    }

    /// Gives none if the strand is idle.
    pub(super) fn visit(&mut self, strand: StrandId) -> Option<Status> {
        let (program, step) = (self.program, self.running(strand)?);
        let upset = self.review(strand);
        self.forget_hints();
        let target = match upset {
            Some((level, upset)) => {
                self.interrupt(strand, level);
                match upset {
                    Upset::Pick(choice, picked) => self.take(choice, picked),
                    Upset::Time(within) => program.steps[within].on_failure,
                }
            }
            None => match self.take_finish(strand).or_else(|| self.call(step, false)) {
                Some(success) => self.after(step, success),
                None => return Some(Status::Running),
            },
        };
        Some(self.go(strand, target))
    }

    /// If an `atomic` step is under way in a strand or in its arms: the first of the strand's levels that is inside it.
    fn shield(&self, strand: StrandId) -> Option<usize> {
        let program = self.program;
        let (step, mut levels) = (&program.steps[self.running(strand)?], program.strands[strand].levels.clone());
        let arms = if let Action::Arms { arms, .. } = &step.action { &arms[..] } else { &[] };
        if step.atomic || arms.iter().any(|&(arm, _)| self.shield(arm).is_some()) {
            return Some(levels.end);
        }
        levels.rfind(|&level| named(self.brain, program.levels[level].frame).is_some_and(|it| program.is_atomic(it)))
    }

    /// Tests each `within` and scores each choice that is due, outermost first, up to the first that upsets the rest.
    fn review(&mut self, strand: StrandId) -> Option<(usize, Upset)> {
        let (program, first_free) = (self.program, self.shield(strand).unwrap_or(0));
        for depth in program.strands[strand].levels.clone() {
            let level = &program.levels[depth];
            let Some(frame) = named::<FrameId>(self.brain, level.frame) else { continue };
            let timed_out = level.timer.is_some_and(|timer| self.get(timer) == 0);
            let Some(id) = program.choice_of(frame) else {
                match (program.frames[frame].owner, program.frames[frame].limit) {
                    (Owner::Do(step), Some(_)) if timed_out => return Some((depth, Upset::Time(step))),
                    _ => continue,
                }
            };
            let rethink = program.choices[id].rethink;
            if rethink != Rethink::EveryTick && !self.keeps_on(frame) {
                self.set(level.due, 1);
            }
            let due = match rethink {
                Rethink::EveryTick => true,
                Rethink::Every(_) if timed_out => true,
                _ => level.due.is_some_and(|due| self.get(due) != 0),
            };
            if due && depth >= first_free {
                let current = program.evaluator_of(frame).map(|it| (it, record_of(program, self.brain, frame)));
                let picked = self.choose(id);
                if picked.map(|picked| (picked.evaluator, picked.record)) != current {
                    return Some((depth, Upset::Pick(id, picked)));
                }
                current.into_iter().for_each(|(evaluator, _)| self.follow(evaluator));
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

    fn follow(&mut self, evaluator: EvaluatorId) {
        let (program, evaluator) = (self.program, &self.program.evaluators[evaluator]);
        if evaluator.follow.is_empty() {
            return;
        }
        let (wanted, words) = (record_of(program, self.brain, evaluator.branch.frame), &mut self.scratch.words);
        words.clear();
        self.scratch.values.begin(program, self.brain, &*self.game).each(evaluator.each, |scope, record| {
            if words.is_empty() && record.is_some_and(|record| Some(record.id()) == wanted && !record.is_taken()) {
                words.extend(evaluator.follow.iter().map(|&(_, value)| scope.of(value, record)));
            }
        });
        evaluator.follow.iter().zip(words).for_each(|(&(cell, _), &mut value)| self.game.write(cell, value));
        self.forget_hints();
    }

    /// Aborts all that a strand has under way, and leaves it idle.
    pub(super) fn stop(&mut self, strand: StrandId) {
        self.interrupt(strand, self.program.strands[strand].levels.start);
    }

    /// Aborts the running step, unless it has finished, and ends the strand's frames from `level` in.
    fn interrupt(&mut self, strand: StrandId, level: usize) {
        let (program, step) = (self.program, self.running(strand));
        self.set(program.strands[strand].step, 0);
        if let (Some(step), None) = (step, self.take_finish(strand)) {
            self.abort_step(step);
        }
        program.arms_of(strand).for_each(|arm| self.stop(arm));
        for level in program.levels[level..program.strands[strand].levels.end].iter().rev() {
            if let Some(frame) = named(self.brain, level.frame) {
                self.end_frame(frame, false);
            }
        }
    }

    /// Lets the game observe a step, if it is one that shows.
    pub(super) fn tell(&mut self, step: StepId, event: impl FnOnce(Activity) -> Event<'static>) {
        if let Some(activity) = Activity::of(&self.program.steps[step].action) {
            self.game.observe(event(activity));
        }
    }
}
