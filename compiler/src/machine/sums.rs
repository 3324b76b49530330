//! Values that go through a list: its count, a sum over it, and a peek at a choice's scores.

use std::collections::{BTreeMap, BTreeSet};

use super::body::Body;
use super::compose::{float, int, runtime};
use super::form::{Ty, Value};
use super::values::binary;
use crate::expr::Binary;
use crate::ids::{ExprId, ListId};
use crate::program::{Bid, Peek};

impl Body<'_> {
    fn visit_untaken(&mut self, list: ListId, write: impl FnOnce(&mut Self)) {
        self.visit(list, |body| body.when(body.builder.is_taken(list).negated(), write));
    }

    pub fn count_records(&mut self, list: ListId) -> Value {
        let count = self.variable("records", Ty::INT, int(0));
        self.visit_untaken(list, |body| body.store(count.clone(), runtime("math::one_more", [count.clone()])));
        count
    }

    pub fn sum(&mut self, fold: Binary, list: ListId, term: ExprId) -> Value {
        let sum = self.variable("so_far", Ty::Scalar(fold.kind()), Value::Literal(fold.kind(), fold.start()));
        self.visit_untaken(list, |body| {
            let term = body.bind(term);
            body.store(sum.clone(), Value::Apply(binary(fold, true), vec![sum.clone(), term]));
        });
        sum
    }

    /// The best score of the highest rank that has any.
    pub fn best(&mut self, peek: &Peek) -> Value {
        let best = self.variable("best", Ty::FLOAT, float(0.0));
        let best_rank = self.variable("best_rank", Ty::INT, int(0));
        let ranks: BTreeSet<i32> = peek.bids.iter().map(|bid| bid.rank).collect();
        let weigh = |body: &mut Self, bid: &Bid| {
            body.labelled("bid", false, |body, label| {
                for &guard in &bid.guards {
                    let holds = body.value(guard);
                    body.leave_unless(holds, label);
                }
                let (score, rank) = (body.bind(bid.score), int(ranks.range(..bid.rank).count() as i32));
                let higher = best_rank.clone().is(rank.clone()).and(best.clone().below(score.clone()));
                let outranks = best_rank.clone().below(rank.clone()).and(float(0.0).below(score.clone()));
                body.when(higher.or(outranks), |body| {
                    body.store(best.clone(), score);
                    body.store(best_rank.clone(), rank);
                });
            });
        };
        let mut by_list: BTreeMap<Option<ListId>, Vec<&Bid>> = BTreeMap::new();
        peek.bids.iter().for_each(|bid| by_list.entry(bid.each).or_default().push(bid));
        for (list, bids) in by_list {
            let all = |body: &mut Self| bids.iter().for_each(|bid| weigh(body, bid));
            match list {
                Some(list) => self.visit(list, all),
                None => all(self),
            }
        }
        best
    }
}
