//! Scores a list's records in lanes, where no offer over it calls the game: they gather in columns as they are visited.

use usgraph_runtime::lanes::BATCH;

use super::MOST_COLUMNS;
use super::survey::inputs;
use crate::expr::{Kind, Leaf, Op};
use crate::ids::{ExprId, ListId};
use crate::machine::Builder;
use crate::machine::body::Body;
use crate::machine::compose::{array, call, float, local, number};
use crate::machine::form::{Access, Function, Inline, Lanes, Operation, Shape, Sliced, Statement, Ty, Value};
use crate::machine::names::words;
use crate::machine::offers::Rivals;
use crate::program::{Offer, Pick};

/// What the offers read from each record.
struct Columns {
    words: Vec<ExprId>,
    /// These follow the record's id.
    entities: Vec<ExprId>,
    id: Option<ExprId>,
}

impl Columns {
    fn ty(&self, name: &'static str) -> Ty {
        Ty::Runtime(name, vec![Ty::ENTITY], vec![self.words.len(), 1 + self.entities.len()])
    }
}

impl Builder<'_> {
    /// Visits the list and makes the offers, unless lanes do not suit them. `roots` is all that they read.
    pub(in crate::machine) fn score_records(
        &self,
        body: &mut Body,
        list: ListId,
        offers: &[&Offer],
        roots: &[ExprId],
        rivals: Rivals,
    ) -> bool {
        let (exprs, choice) = (&self.exprs, self.program.evaluators[offers[0].evaluator].choice);
        let (Rivals::Leader(pick), Pick::Best) = (rivals, self.program.choices[choice].pick) else { return false };
        let read = inputs(exprs, roots, |id| !exprs.reads(id).record);
        let is_event = self.program.inbox(list).is_some();
        let asks = roots.iter().any(|&id| exprs.reads(id).senses);
        if !self.lanes.vectors || is_event || asks || read.len() > MOST_COLUMNS {
            return false;
        }
        let (mut read, fixed): (Vec<ExprId>, Vec<ExprId>) = read.into_iter().partition(|&id| exprs.reads(id).record);
        let id = read.extract_if(.., |id| matches!(exprs.op(*id), Op::Leaf(_, Leaf::RecordId(_)))).next();
        let (entities, scalars) = read.into_iter().partition(|&id| exprs.kind(id) == Kind::Entity);
        let columns = Columns { words: scalars, entities, id };

        let name = words(&format!("weigh_{}", choice.0), [&*self.program.interface.lists[list].name])
            + &format!("_{}", list.0);
        let doc = format!(
            "Scores a batch of `{}` for {}.",
            self.program.interface.lists[list].name,
            self.describe_choice(choice)
        );
        let function = Function::new(&name, &doc).borrow("pick", self.pick_type(choice), Access::Changes);
        let function = function.borrow("batch", columns.ty("lanes::Batch"), Access::Reads).param("records", Ty::Index);
        let inner = &mut Body::new(self);
        inner.straight = true;
        let function = self.given(inner, function, &fixed);
        let leader = local("pick").apply(Operation::Lent);
        for offers in offers.chunk_by(|a, b| (a.evaluator, a.rank) == (b.evaluator, b.rank)) {
            self.best_record(inner, &columns, offers, &leader);
        }
        inner.finish(function.inline(Inline::Never));

        let fixed: Vec<Value> = fixed.into_iter().map(|id| body.bind(id)).collect();
        // The visitor gets a pick of its own, so that the caller's can stay in registers.
        let so_far = body.variable("so_far", self.pick_type(choice), pick.clone());
        let weigh = |body: &mut Body, batch: Value, size: Value| {
            body.run(call(&name, [&[so_far.clone().lend(Access::Changes), batch, size], &fixed[..]].concat()));
        };
        let put = |body: &mut Body, into: &Value, lane: &Value| {
            let scalars = array(Ty::WORD, self.words(body, &columns.words));
            let entities: Vec<Value> = columns.entities.iter().map(|&id| body.value(id)).collect();
            let entities = array(Ty::ENTITY, [Value::RecordId(list)].into_iter().chain(entities));
            body.run(into.clone().method("put", [lane.clone(), scalars, entities]));
        };
        let each = body.block(|body| put(body.at_record(), &local("batch"), &local("lane")));
        let batch = body.block(|body| {
            weigh(body, local("batch"), local("size"));
            body.store(pick.clone(), so_far.clone());
        });
        let otherwise = body.block(|body| {
            let (room, count) =
                (body.blank("room", columns.ty("lanes::Records")), body.variable("records", Ty::Index, number(0)));
            let weigh = |body: &mut Body| weigh(body, room.clone().method("batch", []), count.clone());
            body.visit(list, |body| {
                body.when(count.clone().is(number(BATCH)), |body| {
                    body.unlikely();
                    weigh(body);
                    body.store(count.clone(), number(0));
                });
                put(body, &room, &count);
                body.store(count.clone(), count.clone().plus(number(1)));
            });
            body.when(count.clone().differs_from(number(0)), |body| {
                weigh(body);
                body.store(pick.clone(), so_far.clone());
            });
        });
        let room = columns.ty("lanes::Records");
        body.push(Statement::Sliced(Box::new(Sliced { list, room, each, batch, otherwise })));
        true
    }

    /// `offers` are those of one evaluator and rank. They share one search, so that a tie goes to the first record.
    fn best_record(&self, body: &mut Body, columns: &Columns, offers: &[&Offer], pick: &Value) {
        let column = |field: &str, index: usize| local("batch").member(field).at(number(index));
        // The value of whichever offer is eligible.
        let either = |body: &mut Body, of: fn(&Offer) -> ExprId| match offers {
            [held, fresh] => {
                let holds = float(0.0).below(body.bind(held.score));
                holds.select(Kind::Float, body.value(of(held)), body.value(of(fresh)))
            }
            _ => body.value(of(offers[0])),
        };
        body.comment(self.describe_evaluator(offers[0].evaluator));
        let (name, mut results) = (body.locals.fresh("top"), Vec::new());
        let top = local(&name);
        let block = body.block(|body| {
            self.name_words(body, &columns.words, |index| column("words", index).apply(Operation::Lane));
            results.push(either(body, |offer| offer.score));
        });
        body.push(Statement::Lanes(Box::new(Lanes {
            name,
            shape: Shape::Best(local("records")),
            body: block,
            results,
        })));

        let at_best = |field: &str, index: usize| column(field, index).at(top.clone().member("lane"));
        let offer = body.block(|body| {
            self.name_words(body, &columns.words, |index| at_best("words", index));
            let entities = columns.entities.iter().enumerate().map(|(index, &id)| (1 + index, id));
            entities
                .chain(columns.id.map(|id| (0, id)))
                .for_each(|(index, id)| body.name(id, at_best("entities", index)));
            let (score, record) = (top.clone().member("score"), Some(at_best("entities", 0)));
            self.make_offer(body, offers[0], score, record, Rivals::Leader(pick), |body| either(body, |it| it.raw));
        });
        body.statements.extend(offer);
    }
}
