//! Resolves the declared values, each after those that it reads, without recursion.
//!
//! Which names an expression reads depends on types, since a name may be a variant. So a value is simply tried: if it
//! asks for others that are not ready, what it reported is taken back, they are resolved, and it is tried again.

use std::collections::HashSet;

use usgraph_dsl::syntax::Expr;

use super::checker::{Checker, Declared, Progress, ValueKind};
use super::report::cycle;
use super::value::{Record, Scope, Value, Want};
use crate::diagnostic::Code;
use crate::expr::{Kind, Leaf};
use crate::ids::ListId;
use crate::interface::Type;
use crate::source::Span;

struct Attempt {
    value: usize,
    /// What it still waits for, last first.
    awaited: Vec<(usize, Span)>,
    /// Where it reads the value above it on the stack.
    reading: Option<Span>,
}

impl Checker<'_> {
    pub fn resolve_values(&mut self) {
        let mut depths = vec![0; self.values.len()];
        for value in 0..self.values.len() {
            if matches!(self.values[value].progress, Progress::Waiting) {
                self.resolve_from(value, &mut depths);
            }
        }
        self.scope = Scope::default();
    }

    /// `depths` holds the position on the stack of each value that is started.
    fn resolve_from(&mut self, first: usize, depths: &mut [usize]) {
        let mut stack = vec![Attempt { value: first, awaited: Vec::new(), reading: None }];
        let mut in_cycle = HashSet::new();
        self.values[first].progress = Progress::Started;
        while let Some(top) = stack.last_mut() {
            let Some((next, span)) = top.awaited.pop() else {
                top.awaited = self.attempt(top.value);
                if top.awaited.is_empty() {
                    stack.pop();
                }
                continue;
            };
            top.reading = Some(span);
            match self.values[next].progress {
                Progress::Done { .. } => {}
                Progress::Waiting => {
                    (self.values[next].progress, depths[next]) = (Progress::Started, stack.len());
                    stack.push(Attempt { value: next, awaited: Vec::new(), reading: None });
                }
                Progress::Started => {
                    if in_cycle.insert(next) && !self.report.is_full() {
                        self.value_cycle(&stack[depths[next]..]);
                    }
                    // Every value of the cycle reads this one in the end, and so fails without a word.
                    self.values[next].progress = Progress::Done { value: None, record: None };
                }
            }
        }
    }

    fn value_cycle(&mut self, path: &[Attempt]) {
        let link = |at: usize| {
            (
                self.values[path[at].value].name.text.as_str(),
                path[at].reading.expect("each value of a cycle reads the next"),
            )
        };
        let error = cycle(Code::ValueCycle, "these values form a cycle", "reads", path.len(), link);
        self.add(error.hint("a value cannot depend on itself; to remember an earlier one, `set` a key"));
    }

    /// Resolves a value, or gives those that must be resolved first.
    fn attempt(&mut self, position: usize) -> Vec<(usize, Span)> {
        let declared = self.values[position];
        let marks = [self.report.errors.len(), self.report.warnings.len(), self.index.references.len()];
        (self.file, self.scope) = (declared.file, Scope::default());
        let value = match declared.replaces {
            Some(original) => self.resolve_override(declared, original),
            None => self.resolve(declared, Want::Any),
        };
        let mut awaited = std::mem::take(&mut self.awaited);
        if awaited.is_empty() || self.overgrown {
            let record = if let Record::Of(list, _) = self.scope.record { Some(list) } else { None };
            self.values[position].progress = Progress::Done { value, record };
            return Vec::new();
        }
        self.report.errors.truncate(marks[0]);
        self.report.warnings.truncate(marks[1]);
        self.index.references.truncate(marks[2]);
        awaited.reverse();
        awaited
    }

    /// It must have the type of the value that it replaces, and be for the same list.
    fn resolve_override(&mut self, declared: Declared, original: usize) -> Option<Value> {
        let (name, Declared { kind, file, name: first, .. }) = (declared.name, self.values[original]);
        let ty = self.resolved(original, name.span)?.0?.ty;
        let first_place = self.defined_at(declared.definition);
        let list_of = |kind| match kind {
            ValueKind::Factor { of, .. } | ValueKind::GameFactor { of, .. } => of.map(|list| list.text.clone()),
            _ => None,
        };
        if let (ValueKind::Let { params, .. }, ValueKind::Let { params: known, .. }) = (declared.kind, kind) {
            self.same_signature(name, params, (file, first, known)).then_some(())?;
        } else if list_of(declared.kind) != list_of(kind) {
            let message = format!("this `{}` is not for the same list as the one that it replaces", name.text);
            let error = self.at(Code::Type, name.span, message, "its `of` differs").label(first_place, "declared here");
            return self.fail(error.hint("give both the same `(of: LIST)`, or neither"));
        }
        let value = self.resolve(declared, Want::Type(ty))?;
        if value.ty == ty || (value.ty, ty) == (Type::Int, Type::Float) {
            if !matches!(kind, ValueKind::Let { params: [_, ..], .. }) {
                self.index.definitions[declared.definition].type_text = self.type_name(ty);
            }
            return self.convert(value, ty, name.span);
        }
        let error = self.mismatch(&self.a_type(ty), value.ty, name.span).label(first_place, "declared here");
        self.fail(error.hint("an `override` keeps the type"))
    }

    fn resolve(&mut self, declared: Declared, want: Want) -> Option<Value> {
        match declared.kind {
            ValueKind::Let { params: [_, ..], value } => self.function(declared, value, want),
            ValueKind::Let { value, .. } => {
                self.scope.record = Record::Any;
                let value = self.expr(value, want)?;
                self.index.definitions[declared.definition].type_text = self.type_name(value.ty);
                Some(value)
            }
            ValueKind::Factor { of, value } => {
                self.scope.record = match of.map(|of| (self.list_named(of), self.place(of.span))) {
                    Some((Some(list), span)) => Record::Of(list, span),
                    _ => Record::Any,
                };
                self.index.definitions[declared.definition].type_text = "float".into();
                self.factor(value)
            }
            ValueKind::Curve(expr) => {
                self.scope.record = Record::Any;
                self.curve(expr, Some(declared.definition)).map(Value::float)
            }
            ValueKind::GameFactor { id, of } => {
                self.index.definitions[declared.definition].type_text = "float".into();
                let mut leaf = Leaf::Factor(id);
                if let Some(of) = of {
                    let list = self.list_named(of)?;
                    if self.interface.event(list).is_some() {
                        let error =
                            self.at(Code::Type, of.span, "the game cannot compute a factor for an event", "an event");
                        return self.fail(error.hint("make it a field of the event, and give it when sending"));
                    }
                    self.interface.factors[id].of = Some(list);
                    (self.scope.record, leaf) = (Record::Of(list, self.place(of.span)), Leaf::RecordFactor(id));
                }
                let given = self.exprs.leaf(Kind::Float, leaf);
                Some(Value::float(self.exprs.unit(given)))
            }
            ValueKind::Key(id, field) => {
                self.settings(field, self.interface.keys[id].ty).apply(&mut self.interface.keys[id]);
                None
            }
            ValueKind::List(id) => {
                self.settle_fields(id);
                None
            }
            ValueKind::Event(id, options) => {
                self.settle_fields(id);
                self.settle_event(id, options);
                None
            }
            ValueKind::Broken => None,
        }
    }

    fn settle_fields(&mut self, list: ListId) {
        for position in 0..self.fields[list].len() {
            let member = self.fields[list][position];
            if let Some(ty) = member.ty {
                self.settings(member.field, ty).apply(&mut self.interface.list_mut(list).fields[position]);
            }
        }
    }

    /// A factor's expression or a pair's input, clamped to [0, 1].
    pub fn factor(&mut self, expr: &Expr) -> Option<Value> {
        self.scope.factor = true;
        let value = self.expr(expr, Want::Type(Type::Float));
        self.scope.factor = false;
        let value = value?;
        let level = self.level(value, expr)?;
        if let Some([lo, hi]) = self.stated_range(value, expr.span).flatten().filter(|[lo, hi]| *lo < 0.0 || *hi > 1.0)
        {
            let text = self.text(expr.span);
            let message = format!("`{text}` runs from {lo} to {hi}, but is clamped to [0, 1] here");
            let warning = self
                .at(Code::Clamped, expr.span, message, "most of its range may be lost")
                .hint(format!("write `normalize({text})` to spread its range over [0, 1]"))
                .suggest(self.place(expr.span), format!("normalize({text})"));
            self.add(warning);
        }
        Some(Value::float(self.exprs.unit(level)))
    }

    /// The result of resolving a declared value; none while it has to be waited for.
    pub fn resolved(
        &mut self,
        position: usize,
        span: usgraph_dsl::syntax::Span,
    ) -> Option<(Option<Value>, Option<ListId>)> {
        match self.values[position].progress {
            Progress::Done { value, record } => Some((value, record)),
            _ => {
                self.awaited.push((position, self.place(span)));
                None
            }
        }
    }
}
