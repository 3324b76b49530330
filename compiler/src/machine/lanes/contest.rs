//! The three ways of picking as expressions, for offers that read only keys and slots.

use foldhash::HashMap;

use super::survey::{Part, Survey};
use crate::expr::{Binary, Exprs, Kind, Leaf, Op, Reading, Unary};
use crate::ids::ExprId;
use crate::program::{Choice, Offer, Pick, Program};

/// The label of an expression that gives a branch.
pub(super) const LEADER: &str = "leader";

/// The fields of a pick.
#[derive(Clone, Copy)]
pub(in crate::machine) struct Lead {
    pub branch: ExprId,
    pub score: ExprId,
    pub rank: ExprId,
    pub raw: ExprId,
    /// The number that a weighted pick expected to draw, or -1 if it draws none.
    pub drawn: Option<ExprId>,
}

pub(super) struct Contest<'a> {
    pub program: &'a Program,
    pub choice: &'a Choice,
    pub exprs: &'a mut Exprs,
    pub labels: &'a mut HashMap<ExprId, &'static str>,
    /// In order, the steps at which the work can be cut into stages.
    pub parts: Vec<Part>,
}

impl Lead {
    /// With nothing eligible.
    pub fn none(exprs: &mut Exprs, branch: u32) -> Self {
        let zero = exprs.float(0.0);
        Self { branch: exprs.int(branch as i32), score: zero, rank: exprs.int(-1), raw: zero, drawn: None }
    }
}

impl Contest<'_> {
    fn select(&mut self, label: &'static str, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let id = self.exprs.select(condition, then, otherwise);
        if matches!(self.exprs.op(id), Op::Select(..)) {
            self.labels.entry(id).or_insert(label);
        }
        id
    }

    fn below(&mut self, label: &'static str, a: ExprId, b: ExprId) -> ExprId {
        let id = self.exprs.binary(Binary::Less, a, b);
        self.labels.entry(id).or_insert(label);
        id
    }

    /// Hands the lead to an offer where it `wins`.
    fn take(&mut self, lead: &mut Lead, wins: ExprId, offer: &Offer) {
        let branch = self.exprs.int(self.program.evaluators[offer.evaluator].branch.frame.code() as i32);
        lead.branch = self.select(LEADER, wins, branch, lead.branch);
        lead.raw = self.select("leading_raw", wins, offer.raw, lead.raw);
    }

    /// For `best` and `first`, among the offers that `counts`.
    pub fn leader(&mut self, survey: &Survey, counts: impl Fn(&Offer) -> bool) -> Lead {
        let mut lead = survey.lead;
        for rivals in self.program.contests(self.choice) {
            let mut best = self.exprs.float(0.0);
            for offer in rivals.into_iter().filter(|offer| counts(offer)) {
                let wins = self.below("wins", best, offer.score);
                if self.choice.pick == Pick::Best {
                    best = self.select("best", wins, offer.score, best);
                    lead.score = self.select("leading_score", wins, offer.score, lead.score);
                }
                let rank = self.exprs.int(survey.rank_of(offer.rank));
                lead.rank = self.select("leading_rank", wins, rank, lead.rank);
                self.take(&mut lead, wins, offer);
                let roots = vec![offer.score, lead.branch, best, lead.score, lead.rank, lead.raw];
                self.parts.push(Part { evaluator: Some(offer.evaluator), roots });
            }
        }
        lead
    }

    /// For `weighted`, among all the offers. `Leaf::Draw(0)` is the number that the brain would draw next.
    pub fn lottery(&mut self, survey: &Survey) -> Lead {
        let (program, choice, zero) = (self.program, self.choice, self.exprs.float(0.0));
        let (mut best, mut top_rank) = (zero, survey.lead.rank);
        for rivals in program.contests(choice) {
            let mut of_rank = zero;
            for offer in &rivals {
                let wins = self.below("wins", of_rank, offer.score);
                of_rank = self.select("best", wins, offer.score, of_rank);
                let roots = [offer.score, of_rank].into_iter().chain(survey.keeps_raw.then_some(offer.raw)).collect();
                self.parts.push(Part { evaluator: Some(offer.evaluator), roots });
            }
            let any = self.below("eligible", zero, of_rank);
            let rank = self.exprs.int(survey.rank_of(rivals[0].rank));
            best = if best == zero { of_rank } else { self.select("best", any, of_rank, best) };
            top_rank = self.select("leading_rank", any, rank, top_rank);
        }
        let least = self.exprs.binary(Binary::Multiply, choice.top, best);
        self.labels.insert(least, "least");

        let (mut total, mut candidates) = (zero, Vec::new());
        for offer in &choice.offers {
            let kept = self.is_kept(survey, offer, least, top_rank);
            candidates.push((offer, kept, total));
            let weight = self.select("weight", kept, offer.score, zero);
            total = if total == zero { weight } else { self.exprs.binary(Binary::Add, total, weight) };
            self.labels.entry(total).or_insert("sum");
        }
        let drawn = self.exprs.leaf(Kind::Float, Leaf::Draw(0));
        let mark = self.exprs.binary(Binary::Multiply, drawn, total);
        self.labels.extend([(drawn, "next_draw"), (mark, "mark")]);

        // The first sum to pass the mark is that of the last candidate before which none has.
        let mut lead = survey.lead;
        for &(offer, kept, before) in &candidates {
            let passed = self.below("passed", mark, before);
            let open = self.exprs.unary(Unary::Not, passed);
            let wins = self.exprs.binary(Binary::And, kept, open);
            self.take(&mut lead, wins, offer);
        }
        let mut draws = self.below("eligible", zero, best);
        for &(offer, kept, _) in &candidates {
            let code = program.evaluators[offer.evaluator].branch.frame.code();
            let running =
                self.exprs.leaf(Kind::Bool, Leaf::Slot(program.levels[choice.level].frame, Reading::Is(code)));
            let stays = self.exprs.binary(Binary::And, kept, running);
            self.labels.entry(stays).or_insert("stays");
            self.take(&mut lead, stays, offer);
            let moves = self.exprs.unary(Unary::Not, stays);
            draws = self.exprs.binary(Binary::And, draws, moves);
        }
        let none = self.exprs.float(-1.0);
        let drawn = self.select("drawn", draws, drawn, none);
        self.parts.push(Part { evaluator: None, roots: vec![lead.branch, lead.raw, drawn] });
        Lead { drawn: Some(drawn), ..lead }
    }

    /// Whether an offer is eligible, of the highest rank, and not dropped by `top`.
    fn is_kept(&mut self, survey: &Survey, offer: &Offer, least: ExprId, top_rank: ExprId) -> ExprId {
        let zero = self.exprs.float(0.0);
        let dropped = self.below("dropped", offer.score, least);
        let mut tests = vec![self.below("eligible", zero, offer.score), self.exprs.unary(Unary::Not, dropped)];
        if survey.ranks.len() > 1 {
            let rank = self.exprs.int(survey.rank_of(offer.rank));
            tests.push(self.exprs.binary(Binary::Same, top_rank, rank));
        }
        let kept = self.exprs.all(tests);
        self.labels.entry(kept).or_insert("kept");
        kept
    }
}
