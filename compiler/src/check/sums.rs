//! The functions that look beyond one value: sums over a list, and peeks at a choice.

use usgraph_dsl::syntax::{self, Expr, ExprKind};

use super::checker::Checker;
use super::limits::MAX_SCORING_DEPTH;
use super::value::{Record, Scope, Value, Want};
use crate::diagnostic::Code;
use crate::expr::{Binary, History, Kind, Leaf};
use crate::interface::Type;

impl Checker<'_> {
    /// `count` with a condition, `sum_of`, `min_of` or `max_of`.
    pub fn sum(&mut self, function: &str, written_list: &Expr, written: &Expr) -> Option<Value> {
        let list = self.list_argument(written_list);
        let record = list.map_or(Record::Unknown, |list| Record::Of(list, self.place(written_list.span)));
        let inner = Scope { record, summing: true, curve: false, draws: None, ..self.scope.clone() };
        let outer = std::mem::replace(&mut self.scope, inner);
        let term = self.term(function, written);
        self.scope = outer;
        let (list, term) = (list?, term?);
        let fold = match (function, term.ty) {
            ("min_of", _) => Binary::Min,
            ("max_of", _) => Binary::Max,
            (_, Type::Int) => Binary::IntAdd,
            _ => Binary::Add,
        };
        let sum = self.exprs.leaf(fold.kind(), Leaf::Sum { fold, list, value: term.id() });
        self.not_too_deep(Value::scalar(term.ty, sum), written.span)
    }

    /// What one record adds to a sum: an int or a float.
    fn term(&mut self, function: &str, written: &Expr) -> Option<Value> {
        if function == "count" {
            let (holds, [one, zero]) = (self.scalar(written, Type::Bool)?, [1, 0].map(|it| self.exprs.int(it)));
            return Some(Value::scalar(Type::Int, self.exprs.select(holds, one, zero)));
        }
        let value = self.expr(written, Want::Any)?;
        self.convert(
            value,
            if (function, value.ty) == ("sum_of", Type::Int) { Type::Int } else { Type::Float },
            written.span,
        )
    }

    pub fn not_too_deep(&mut self, value: Value, span: syntax::Span) -> Option<Value> {
        if value.ids().all(|id| self.exprs.reads(id).nesting <= MAX_SCORING_DEPTH) {
            return Some(value);
        }
        let message = format!("sums lie inside one another deeper than the limit of {MAX_SCORING_DEPTH}");
        self.past_limit(span, message, "`set` a key to an inner sum first");
        None
    }

    /// `eligible` or `best`.
    pub fn peek(&mut self, function: &str, written: &Expr) -> Option<Value> {
        let hint = format!("write `{function}(CHOICE)`");
        let ExprKind::Name(name) = &written.kind else {
            return self
                .fail(self.at(Code::Type, written.span, "expected the name of a choice", "not a name").hint(hint));
        };
        let choice = self.choice_named(name, &hint)?;
        let (best, zero) = (self.exprs.leaf(Kind::Float, Leaf::Peek(choice)), self.exprs.float(0.0));
        Some(if function == "best" {
            Value::float(best)
        } else {
            Value::bool(self.exprs.binary(Binary::Less, zero, best))
        })
    }

    pub fn since(&mut self, written: &Expr) -> Option<Value> {
        let hint = "write `since(CHOICE.EVALUATOR)`; in an evaluator, `since` alone is its own";
        if let ExprKind::Field { base, field } = &written.kind
            && let ExprKind::Name(name) = &base.kind
        {
            let choice = self.choice_named(name, hint)?;
            let evaluator = self.evaluator_of(choice, name, field, hint)?;
            let since = Leaf::History { evaluator, value: History::Since, of_record: false };
            return Some(Value::float(self.exprs.leaf(Kind::Float, since)));
        }
        self.fail(self.at(Code::Type, written.span, "expected an evaluator, after its choice", "not one").hint(hint))
    }
}
