//! Strings, which are names, and the constants that can stand for a name or a class.

use usgraph_dsl::syntax;

use super::checker::Checker;
use super::limits::MAX_NAME_BYTES;
use super::value::Value;
use crate::diagnostic::Code;
use crate::interface::{Type, name_parts};

impl Checker<'_> {
    pub fn name_literal(&mut self, text: &str, span: syntax::Span) -> Option<Value> {
        if text.len() > MAX_NAME_BYTES {
            let message = format!("this name is longer than the limit of {MAX_NAME_BYTES} bytes");
            self.past_limit(span, message, "keep the text in the game, and name it here");
            return None;
        }
        if let Some(hidden) = text.chars().find(|c| c.is_control()) {
            let message = format!("a name cannot hold the character `{}`", hidden.escape_default());
            let error = self.at(Code::OutOfRange, span, message, "has a control character");
            return self.fail(error.hint("keep a name on one line, without tabs; is a closing `\"` missing?"));
        }
        let parts = name_parts(self.interface.learn(text));
        Some(Value::from_parts(Type::Name, |part| self.exprs.int(parts[part].int())))
    }

    /// `none` as a name or a class, and a constant name as a class. Any other value stays as it is.
    pub fn adopted(&mut self, value: Value, ty: Type) -> Value {
        let constant = |id| self.exprs.constant(id);
        match (value.ty, ty) {
            (Type::Name, Type::Class) if value.ids().all(|id| constant(id).is_some()) => Value { ty, ..value },
            (Type::Entity, Type::Name | Type::Class) if constant(value.id()).is_some_and(|word| word.0 == 0) => {
                Value::from_parts(ty, |_| self.exprs.int(0))
            }
            _ => value,
        }
    }
}
