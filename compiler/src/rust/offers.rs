//! Scoring a choice that calls the game or draws, one offer after another.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::choose::into_field;
use super::columns::{MOST_COLUMNS, inputs};
use super::scope::Scope;
use super::text::place;
use super::{INLINE, Out};
use crate::code::put;
use crate::expr::{Leaf, Op};
use crate::graph::Pick;
use crate::ids::{ChoiceId, ExprId, ListId};
use crate::program::{Choice, Gate, Offer};

impl Out<'_> {
    /// What is free goes first, then each list once, and each call only behind its gates.
    pub(super) fn score_in_turn(&mut self, id: ChoiceId) {
        let program = self.program;
        let (choice, exprs) = (&program.choices[id], &program.exprs);
        let roots: Vec<ExprId> = choice.offers.iter().flat_map(|offer| self.roots(offer)).chain([choice.top]).collect();
        let mut scope = Scope::new(program, roots.iter().copied());
        scope.caches(self, roots.iter().copied(), false);
        let is_free = |id: ExprId| !exprs.reads(id).senses && !exprs.reads(id).record;
        let costly = exprs.needed(roots.iter().copied(), is_free);
        for free in costly.into_iter().flat_map(|id| exprs.op(id).operands()).chain(roots).filter(|&id| is_free(id)) {
            scope.bind(self, free);
        }

        let count = choice.evaluators.len();
        if choice.pick == Pick::Weighted {
            let (top, level) = (scope.value(self, choice.top), &program.levels[choice.level]);
            let lists = program.has_records(choice);
            let room = if lists { format!("{{ pick::RECORDS + {count} }}") } else { count.to_string() };
            let record =
                level.record.filter(|_| lists).map(|slot| format!(" && pick.extra.record == {}", self.slot(slot)));
            let (first, frame) = (self.frame_codes(id)[0], self.slot(level.frame));
            put!(
                self,
                "let is_current = |pick: &pick::Pick<Extra{}>| pick.index + {first} == u32::from({frame}){};",
                id.0,
                record.unwrap_or_default()
            );
            put!(self, "pick::weighted::<Extra{}, {room}>({count}, {top}, state, is_current, |leader| {{", id.0);
        } else {
            put!(self, "let mut leader = pick::Leader::<Extra{}, {}>::new({count});", id.0, choice.pick == Pick::First);
        }
        let mut by_list: BTreeMap<Option<ListId>, Vec<&Offer>> = BTreeMap::new();
        for offer in &choice.offers {
            by_list.entry(program.evaluators[offer.evaluator].each).or_default().push(offer);
        }
        for (list, mut offers) in by_list {
            offers.sort_by_key(|offer| (!offer.gates.is_empty(), Reverse(program.evaluators[offer.evaluator].rank)));
            scope.block(|scope| match list {
                None => offers.iter().for_each(|offer| self.offer(scope, offer)),
                Some(list) => self.score_list(scope, choice, list, &offers),
            });
        }
        self.lines(if choice.pick == Pick::Weighted { "})" } else { "leader.pick" });
    }

    /// All that an offer reads.
    fn roots(&self, offer: &Offer) -> Vec<ExprId> {
        offer.roots(self.program, self.program.evaluators[offer.evaluator].commit)
    }

    /// The fields of the extra that an offer fills, bar its record.
    fn taken(&self, offer: &Offer) -> Vec<(String, ExprId)> {
        let evaluator = &self.program.evaluators[offer.evaluator];
        let raw = evaluator.commit.then(|| ("raw".to_owned(), offer.raw));
        raw.into_iter().chain(evaluator.into.iter().map(|&(cell, value)| (into_field(cell), value))).collect()
    }

    fn offer(&mut self, scope: &mut Scope<'_>, offer: &Offer) {
        let evaluator = &self.program.evaluators[offer.evaluator];
        put!(self, "\n// {} ({})", evaluator.name, place(&evaluator.line));
        let record = evaluator.each.map(|_| "Some(record.id)");
        if offer.gates.is_empty() {
            let score = scope.value(self, offer.score);
            return self.make_offer(scope, offer, &score, record);
        }
        self.lines("'offer: {");
        scope.block(|scope| {
            for gate in &offer.gates {
                let passes = match *gate {
                    Gate::Holds(condition) => format!("({})", scope.value(self, condition)),
                    Gate::Ceiling(ceiling) => {
                        let ceiling = scope.value(self, ceiling);
                        format!("leader.matters({}, {}, {ceiling})", self.index_of(offer), evaluator.rank)
                    }
                };
                put!(self, "if !{passes} {{\nbreak 'offer;\n}}");
            }
            let score = scope.value(self, offer.score);
            self.make_offer(scope, offer, &score, record);
        });
        self.lines("}");
    }

    fn make_offer(&mut self, scope: &mut Scope<'_>, offer: &Offer, score: &str, record: Option<&str>) {
        let evaluator = &self.program.evaluators[offer.evaluator];
        let mut fields = record.map(|record| format!("record: {record}, ")).unwrap_or_default();
        for (field, value) in self.taken(offer) {
            fields += &format!("{field}: {}, ", scope.value(self, value));
        }
        let extra = format!("Extra{} {{ {fields}..Default::default() }}", evaluator.choice.0);
        put!(self, "leader.offer({}, {}, {score}, {extra});", self.index_of(offer), evaluator.rank);
    }

    /// Where nothing calls the game, records gather in columns and are scored in vector lanes.
    fn score_list(&mut self, scope: &mut Scope<'_>, choice: &Choice, list: ListId, offers: &[&Offer]) {
        let exprs = &self.program.exprs;
        let roots: Vec<ExprId> = offers.iter().flat_map(|offer| self.roots(offer)).collect();
        let mut columns = inputs(exprs, &roots, |id| !exprs.reads(id).record);
        columns.retain(|&id| exprs.reads(id).record);
        if choice.pick != Pick::Best || roots.iter().any(|&id| exprs.reads(id).senses) || columns.len() > MOST_COLUMNS {
            self.visit(list);
            scope.caches(self, roots, true);
            offers.iter().for_each(|offer| self.offer(scope, offer));
            return self.lines("});");
        }

        self.score_in_columns(scope, list, offers, columns);
    }

    fn score_in_columns(&mut self, scope: &mut Scope<'_>, list: ListId, offers: &[&Offer], mut columns: Vec<ExprId>) {
        let exprs = &self.program.exprs;
        let id = columns.iter().position(|&id| matches!(exprs.op(id), Op::Leaf(_, Leaf::RecordId(_))));
        let id = id.map(|place| columns.remove(place));
        self.lines("{\nlet mut count = 0;\nlet mut ids: [Option<rt::Entity>; lanes::BATCH] = [None; lanes::BATCH];");
        self.declare_columns(&columns);
        let typed = |id: &ExprId| format!(", c{}: &{}", id.0, self.column_type(*id));
        let params: String = columns.iter().map(typed).collect();
        put!(self, "let mut score_columns = |count: usize, ids: &[Option<rt::Entity>; lanes::BATCH]{params}| {{");
        scope.block(|scope| {
            id.into_iter().for_each(|id| scope.name(id, "ids[lane]".to_owned()));
            columns.iter().for_each(|&id| scope.name(id, self.column(id)));
            for offers in offers.chunk_by(|a, b| a.evaluator == b.evaluator) {
                self.best_record(scope, offers);
            }
        });
        self.lines("};");
        let args: String = columns.iter().map(|id| format!(", &c{}", id.0)).collect();
        self.visit(list);
        put!(
            self,
            "if count >= lanes::BATCH {{
                lanes::seldom(|| score_columns(lanes::BATCH, &ids{args}));
                count = 0;
            }}
            let lane = count;
            ids[lane] = Some(record.id);"
        );
        scope.block(|scope| self.fill_columns(scope, &columns));
        put!(self, "count = lane + 1;\n}});\nif count > 0 {{\nscore_columns(count, &ids{args});\n}}\n}}");
    }

    /// `offers` are those of one evaluator. They share one search, so that a tie goes to the first record.
    fn best_record(&mut self, scope: &mut Scope<'_>, offers: &[&Offer]) {
        let evaluator = &self.program.evaluators[offers[0].evaluator];
        put!(self, "// {} ({})", evaluator.name, place(&evaluator.line));
        put!(self, "let (lane, score) = lanes::best(count, {INLINE} move |lane| {{");
        scope.block(|scope| {
            let scores: Vec<String> = offers.iter().map(|offer| scope.value(self, offer.score)).collect();
            let score = scores.into_iter().reduce(|held, fresh| format!("math::select({held} > 0.0, {held}, {fresh})"));
            put!(self, "{}\n}});", score.unwrap_or_default());
        });
        scope.block(|scope| {
            let [held, fresh] = offers else { return self.make_offer(scope, offers[0], "score", Some("ids[lane]")) };
            let held_score = scope.value(self, held.score);
            for (opening, offer) in [(format!("if {held_score} > 0.0 {{"), held), ("} else {".to_owned(), fresh)] {
                self.lines(&opening);
                scope.block(|scope| self.make_offer(scope, offer, "score", Some("ids[lane]")));
            }
            self.lines("}");
        });
    }
}
