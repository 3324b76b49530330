//! The rethinks at the start of a tick: which active choices are due, and what `atomic` shields.

use super::Builder;
use super::body::Body;
use super::compose::{call, constant, int, local, number, truth};
use super::form::{Function, Inline, Ty, Value};
use super::names::placed;
use super::switches::{CONSTANT_ARMS, Case, Switch, WORKING_ARMS};
use crate::expr::Kind;
use crate::ids::{ChoiceId, EvaluatorId, FrameId, StrandId};
use crate::program::{Owner, Rethink};

impl Builder<'_> {
    /// Whether an `atomic` step can be under way in a strand or in its arms.
    fn shields(&self, strand: StrandId) -> bool {
        self.program.steps.iter().any(|step| step.atomic && step.strand == strand)
            || self.program.arms_of(strand).any(|arm| self.shields(arm))
    }

    /// The frames of a level that are a `within`.
    fn limited(&self, depth: usize) -> impl Iterator<Item = FrameId> {
        self.program.levels[depth].frames.iter().copied().filter(|&frame| self.program.frames[frame].limit.is_some())
    }

    /// Rethinks, and tests each `within`, from the outside in. `changed` is given where to go once one of them has
    /// interrupted the strand, and must return.
    pub(super) fn rethink_levels(&self, body: &mut Body, strand: StrandId, changed: impl Fn(&mut Body, Value)) {
        let (program, levels) = (self.program, self.program.strands[strand].levels.clone());
        let chooses = |depth: usize| !self.levels[depth].is_empty();
        if !levels.clone().any(|depth| chooses(depth) || self.limited(depth).next().is_some()) {
            return;
        }
        let free = (self.shields(strand) && levels.clone().any(chooses))
            .then(|| body.declare("first_free", Ty::INT, call(&self.in_strand("unshielded_level", strand), [])));
        let next = body.variable("next", Ty::INT, constant("nowhere"));
        let mut unchanged = truth(true);
        let mut review = |body: &mut Body, condition: Value, target: Value| {
            let unchanged = std::mem::replace(&mut unchanged, next.clone().is(constant("nowhere")));
            body.when(unchanged.and(condition), |body| body.store(next.clone(), target));
        };
        for depth in levels {
            if let Some(timer) = program.levels[depth].timer.filter(|_| self.limited(depth).next().is_some()) {
                review(body, Value::Slot(timer).is(number(0)), call(&format!("time_out_level_{depth}"), []));
            }
            if chooses(depth) {
                let may = free.iter().map(|free| free.clone().at_most(int(depth as i32)));
                let active = body.declare("active", Ty::INT, self.active_choice(depth));
                let args: Vec<Value> = [active].into_iter().chain(may).collect();
                review(body, truth(true), call(&format!("rethink_level_{depth}"), args));
            }
            let mut evaluators = self.levels[depth].iter().flat_map(|&id| &program.choices[id].evaluators);
            if evaluators.any(|&id| !program.evaluators[id].follow.is_empty()) {
                self.forget_hints(body);
            }
        }
        body.when(next.clone().differs_from(constant("nowhere")), |body| changed(body, next));
    }

    /// The choice whose branch is under way at a level, or 0.
    pub(super) fn active_choice(&self, depth: usize) -> Value {
        self.choice_among(&format!("active_at_level_{depth}"), depth, |_| true)
    }

    /// The same, if it is one that `counts`.
    fn choice_among(&self, name: &str, depth: usize, counts: impl Fn(ChoiceId) -> bool) -> Value {
        let choices = self.levels[depth].iter().copied().filter(|&id| counts(id));
        let rows = choices.map(|id| (self.frames_of(id), self.names.choice(id))).collect();
        self.look_up(name, "The choice that a branch belongs to.", self.read(self.program.levels[depth].frame), rows)
    }

    /// The active choice of a level if it is due and `counts`, or else 0. It takes no branch.
    pub(super) fn due_choice(&self, depth: usize, counts: impl Fn(ChoiceId) -> bool) -> Value {
        let level = &self.program.levels[depth];
        let with = |name: &str, is_due: fn(Rethink) -> bool| {
            let counts = |id| counts(id) && is_due(self.program.choices[id].rethink);
            self.choice_among(&format!("{name}_at_level_{depth}"), depth, counts)
        };
        let mut due = with("restless", |it| it == Rethink::EveryTick);
        if let Some(timer) = level.timer {
            due = Value::Slot(timer).is(number(0)).select(Kind::Int, with("timed", |it| it != Rethink::Never), due);
        }
        if let Some(asked) = level.due {
            due = Value::Slot(asked).select(Kind::Int, with("any", |_| true), due);
        }
        due
    }

    pub(super) fn rethinks(&self) {
        for (depth, choices) in self.levels.iter().enumerate() {
            let doc = "Scores the active choice again if it is due. If its pick changes, says where to go.";
            let mut function = Function::new(&format!("rethink_level_{depth}"), doc).param("choice", Ty::INT);
            if self.shields(self.strand_at(depth)) {
                function = function.param("unshielded", Ty::BOOL);
            }
            let function = function.returns(Ty::INT).inline(Inline::Always);
            let switch = Switch {
                function,
                key: local("choice"),
                most_arms: WORKING_ARMS,
                otherwise: Some(constant("nowhere")),
            };
            let cases = choices.iter().map(|&id| Case::new(self.names.choice(id), Some(self.describe_choice(id)), id));
            self.switch(switch, cases.collect(), |body, &id| self.rethink(body, id));
            self.time_out(depth);
        }
        self.program.strands.ids().for_each(|strand| self.unshielded_level(strand));
        self.program.evaluators.ids().for_each(|id| self.keeps_on(id));
    }

    fn interrupt_at(&self, body: &mut Body, depth: usize) {
        body.run(call(&self.in_strand("interrupt", self.strand_at(depth)), [int(depth as i32)]));
    }

    fn time_out(&self, depth: usize) {
        let (program, doc) = (self.program, "If a `within` is under way at this level, ends it and says where to go.");
        let switch = Switch {
            function: Function::new(&format!("time_out_level_{depth}"), doc).returns(Ty::INT).inline(Inline::Maybe),
            key: self.read(program.levels[depth].frame),
            most_arms: CONSTANT_ARMS,
            otherwise: Some(constant("nowhere")),
        };
        let cases = self.limited(depth).filter_map(|frame| match program.frames[frame].owner {
            Owner::Do(step) => Some(Case::new(self.names.branch(frame), None, program.steps[step].on_failure)),
            _ => None,
        });
        self.switch(switch, cases.collect(), |body, &next| {
            self.interrupt_at(body, depth);
            body.give(self.names.target(next));
        });
    }

    fn rethink(&self, body: &mut Body, id: ChoiceId) {
        let (program, choice) = (self.program, &self.program.choices[id]);
        let level = &program.levels[choice.level];
        let mut due = truth(true);
        if let Some(asked) = level.due.filter(|_| choice.rethink != Rethink::EveryTick) {
            let watched = choice.evaluators.iter().filter(|&&id| program.evaluators[id].keeps_on.is_some());
            let arms = watched.map(|&id| {
                body.arm(None, vec![self.names.branch(program.evaluators[id].branch.frame)], |body| {
                    let holds = call(&format!("keeps_on_{}", self.names.evaluators[id]), []);
                    body.when(holds.negated(), |body| body.set(asked, truth(true)));
                })
            });
            let arms = arms.collect();
            body.switch(self.read(level.frame), arms);
            let timer = level.timer.filter(|_| choice.timed_rethink().is_some());
            due = Value::Slot(asked).or(timer.map_or(truth(false), |timer| Value::Slot(timer).is(number(0))));
        }
        let unshielded = if self.shields(self.strand_at(choice.level)) { local("unshielded") } else { truth(true) };
        body.when(unshielded.and(due), |body| {
            let pick = self.decide(body, id);
            let mut changed = pick.clone().member("branch").differs_from(self.read(level.frame));
            if let Some(record) = level.record.filter(|_| program.has_records(choice)) {
                let another = pick.clone().member("record").differs_from(Value::Slot(record));
                changed = changed.or(self.is_evaluator(id, &pick).and(another));
            }
            body.when(changed, |body| {
                body.unlikely();
                self.interrupt_at(body, choice.level);
                body.give(self.take(id, pick));
            });
            let followers = choice.evaluators.iter().filter(|&&id| !program.evaluators[id].follow.is_empty());
            let arms = followers.map(|&id| {
                body.arm(None, vec![self.names.branch(program.evaluators[id].branch.frame)], |body| {
                    body.run(self.follow(id))
                })
            });
            let arms = arms.collect();
            body.switch(self.read(level.frame), arms);
        });
    }

    fn unshielded_level(&self, id: StrandId) {
        let (program, strand) = (self.program, &self.program.strands[id]);
        let doc = "The outermost level that no `atomic` step keeps from rethinking, or -1 if there is no such step.";
        self.define(Function::new(&self.in_strand("unshielded_level", id), doc).returns(Ty::INT), |body| {
            for arm in self.program.arms_of(id).filter(|&arm| self.shields(arm)) {
                let is_shielded = call(&self.in_strand("unshielded_level", arm), []).differs_from(int(-1));
                body.when(is_shielded, |body| body.give(int(strand.levels.end as i32)));
            }
            let atomic = program.steps.entries().filter(|(_, it)| it.atomic && it.strand == id);
            let steps = atomic.map(|(id, _)| self.names.step(id)).collect();
            let frames = strand.levels.clone().rev().map(|depth| {
                let level = &program.levels[depth];
                let frames = level.frames.iter().filter(|&&frame| program.is_atomic(frame));
                (level.frame, frames.map(|&frame| self.names.branch(frame)).collect::<Vec<_>>(), depth)
            });
            for (slot, labels, depth) in [(strand.step, steps, strand.levels.end)].into_iter().chain(frames) {
                if !labels.is_empty() {
                    let arm = body.arm(None, labels, |body| body.give(int(depth as i32)));
                    body.switch(self.read(slot), vec![arm]);
                }
            }
            body.give(int(-1));
        });
    }

    /// Gives whether the list has the record of an evaluator's branch, among those that `count`. `read` is about it.
    fn find_record(&self, body: &mut Body, id: EvaluatorId, counts: Value, read: impl FnOnce(&mut Body)) -> Value {
        let (program, evaluator) = (self.program, &self.program.evaluators[id]);
        let held = program.levels[program.choices[evaluator.choice].level].record;
        let (list, held) = evaluator.each.zip(held).expect("only a branch with `each` has a record");
        let found = body.variable("found", Ty::BOOL, truth(false));
        body.visit(list, |body| {
            body.when(found.clone().negated().and(self.record_id(list).is(Value::Slot(held))).and(counts), |body| {
                read(body);
                body.store(found.clone(), truth(true));
            });
        });
        found
    }

    fn follow(&self, id: EvaluatorId) -> Value {
        let (name, evaluator) = (format!("follow_{}", self.names.evaluators[id]), &self.program.evaluators[id]);
        let doc =
            placed(&format!("Writes again the keys that follow the record of `{}`", evaluator.name), &evaluator.line);
        self.define(Function::new(&name, &doc).inline(Inline::Maybe), |body| {
            body.start_scoring();
            let kinds = evaluator.follow.iter().map(|&(_, value)| Ty::Scalar(self.exprs.kind(value)));
            let latest: Vec<Value> = kinds.map(|ty| body.blank("latest", ty)).collect();
            let is_taken = evaluator.each.map_or(truth(false), |list| self.is_taken(list));
            let found = self.find_record(body, id, is_taken.negated(), |body| {
                for (&(_, value), latest) in evaluator.follow.iter().zip(&latest) {
                    let value = body.value(value);
                    body.store(latest.clone(), value);
                }
            });
            let cells = evaluator.follow.iter().map(|&(cell, _)| Value::Key(cell));
            body.when(found, |body| cells.zip(latest).for_each(|(key, latest)| body.store(key, latest)));
        });
        call(&name, [])
    }

    fn keeps_on(&self, id: EvaluatorId) {
        let evaluator = &self.program.evaluators[id];
        let Some(condition) = evaluator.keeps_on else { return };
        let doc = placed(&format!("The `while` of `{}`", evaluator.name), &evaluator.line);
        let function = Function::new(&format!("keeps_on_{}", self.names.evaluators[id]), &doc);
        self.define(function.returns(Ty::BOOL).inline(Inline::Maybe), |body| {
            body.start_scoring();
            if !self.exprs.reads(condition).record {
                let holds = body.value(condition);
                return body.give(holds);
            }
            let holds = body.variable("holds", Ty::BOOL, truth(false));
            self.find_record(body, id, truth(true), |body| {
                let value = body.value(condition);
                body.store(holds.clone(), value);
            });
            body.give(holds);
        });
    }
}
