//! Target lists, the fields of their records, and where a record may be read.

use usgraph_dsl::syntax::{self, Expr, ExprKind, Name};

use super::checker::{Checker, ValueKind};
use super::report::listed;
use super::value::{Origin, Record, Value, Want};
use crate::diagnostic::Code;
use crate::expr::Leaf;
use crate::ids::ListId;
use crate::interface::Type;

impl Checker<'_> {
    pub fn list_named(&mut self, name: &Name) -> Option<ListId> {
        let Some((_, declared)) = self.declared(name) else {
            let error = self
                .at(Code::UnknownName, name.span, format!("there is no target list `{}`", name.text), "unknown list")
                .hint(format!("declare it, as in `targets {} {{ distance: float }}`", name.text));
            return self.fail_if(self.unknown(
                error,
                name,
                self.interface.list_ids().map(|list| self.interface.list(list).name.as_str()),
            ));
        };
        match declared.kind {
            ValueKind::List(list) | ValueKind::Event(list, _) => Some(list),
            ValueKind::Broken => None,
            _ => {
                self.fail(self.wrong_kind(name, declared.definition, "a target list").hint("`targets` declares a list"))
            }
        }
    }

    /// The list that an argument names.
    pub fn list_argument(&mut self, expr: &Expr) -> Option<ListId> {
        if let ExprKind::Name(name) = &expr.kind {
            return self.list_named(name);
        }
        let error = self.at(Code::Type, expr.span, "expected the name of a target list", "not a name");
        self.fail(error.hint("`targets` declares a list"))
    }

    pub fn read_record(&mut self, list: ListId, span: syntax::Span) -> Option<()> {
        match self.scope.record {
            Record::Of(current, _) if current == list => return Some(()),
            Record::Unknown => return None,
            Record::Any => {
                self.scope.record = Record::Of(list, self.place(span));
                return Some(());
            }
            _ => {}
        }
        let name = &self.interface.list(list).name;
        let message = format!("`{}` needs a record of `{name}`, and there is none here", self.text(span));
        let error = self.at(Code::OutsideEach, span, message, format!("reads a record of `{name}`"));
        let error = match self.scope.record {
            Record::Of(other, place) if self.scope.summing => error
                .label(
                    place,
                    format!("the only record inside this sum is one of `{}`", self.interface.list(other).name),
                )
                .hint("a sum is computed once a scoring, so it cannot read the record that is being scored"),
            Record::Of(other, place) => error
                .label(place, format!("the record here is one of `{}`", self.interface.list(other).name))
                .hint("an evaluator scores the records of one list; score the other list in another evaluator"),
            Record::Picked => {
                error.hint("a record is known only while it is scored: copy the field to a key with `into`")
            }
            _ => error.hint(format!(
                "a record is known in the weight, conditions and pairs of an evaluator with `each: {name}`"
            )),
        };
        self.fail(error)
    }

    pub fn field(&mut self, base: &Expr, field: &Name, span: syntax::Span) -> Option<Value> {
        if let ExprKind::Name(name) = &base.kind
            && !(self.scope.curve && name.text == "x")
            && self.parameter(name).is_none()
            && let Some(&position) = self.value_names.get(name.text.as_str())
            && let ValueKind::List(list) | ValueKind::Event(list, _) = self.values[position].kind
        {
            self.refer(name, self.values[position].definition);
            let value = self.record_field(list, field)?;
            self.read_record(list, span)?;
            let field = self.fields[list].iter().position(|member| member.field.name.text == field.text);
            let field = field.or(self.interface.event(list).map(|event| event.list.fields.len()));
            let origin = field.map_or(Origin::Computed, |field| Origin::Variable { declared: position, field });
            return Some(Value { origin, ..value });
        }
        let value = self.expr(base, Want::Any)?;
        let part = value.ty.axes().iter().position(|part| *part == field.text);
        part.map(|part| Value::float(value.parts[part])).or_else(|| {
            let message = format!("{} has no part `{}`", self.a_type(value.ty), field.text);
            let error = self.at(Code::Type, field.span, message, "unknown part");
            self.fail(error.hint(match value.ty.axes() {
                [] => "only a vec3, a rotator and a list's record have parts".into(),
                axes => format!("it has {}", listed(axes.iter().copied(), "and")),
            }))
        })
    }

    /// The field that every record of a list has.
    pub fn own_field(&self, list: ListId) -> &'static str {
        if self.interface.event(list).is_some() { "age" } else { "id" }
    }

    pub fn record_field(&mut self, list: ListId, name: &Name) -> Option<Value> {
        if name.text == self.own_field(list) {
            let (ty, leaf) =
                if name.text == "id" { (Type::Entity, Leaf::RecordId(list)) } else { (Type::Float, Leaf::Age(list)) };
            return Some(Value::scalar(ty, self.exprs.leaf(ty.kind(), leaf)));
        }
        let field = self.field_position(list, name)?;
        let ty = self.fields[list][field].ty?;
        let leaf = |part: usize| Leaf::Field { list, field: field as u32, part: part as u8 };
        Some(Value::from_parts(ty, |part| self.exprs.leaf(ty.kind(), leaf(part))))
    }

    pub fn field_position(&mut self, list: ListId, name: &Name) -> Option<usize> {
        if let Some(position) = self.fields[list].iter().position(|member| member.field.name.text == name.text) {
            self.refer(name, self.fields[list][position].definition);
            return Some(position);
        }
        let names = || {
            std::iter::once(self.own_field(list))
                .chain(self.fields[list].iter().map(|member| member.field.name.text.as_str()))
        };
        let message = format!("`{}` has no field `{}`", self.interface.list(list).name, name.text);
        let hint = match self.value_names.get(name.text.as_str()).map(|&position| self.values[position].kind) {
            Some(ValueKind::GameFactor { of: Some(_), .. }) => "a factor is read by its name alone".into(),
            _ => format!("it has {}", listed(names(), "and")),
        };
        let error = self.at(Code::UnknownName, name.span, message, "unknown field").hint(hint);
        self.fail_if(self.unknown(error, name, names()))
    }
}
