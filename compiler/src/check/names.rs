//! What a name means in an expression: a variant, a declared value, or a built-in.

use usgraph_dsl::syntax::{self, Name};

use super::checker::{Checker, ValueKind};
use super::functions::FUNCTIONS;
use super::report::listed;
use super::value::{Origin, Record, Value, Want};
use crate::diagnostic::Code;
use crate::expr::{FAMILIES, History, Kind, Leaf};
use crate::ids::EnumId;
use crate::interface::{Cell, Type};

const HISTORY: [(&str, History); 3] =
    [("active", History::Active), ("elapsed", History::Elapsed), ("since", History::Since)];

impl Checker<'_> {
    pub fn name(&mut self, name: &Name, want: Want) -> Option<Value> {
        let text = name.text.as_str();
        let param = self.parameter(name);
        match want {
            Want::Type(Type::Enum(id)) if self.has_variant(id, text) => return self.variant(id, name),
            _ if param.is_some() => {}
            Want::Unknown if self.variants.contains_key(text) || !self.value_names.contains_key(text) => return None,
            _ => {}
        }
        if self.scope.curve && text == "x" {
            return Some(Value::float(self.exprs.leaf(Kind::Float, Leaf::X)));
        }
        if let Some((value, definition)) = param {
            self.refer(name, definition);
            return value;
        }
        if let Some((position, _)) = self.declared(name) {
            return self.declared_value(position, name);
        }
        let history = HISTORY.iter().find(|(known, _)| *known == text).map(|&(_, value)| value);
        if let (Some(value), Some(evaluator)) = (history, self.scope.evaluator) {
            let ty = if value == History::Active { Type::Bool } else { Type::Float };
            let of_record =
                matches!(self.scope.record, Record::Of(..)) && !self.scope.summing && value != History::Since;
            return Some(Value::scalar(ty, self.exprs.leaf(ty.kind(), Leaf::History { evaluator, value, of_record })));
        }
        let family = FAMILIES.iter().find(|family| family.name == text);
        if let (Some(family), true) = (family, self.scope.curve) {
            return self.family(family, name, None);
        }
        if self.variants.contains_key(text) && !matches!(want, Want::Type(Type::Enum(_))) {
            return self.lone_variant(name);
        }
        if self.files.incomplete || self.doubtful.contains(text) {
            return None;
        }
        if history.is_some() {
            let error = self.at(
                Code::Misplaced,
                name.span,
                format!("`{text}` is known only inside an evaluator"),
                "used outside",
            );
            return self.fail(error.hint("it tells an evaluator's own history; write it in the evaluator itself"));
        }
        if family.is_some() || text == "x" {
            return self.outside_curve(name.span, text);
        }
        self.unknown_value(name, want)
    }

    fn unknown_value(&mut self, name: &Name, want: Want) -> Option<Value> {
        let text = name.text.as_str();
        if let Want::Type(Type::Enum(id)) = want {
            return self.variant(id, name);
        }
        if let Some(&(_, definition)) = self.step_names.get(text) {
            return self.fail(self.wrong_kind(name, definition, "a value").hint("a step goes after an arrow"));
        }
        let what = if self.scope.curve { "curve or value" } else { "value" };
        let error = self.at(Code::UnknownName, name.span, format!("there is no {what} `{text}`"), "unknown name");
        if let Record::Of(list, _) = self.scope.record
            && (text == self.own_field(list) || self.fields[list].iter().any(|member| member.field.name.text == text))
        {
            let meant = format!("{}.{text}", self.interface.list(list).name);
            return self.fail(error.hint(format!("did you mean `{meant}`?")).suggest(self.place(name.span), meant));
        }
        if FUNCTIONS.iter().any(|function| function.name == text) {
            return self.fail(error.hint(format!("the function takes arguments, as in `{text}(…)`")));
        }
        let families = FAMILIES.iter().map(|family| family.name).filter(|_| self.scope.curve);
        let history = HISTORY.iter().map(|(known, _)| *known).filter(|_| self.scope.evaluator.is_some());
        let candidates = self
            .value_names
            .keys()
            .copied()
            .chain(families)
            .chain(history)
            .chain(["true", "false", "none"])
            .chain(self.scope.params.iter().map(|(name, ..)| name.as_str()));
        let error = error.hint("declare it in a `blackboard`, or with `let`, `factor` or `curve`");
        self.fail_if(self.unknown(error, name, candidates))
    }

    fn declared_value(&mut self, position: usize, name: &Name) -> Option<Value> {
        let declared = self.values[position];
        match declared.kind {
            ValueKind::Key(key, _) => {
                let ty = self.interface.keys[key].ty;
                let cell = |part: usize| Leaf::Key(Cell { key, part: part as u8 });
                let value = Value::from_parts(ty, |part| self.exprs.leaf(ty.kind(), cell(part)));
                Some(Value { origin: Origin::Variable { declared: position, field: 0 }, ..value })
            }
            ValueKind::Let { params: [_, ..], .. } => self.apply(position, name, None),
            ValueKind::List(list) | ValueKind::Event(list, _) => {
                let hint = format!("write `count({0})`, or a field such as `{0}.{1}`", name.text, self.own_field(list));
                self.fail(self.wrong_kind(name, declared.definition, "a value").hint(hint))
            }
            ValueKind::Curve(_) if !self.scope.curve => self.outside_curve(name.span, &name.text),
            _ => {
                let (value, record) = self.resolved(position, name.span)?;
                let value = value?;
                record.map_or(Some(()), |list| self.read_record(list, name.span))?;
                Some(value)
            }
        }
    }

    pub fn outside_curve(&mut self, span: syntax::Span, name: &str) -> Option<Value> {
        let error =
            self.at(Code::Misplaced, span, format!("`{name}` has a meaning only inside a curve"), "used outside");
        self.fail(
            error.hint("a curve goes after `curve NAME =`, or after the colon of a pair, as in `health: falling`"),
        )
    }

    pub fn has_variant(&self, id: EnumId, name: &str) -> bool {
        self.variants.get(name).is_some_and(|owners| owners.contains_key(&id))
    }

    pub fn variant_list(&self, id: EnumId, last_word: &str) -> String {
        listed(self.interface.enums[id].variants.iter().map(|variant| variant.name.as_str()), last_word)
    }

    pub fn variant(&mut self, id: EnumId, name: &Name) -> Option<Value> {
        if let Some(&(number, definition)) = self.variants.get(name.text.as_str()).and_then(|owners| owners.get(&id)) {
            self.refer(name, definition);
            return Some(Value::scalar(Type::Enum(id), self.exprs.int(number)));
        }
        let message = format!("`{}` has no variant `{}`", self.type_name(Type::Enum(id)), name.text);
        let error = self
            .at(Code::UnknownName, name.span, message, "unknown variant")
            .hint(format!("it has {}", self.variant_list(id, "and")));
        let candidates = self.interface.enums[id].variants.iter().map(|variant| variant.name.as_str());
        self.fail_if(self.unknown(error, name, candidates))
    }

    /// A variant where no enum is expected, which is clear if only one enum has it.
    fn lone_variant(&mut self, name: &Name) -> Option<Value> {
        let owners = &self.variants[name.text.as_str()];
        if let (Some(&id), 1) = (owners.keys().next(), owners.len()) {
            return self.variant(id, name);
        }
        let message = format!("`{}` is a variant of {} enums, and nothing here tells which", name.text, owners.len());
        let error = self.at(Code::Type, name.span, message, "its enum is not clear");
        self.fail(error.hint("write it where its enum is expected, such as in a comparison with a key"))
    }
}
