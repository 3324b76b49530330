//! Scores, one after another, the offers that a survey leaves: those that call the game or read a record.
//!
//! What is free goes first, then each list once, and each call to the game only behind its gates.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Builder;
use super::body::Body;
use super::compose::{call, float, int, local, truth};
use super::form::{Function, Inline, Statement, Ty, Value};
use super::lanes::free_parts;
use crate::expr::Kind;
use crate::ids::{ChoiceId, ExprId, ListId};
use crate::program::{Gate, Offer, Offered, Pick};

/// A weighted pick holds this many records for each evaluator with `each`, up to `MOST_RECORDS` in all.
const RECORDS: usize = 256;
const MOST_RECORDS: usize = 1024;

/// What offers are made to.
#[derive(Clone, Copy)]
pub(super) enum Rivals<'a> {
    /// The pick so far.
    Leader(&'a Value),
    /// All the candidates of a weighted pick.
    Pool(&'a Value),
}

impl Builder<'_> {
    /// Changes `pick`, which holds what the survey found, into the choice's pick.
    pub(super) fn score_in_turn(&self, body: &mut Body, id: ChoiceId, pick: &Value) {
        let (program, choice) = (self.program, &self.program.choices[id]);
        body.start_scoring();
        if choice.pick != Pick::Weighted {
            self.define_beats(id);
            return self.make_offers(body, id, Rivals::Leader(pick));
        }
        let count = choice.evaluators.len();
        let lists = choice.evaluators.iter().filter(|&&id| program.evaluators[id].each.is_some()).count();
        let sizes = vec![count, count + MOST_RECORDS.min(RECORDS * lists)];
        let pool = body.blank("pool", Ty::Runtime("pick::Weighted", vec![self.pick_type(id)], sizes));
        let top = body.bind(choice.top);
        body.labelled("offering", true, |body, label| {
            self.make_offers(body, id, Rivals::Pool(&pool));
            body.leave_unless(pool.clone().method("again", [top, body.random()]), label);
        });
        body.store(pick.clone(), pool.method("picked_or", [pick.clone()]));
    }

    fn define_beats(&self, id: ChoiceId) {
        let survey = &self.lanes.surveys[id];
        let function =
            Function::new(&format!("beats_{}", self.names.choices[id]), "Whether an offer would take the lead.");
        let mut function =
            function.param("leader", self.pick_type(id)).param("branch", Ty::INT).param("score", Ty::FLOAT);
        if survey.keeps_rank {
            function = function.param("rank", Ty::INT);
        }
        self.define(function.returns(Ty::BOOL).inline(Inline::Always), |body| {
            let leading = |field: &str| local("leader").member(field);
            let mut ahead = local("branch").below(leading("branch"));
            for (field, _) in [("score", survey.keeps_score), ("rank", survey.keeps_rank)].into_iter().filter(|it| it.1)
            {
                let tied = local(field).is(leading(field)).and(ahead);
                ahead = body.declare("ahead", Ty::BOOL, leading(field).below(local(field)).or(tied));
            }
            body.give(float(0.0).below(local("score")).and(ahead));
        });
    }

    fn make_offers(&self, body: &mut Body, id: ChoiceId, rivals: Rivals) {
        let (program, survey) = (self.program, &self.lanes.surveys[id]);
        let mut by_list: BTreeMap<Option<ListId>, Vec<&Offer>> = BTreeMap::new();
        for offer in &survey.in_turn {
            by_list.entry(offer.each).or_default().push(offer);
        }
        for (list, mut offers) in by_list {
            offers.sort_by_key(|offer| (!offer.gates.is_empty(), Reverse(offer.rank)));
            let all = |body: &mut Body| offers.iter().for_each(|offer| self.offer(body, offer, rivals));
            let Some(list) = list else {
                all(body);
                continue;
            };
            let roots: Vec<ExprId> = offers.iter().flat_map(|offer| offer.roots(program, survey.keeps_raw)).collect();
            if !self.score_records(body, list, &offers, &roots, rivals) {
                let known = |id| body.named.contains_key(&id) || self.sharing.kept.contains(&id);
                for part in free_parts(&self.exprs, &roots, known) {
                    body.bind(part);
                }
                body.visit(list, all);
            }
        }
    }

    fn offer(&self, body: &mut Body, offer: &Offer, rivals: Rivals) {
        let (id, choice) = (offer.evaluator, &self.program.choices[self.program.evaluators[offer.evaluator].choice]);
        let departed = self.program.levels[choice.level].record.filter(|_| offer.kind == Offered::Departed);
        let make = |body: &mut Body| {
            let score = body.bind(offer.score);
            let record = offer.each.map(|list| self.record_id(list)).or(departed.map(Value::Slot));
            self.make_offer(body, offer, score, record, rivals, |body| body.value(offer.raw));
        };
        body.comment(self.describe_evaluator(id));
        if offer.gates.is_empty() {
            return make(body);
        }
        body.labelled("offer", false, |body, label| {
            for gate in &offer.gates {
                let passes = match *gate {
                    Gate::Holds(condition) => body.value(condition),
                    Gate::Ceiling(ceiling) => self.matters(offer, body.value(ceiling), rivals),
                };
                body.leave_unless(passes, label);
            }
            make(body);
        });
    }

    /// Its evaluator's place in the choice, and that of its rank among the choice's ranks.
    fn standing(&self, offer: &Offer) -> [Value; 2] {
        let (id, evaluator) = (offer.evaluator, &self.program.evaluators[offer.evaluator]);
        let first = self.program.choices[evaluator.choice].evaluators[0];
        [int((id.0 - first.0) as i32), int(self.lanes.surveys[evaluator.choice].rank_of(offer.rank))]
    }

    /// Whether an offer of this score could change the pick.
    fn matters(&self, offer: &Offer, score: Value, rivals: Rivals) -> Value {
        let (evaluator, [index, rank]) = (&self.program.evaluators[offer.evaluator], self.standing(offer));
        match rivals {
            Rivals::Pool(pool) => pool.clone().method("wants", [index, rank, score]),
            Rivals::Leader(pick) => {
                let mut args = vec![pick.clone(), self.names.branch(evaluator.branch.frame), score];
                args.extend(self.lanes.surveys[evaluator.choice].keeps_rank.then_some(rank));
                call(&format!("beats_{}", self.names.choices[evaluator.choice]), args)
            }
        }
    }

    /// `score` is a name or a constant.
    pub(super) fn make_offer(
        &self,
        body: &mut Body,
        offer: &Offer,
        score: Value,
        record: Option<Value>,
        rivals: Rivals,
        raw: impl FnOnce(&mut Body) -> Value,
    ) {
        let (evaluator, [index, rank]) = (&self.program.evaluators[offer.evaluator], self.standing(offer));
        let (survey, branch) = (&self.lanes.surveys[evaluator.choice], self.names.branch(evaluator.branch.frame));
        body.when(self.matters(offer, score.clone(), rivals), |body| {
            let pick = match rivals {
                Rivals::Leader(pick) => pick.clone(),
                Rivals::Pool(_) => body.blank("offered", self.pick_type(evaluator.choice)),
            };
            let mut fields = vec![("branch".to_owned(), branch.clone())];
            fields.extend(survey.keeps_score.then(|| ("score".to_owned(), score.clone())));
            fields.extend(survey.keeps_rank.then(|| ("rank".to_owned(), rank.clone())));
            fields.extend(survey.keeps_raw.then(|| ("raw".to_owned(), raw(body))));
            if self.program.has_records(&self.program.choices[evaluator.choice]) {
                // Even an offer without one, since the leader that it replaces may have one.
                let none = Value::Literal(Kind::Entity, Default::default());
                fields.push(("record".to_owned(), record.clone().unwrap_or(none)));
            }
            fields.extend(
                offer.writes(self.program).iter().map(|&(cell, value)| (self.field_for(cell), body.value(value))),
            );
            fields.into_iter().for_each(|(field, value)| body.store(pick.clone().member(&field), value));
            if let Rivals::Pool(pool) = rivals {
                let level = &self.program.levels[self.program.choices[evaluator.choice].level];
                let same_record = record.zip(level.record).map_or(truth(true), |(it, slot)| it.is(Value::Slot(slot)));
                let running = self.read(level.frame).is(branch).and(same_record);
                body.push(Statement::Do(pool.clone().method("offer", [index, rank, score, running, pick])));
            }
        });
    }
}
