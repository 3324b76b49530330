//! A choice for one agent: deciding it, remembering the pick, and starting the branch.

use std::collections::BTreeMap;

use super::Builder;
use super::body::Body;
use super::compose::{call, int, local, number, truth};
use super::events::for_event;
use super::form::{Function, Inline, Struct, Ty, Value};
use super::names::placed;
use super::switches::{CONSTANT_ARMS, Case, Switch, WORKING_ARMS};
use crate::expr::Kind;
use crate::ids::{ChoiceId, EvaluatorId, StrandId};
use crate::interface::Cell;
use crate::program::{Evaluator, Target};

impl Builder<'_> {
    pub(super) fn choices(&self) {
        let program = self.program;
        for strand in program.strands.ids() {
            let doc = "Scores a choice, starts the branch that it picks, and says where to go.";
            let function = Function::new(&self.in_strand("enter", strand), doc);
            let switch = Switch {
                function: function.param("choice", Ty::INT).returns(Ty::INT).inline(Inline::Always),
                key: local("choice"),
                most_arms: WORKING_ARMS,
                otherwise: Some(self.names.target(Target::End { success: false })),
            };
            let cases = self.choices_in(strand).map(|id| Case::new(self.names.choice(id), None, id));
            self.switch(switch, cases.collect(), |body, &id| {
                let pick = self.decide(body, id);
                body.give(self.take(id, pick));
            });
        }
        for id in program.choices.ids() {
            self.define_pick(id);
            self.define_decide(id);
            self.define_take(id);
        }
    }

    pub(super) fn choices_in(&self, strand: StrandId) -> impl Iterator<Item = ChoiceId> {
        let (choices, levels) = (&self.program.choices, &self.program.strands[strand].levels);
        choices.ids().filter(|&id| levels.contains(&choices[id].level))
    }

    /// Enters the choice that `next` names, and leaves in it where to go.
    pub(super) fn enter(&self, body: &mut Body, strand: StrandId, next: &Value) {
        let program = self.program;
        let entered = body.declare("entered", Ty::INT, next.clone());
        body.store(next.clone(), call(&self.in_strand("enter", strand), [entered.clone()]));
        let writes =
            |id: &ChoiceId| program.choices[*id].evaluators.iter().any(|&it| !program.evaluators[it].into.is_empty());
        let labels: Vec<Value> = self.choices_in(strand).filter(writes).map(|id| self.names.choice(id)).collect();
        if !labels.is_empty() {
            let arm = body.arm(Some("These write keys.".to_owned()), labels, |body| self.forget_hints(body));
            body.switch(entered, vec![arm]);
        }
    }

    pub(super) fn describe_choice(&self, id: ChoiceId) -> String {
        placed(&format!("choice {}", self.program.choices[id].name), &self.program.choices[id].line)
    }

    pub(super) fn describe_evaluator(&self, id: EvaluatorId) -> String {
        placed(&format!("evaluator {}", self.program.evaluators[id].name), &self.program.evaluators[id].line)
    }

    pub(super) fn pick_type(&self, id: ChoiceId) -> Ty {
        Ty::Struct(format!("Pick_{}", self.names.choices[id]))
    }

    /// Declares the choice's pick.
    pub(super) fn decide(&self, body: &mut Body, id: ChoiceId) -> Value {
        body.declare("pick", self.pick_type(id), call(&format!("decide_{}", self.names.choices[id]), []))
    }

    /// Where to go, having started a pick's branch.
    pub(super) fn take(&self, id: ChoiceId, pick: Value) -> Value {
        call(&format!("take_{}", self.names.choices[id]), [pick])
    }

    /// Whether a pick is an evaluator, and not the fallback or nothing.
    pub(super) fn is_evaluator(&self, id: ChoiceId, pick: &Value) -> Value {
        pick.clone().member("branch").differs_from(self.names.branch_code(self.lanes.surveys[id].no_pick))
    }

    /// The field of a pick that holds what `into` writes to this cell.
    pub(super) fn field_for(&self, cell: Cell) -> String {
        format!(
            "{}_{}_{}",
            super::names::words("into", [&*self.program.interface.keys[cell.key].name]),
            cell.key.0,
            cell.part
        )
    }

    fn define_pick(&self, id: ChoiceId) {
        let (program, choice, survey) = (self.program, &self.program.choices[id], &self.lanes.surveys[id]);
        let wanted = [
            ("branch", Ty::INT, true),
            ("score", Ty::FLOAT, survey.keeps_score),
            ("rank", Ty::INT, survey.keeps_rank),
            ("raw", Ty::FLOAT, survey.keeps_raw),
            ("record", Ty::ENTITY, program.has_records(choice)),
        ];
        let mut fields: Vec<_> =
            wanted.into_iter().filter(|it| it.2).map(|(name, ty, _)| (name.to_owned(), ty)).collect();
        let intos = choice.evaluators.iter().flat_map(|&id| program.evaluators[id].into.iter().copied());
        for (cell, value) in intos.collect::<BTreeMap<_, _>>() {
            fields.push((self.field_for(cell), Ty::Scalar(self.exprs.kind(value))));
        }
        let doc = format!("A branch of `{}`, and what starting it takes from the scoring.", choice.name);
        self.structs.borrow_mut().push(Struct { name: format!("Pick_{}", self.names.choices[id]), doc, fields });
    }

    fn define_decide(&self, id: ChoiceId) {
        let (choice, label) = (&self.program.choices[id], &self.names.choices[id]);
        let level = &self.program.levels[choice.level];
        let doc = format!("Picks in {}, and notes that it has.\n{}", self.describe_choice(id), choice.doc);
        self.define(Function::new(&format!("decide_{label}"), doc.trim_end()).returns(self.pick_type(id)), |body| {
            let pick = body.blank("pick", self.pick_type(id));
            self.surveyed(body, id, &pick);
            if !self.lanes.surveys[id].in_turn.is_empty() {
                body.labelled("asking", false, |body, _| self.score_in_turn(body, id, &pick));
            }
            body.set(choice.last, self.remembered(id, &pick));
            body.set(choice.last_record, pick.clone().member("record"));
            body.set(level.due, truth(false));
            if let Some((timer, duration)) = level.timer.zip(choice.timed_rethink()) {
                body.start_timer(timer, duration);
            }
            body.give(pick);
        });
    }

    /// What the choice's `last` holds for a pick.
    fn remembered(&self, id: ChoiceId, pick: &Value) -> Value {
        let (program, choice, branch) = (self.program, &self.program.choices[id], pick.clone().member("branch"));
        let ahead =
            |&it: &EvaluatorId| program.evaluators[it].branch.frame.code() as i32 - program.remembered(it) as i32;
        let original = match choice.evaluators.first().map_or(0, ahead) {
            0 if choice.fallback.is_none() => return branch,
            0 => branch,
            ahead => branch.minus(int(ahead)),
        };
        self.is_evaluator(id, pick).select(Kind::Int, original, int(0))
    }

    fn define_take(&self, id: ChoiceId) {
        let (program, choice, label) = (self.program, &self.program.choices[id], &self.names.choices[id]);
        let (level, pick) = (&program.levels[choice.level], local("pick"));
        let function = |name: &str, doc: &str| {
            Function::new(&format!("{name}_{label}"), doc).param("pick", self.pick_type(id)).returns(Ty::INT)
        };
        self.define(
            function("take", "Starts the picked branch, and says where to go.").inline(Inline::Maybe),
            |body| {
                body.set(level.frame, pick.clone().member("branch"));
                body.when(self.is_evaluator(id, &pick), |body| {
                    let no_record = Value::Literal(Kind::Entity, Default::default());
                    body.set(level.elapsed, number(0));
                    body.set(level.held, pick.clone().member("raw"));
                    body.set(
                        level.record,
                        if program.has_records(choice) { pick.clone().member("record") } else { no_record },
                    );
                });
                body.give(call(&format!("lead_{label}"), [pick.clone()]));
            },
        );
        let switch = Switch {
            function: function("lead", "Writes the picked branch's `into`, and says where its chain begins."),
            key: pick.clone().member("branch"),
            most_arms: CONSTANT_ARMS,
            otherwise: Some(self.names.target(choice.fallback.map_or(Target::End { success: false }, |it| it.target))),
        };
        let case = |it: &'_ EvaluatorId| Case::new(self.names.branch(program.evaluators[*it].branch.frame), None, *it);
        self.switch(switch, choice.evaluators.iter().map(case).collect(), |body, &id| {
            let Evaluator { into, branch, each, takes, .. } = &program.evaluators[id];
            into.iter().for_each(|&(cell, _)| body.store(Value::Key(cell), pick.clone().member(&self.field_for(cell))));
            if let Some(list) = each.filter(|_| *takes) {
                body.run(call(&for_event("hold", list), [pick.clone().member("record")]));
            }
            body.give(self.names.target(branch.target));
        });
    }
}
