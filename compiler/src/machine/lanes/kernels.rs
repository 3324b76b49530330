//! A survey's kernels, and how one agent's tick comes by its results: from its hints, or else by calling them.

use super::survey::Stage;
use crate::expr::{Binary, Kind, Leaf, Op, Reading, Unary};
use crate::ids::{ChoiceId, ExprId};
use crate::machine::Builder;
use crate::machine::body::Body;
use crate::machine::compose::{array, call, constant, float, number, runtime};
use crate::machine::form::{Ambient, Function, Inline, Operator, Role, Statement, Ty, Value};

impl Builder<'_> {
    /// Fills `pick` with the survey's leader, and names what it carries for the other offers.
    pub(in crate::machine) fn surveyed(&self, body: &mut Body, id: ChoiceId, pick: &Value) {
        let survey = &self.lanes.surveys[id];
        if !survey.results.is_empty() {
            self.define_survey(id);
            let found = self.find(body, id);
            self.name_words(body, &survey.results, |index| found.clone().at(number(index)));
        }
        for &carried in &survey.carried {
            let value = body.value(carried);
            body.declare_part(carried, value);
        }
        for (field, id) in survey.fields() {
            let value = match (field, self.exprs.constant(id)) {
                ("branch", Some(code)) => self.names.branch_code(code.0 as u32),
                _ => body.value(id),
            };
            body.store(pick.clone().member(field), value);
        }
        if let Some(drawn) = survey.lead.drawn {
            let draws = float(0.0).infix(Operator::LessOrEqual, body.value(drawn));
            body.when(draws, |body| body.run(runtime("random::skip", [body.random()])));
        }
    }

    /// Declares the survey's results as words.
    fn find(&self, body: &mut Body, id: ChoiceId) -> Value {
        let survey = &self.lanes.surveys[id];
        let (ty, afresh) =
            (Ty::WORD.times(survey.results.len()), call(&format!("survey_{}", self.names.choices[id]), []));
        let Some(row) = self.lanes.row(id) else { return body.declare("found", ty, afresh) };
        let hint = |index: usize| Value::Ambient(Ambient::Hints).at(number(row + index));
        let found = body.variable("found", ty, array(Ty::WORD, (1..=survey.results.len()).map(hint)));
        let mut missing = hint(0).scalar(Kind::Int).differs_from(self.surveyed_mark(id));
        if let Some(index) = survey.lead.drawn.and_then(|drawn| survey.results.binary_search(&drawn).ok()) {
            missing = body.variable("missing", Ty::BOOL, missing);
            let drawn = body.declare("expected", Ty::FLOAT, hint(1 + index).scalar(Kind::Float));
            body.when(float(0.0).infix(Operator::LessOrEqual, drawn.clone()), |body| {
                body.comment("Something may have drawn since the survey.".to_owned());
                body.store(missing.clone(), missing.clone().or(drawn.differs_from(self.next_draw())));
            });
        }
        body.when(missing, |body| {
            body.unlikely();
            body.store(found.clone(), afresh);
        });
        found
    }

    pub(super) fn surveyed_mark(&self, id: ChoiceId) -> Value {
        constant("surveyed").plus(self.names.choice(id))
    }

    fn next_draw(&self) -> Value {
        runtime("random::peek", [Value::Slot(self.program.state.random.expect("a weighted choice has random numbers"))])
    }

    /// Readies a body to read what a survey reads from the agent.
    pub(super) fn start_survey(&self, body: &mut Body) {
        body.straight = true;
        body.draws = self.program.state.random.iter().map(|_| self.next_draw()).collect();
    }

    /// Names each of these expressions, given the word at its place among them.
    pub(super) fn name_words(&self, body: &mut Body, ids: &[ExprId], word: impl Fn(usize) -> Value) {
        ids.iter().enumerate().for_each(|(index, &id)| body.name(id, word(index).scalar(self.exprs.kind(id))));
    }

    pub(super) fn words(&self, body: &mut Body, ids: &[ExprId]) -> Vec<Value> {
        ids.iter().map(|&id| body.value(id).word(self.exprs.kind(id))).collect()
    }

    /// Makes these expressions the function's next parameters.
    pub(super) fn given(&self, body: &mut Body, mut function: Function, ids: &[ExprId]) -> Function {
        for &id in ids {
            let name = body.locals.fresh(&self.part_name(id));
            function = function.param(&name, Ty::Scalar(self.exprs.kind(id)));
            if let Op::Leaf(Kind::Int, Leaf::Slot(slot, Reading::Value)) = self.exprs.op(id) {
                body.slots.insert(slot, Value::Local(name.clone()));
            }
            body.name(id, Value::Local(name));
        }
        function
    }

    /// Calls the kernel of a stage, on values that the body has at hand or can read.
    pub(super) fn call_kernel(&self, body: &mut Body, id: ChoiceId, index: usize) -> Value {
        let stage = &self.lanes.surveys[id].stages[index];
        let args: Vec<Value> = stage.reads.iter().chain(&stage.takes).map(|&id| body.value(id)).collect();
        call(&format!("kernel_{}_{}", index + 1, self.names.choices[id]), args)
    }

    fn define_survey(&self, id: ChoiceId) {
        let (survey, label) = (&self.lanes.surveys[id], &self.names.choices[id]);
        let doc = format!("Scores for one agent all of {} that reads only keys and slots.", self.describe_choice(id));
        let whole = Function::new(&format!("survey_{label}"), &doc);
        survey.stages.iter().enumerate().for_each(|(index, stage)| self.define_kernel(id, index, stage));
        if survey.stages.len() == 1 {
            return self.define_stage(id, 0, whole);
        }
        self.define(whole.returns(Ty::WORD.times(survey.results.len())).inline(Inline::Never), |body| {
            for (index, stage) in survey.stages.iter().enumerate() {
                let name = format!("stage_{}_{label}", index + 1);
                self.define_stage(id, index, Function::new(&name, &format!("A part of `survey_{label}`.")));
                let args: Vec<Value> = stage.takes.iter().map(|&id| body.value(id)).collect();
                let found = body.declare("found", Ty::WORD.times(stage.gives.len()), call(&name, args));
                self.name_words(body, &stage.gives, |index| found.clone().at(number(index)));
            }
            let words = self.words(body, &survey.results);
            body.give(array(Ty::WORD, words));
        });
    }

    fn define_stage(&self, id: ChoiceId, index: usize, function: Function) {
        let stage = &self.lanes.surveys[id].stages[index];
        let body = &mut Body::new(self);
        self.start_survey(body);
        let function = self.given(body, function, &stage.takes);
        let plain = body.block(|body| {
            let words = self.call_kernel(body, id, index);
            body.give(words);
        });
        let packs = self.packs(stage);
        if packs.is_empty() {
            body.statements = plain;
        } else {
            let packed = body.block(|body| {
                self.score_packs(body, &packs);
                self.work_out(body, stage);
            });
            body.push(Statement::Optimised(packed, plain));
        }
        body.finish(function.returns(Ty::WORD.times(stage.gives.len())).inline(Inline::Never));
    }

    fn define_kernel(&self, id: ChoiceId, index: usize, stage: &Stage) {
        let body = &mut Body::new(self);
        body.straight = true;
        let gives: Vec<String> = stage.gives.iter().map(|&id| self.part_name(id)).collect();
        let doc =
            format!("Scores {} for an agent or a lane.\nIt gives: {}.", self.describe_choice(id), gives.join(", "));
        let function = Function::new(&format!("kernel_{}_{}", index + 1, self.names.choices[id]), &doc);
        let function = self.given(body, function, &[&stage.reads[..], &stage.takes].concat());
        // The slow operations go first, side by side. With the rest between them the processor cannot see far enough
        // ahead to overlap their waits.
        for id in self.exprs.needed(stage.gives.iter().copied(), |id| body.named.contains_key(&id)) {
            use {Binary::*, Unary::*};
            if let Op::Unary(Sqrt | Exp2 | Ln | Sin | Cos, _) | Op::Binary(Divide | Pow, ..) = self.exprs.op(id) {
                body.bind(id);
            }
        }
        self.work_out(body, stage);
        let function = function.returns(Ty::WORD.times(stage.gives.len())).inline(Inline::Always);
        body.finish(Function { role: Role::Kernel, ..function });
    }

    /// Returns the words that a stage gives.
    fn work_out(&self, body: &mut Body, stage: &Stage) {
        for part in &stage.parts {
            part.evaluator.into_iter().for_each(|id| body.comment(self.describe_evaluator(id)));
            part.roots.iter().for_each(|&id| drop(body.bind(id)));
        }
        let words = self.words(body, &stage.gives);
        body.give(array(Ty::WORD, words));
    }
}
