//! Assignments and durations: the two places where `random` may stand.

use std::collections::HashMap;

use usgraph_dsl::syntax::{Arg, Args, Call, Expr, ExprKind, Name};
use usgraph_runtime::time::duration_micros;

use super::checker::{Checker, ValueKind};
use super::limits::MAX_DAYS;
use super::value::{Origin, Value, Want};
use crate::diagnostic::Code;
use crate::graph::{Assignments, Duration};
use crate::ids::{ExprId, KeyId};
use crate::interface::{Cell, Type};
use crate::source::Span;

/// The keys that one `set` or `into` has written so far.
pub type Written<'n> = HashMap<&'n str, Span>;

impl Checker<'_> {
    /// Runs `check` with `random` allowed in `exprs`, and gives how many draws they make.
    fn drawing<'e, T>(
        &mut self,
        exprs: impl Iterator<Item = &'e Expr>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, u32) {
        let mut starts = Vec::new();
        exprs.for_each(|expr| find_draws(expr, &mut starts));
        let draws = starts.len() as u32;
        self.scope.draws = Some(starts);
        let result = check(self);
        self.scope.draws = None;
        (result, draws)
    }

    pub fn assignments(&mut self, call: &Call) -> Assignments {
        let Some(Args { items, .. }) = &call.args else {
            let error = self.at(Code::Arguments, call.span, "`set` needs keys and their values", "nothing is set");
            self.add(error.hint("write them in parentheses, as in `set(alert: true)`"));
            return Assignments::default();
        };
        let (writes, draws) = self.drawing(items.iter().map(|arg| &arg.value), |checker| {
            let (mut writes, mut written) = (Vec::new(), Written::new());
            for arg in items {
                let key = checker.assigned_name(arg, &mut written).and_then(|name| checker.key_named(name));
                writes.extend(checker.assignment(key, &arg.value));
            }
            writes
        });
        Assignments { draws, writes }
    }

    pub fn assignment(&mut self, key: Option<KeyId>, value: &Expr) -> Vec<(Cell, ExprId)> {
        let want = key.map_or(Want::Unknown, |key| Want::Type(self.interface.keys[key].ty));
        key.zip(self.typed(value, want)).map(|(key, value)| cells(key, value)).unwrap_or_default()
    }

    /// The name on the left of `NAME: VALUE`, which may stand only once.
    pub fn assigned_name<'n>(&mut self, arg: &'n Arg, written: &mut Written<'n>) -> Option<&'n Name> {
        let Some(name) = &arg.name else {
            let error = self.at(Code::Arguments, arg.span, "this value has no key to go to", "it needs a name");
            return self.fail(error.hint("write `KEY: VALUE`"));
        };
        self.written_once(name, written);
        Some(name)
    }

    pub fn written_once<'n>(&mut self, name: &'n Name, written: &mut Written<'n>) {
        if let Some(first) = written.insert(&name.text, self.place(name.span)) {
            self.doubled("this writes", name, first, "remove one of them");
        }
    }

    pub fn key_named(&mut self, name: &Name) -> Option<KeyId> {
        let Some((_, declared)) = self.declared(name) else {
            if let Some((_, definition)) = self.parameter(name) {
                return self
                    .fail(self.wrong_kind(name, definition, "a key").hint("only the blackboard can be written"));
            }
            let error = self
                .at(Code::UnknownName, name.span, format!("there is no key `{}`", name.text), "unknown key")
                .hint("declare it in a `blackboard`");
            return self.fail_if(self.unknown(error, name, self.interface.keys.iter().map(|key| key.name.as_str())));
        };
        match declared.kind {
            ValueKind::Key(key, _) => Some(key),
            ValueKind::Broken => None,
            _ => self
                .fail(self.wrong_kind(name, declared.definition, "a key").hint("only the blackboard can be written")),
        }
    }

    /// `what` is `wait` or the name of an option.
    pub fn duration(&mut self, expr: &Expr, what: &str) -> Option<Duration> {
        let (value, draws) = self.drawing([expr].into_iter(), |checker| checker.typed(expr, Want::Type(Type::Float)));
        let value = value?;
        let Some(seconds) = self.exprs.constant(value.id()).filter(|_| draws == 0).map(|word| word.float()) else {
            return Some(Duration::Computed { seconds: value.id(), draws });
        };
        let micros = match value.origin {
            Origin::Duration(exact) => (exact * 1e6).round() as u64,
            _ => duration_micros(seconds),
        };
        if micros > MAX_DAYS * 86_400_000_000 {
            let message = format!("this duration is longer than the limit of {MAX_DAYS} days");
            self.past_limit(
                expr.span,
                message,
                "a plain number counts seconds; to wait for ever, run a task that never ends",
            );
        } else if seconds < 0.0 || seconds.is_nan() {
            let (code, message) = match what {
                "wait" => (Code::NoEffect, format!("a `wait` of {seconds} seconds ends at once")),
                _ => (Code::OutOfRange, format!("`{what}` cannot be {seconds} seconds")),
            };
            self.add(self.at(code, expr.span, message, "not a length of time").hint("write `0s` or more"));
        }
        Some(Duration::Fixed(micros))
    }
}

/// The writes that put a value into a key of its type.
pub fn cells(key: KeyId, value: Value) -> Vec<(Cell, ExprId)> {
    (0..).zip(value.ids()).map(|(part, id)| (Cell { key, part }, id)).collect()
}

/// Adds the start of every call of `random` in an expression, in source order.
fn find_draws(expr: &Expr, starts: &mut Vec<usize>) {
    if matches!(&expr.kind, ExprKind::Call { name, .. } if name.text == "random") {
        starts.push(expr.span.start);
    }
    let mut visit = |inner: &Expr| find_draws(inner, starts);
    match &expr.kind {
        ExprKind::Paren(inner) | ExprKind::Field { base: inner, .. } | ExprKind::Unary { value: inner, .. } => {
            visit(inner)
        }
        ExprKind::Call { args, .. } => args.items.iter().for_each(|arg| visit(&arg.value)),
        ExprKind::Binary { left, right, .. } => [left, right].into_iter().for_each(|side| visit(side)),
        ExprKind::If { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().for_each(|part| visit(part))
        }
        ExprKind::Match { value, arms } => {
            visit(value);
            arms.iter().for_each(|arm| visit(&arm.value));
        }
        _ => {}
    }
}
