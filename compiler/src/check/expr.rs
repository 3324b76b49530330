//! Checks an expression by its form: literals, `if` and `match` here, and the rest in their own files.

use usgraph_dsl::syntax::{self, Arm, Expr, ExprKind, UnaryOp};
use usgraph_runtime::Entity;

use super::checker::Checker;
use super::report::listed;
use super::value::{Origin, Value, Want};
use crate::diagnostic::Code;
use crate::expr::{Binary, Kind, Word};
use crate::ids::{EnumId, ExprId};
use crate::interface::Type;

impl Checker<'_> {
    /// `want` finds variants and nothing more: the result may be of any type.
    pub fn expr(&mut self, expr: &Expr, want: Want) -> Option<Value> {
        self.afford(0, expr.span)?;
        match &expr.kind {
            ExprKind::Int(number) => self.whole_number(i128::from(*number), want, expr.span),
            ExprKind::Float(number) => self.finite(*number, expr.span),
            ExprKind::Duration(seconds) => {
                Some(Value { origin: Origin::Duration(*seconds), ..self.finite(*seconds as f32, expr.span)? })
            }
            ExprKind::Bool(truth) => Some(Value::bool(self.exprs.bool(*truth))),
            ExprKind::None => Some(Value::scalar(Type::Entity, self.exprs.word(Kind::Entity, Word(0)))),
            ExprKind::Text(text) => self.name_literal(text, expr.span),
            ExprKind::Name(name) => self.name(name, want),
            ExprKind::Paren(inner) => self.expr(inner, want),
            ExprKind::Field { base, field } => self.field(base, field, expr.span),
            ExprKind::Call { name, args } => self.call(name, args),
            ExprKind::Unary { op, value } => match (op, &value.kind) {
                (UnaryOp::Negate, ExprKind::Int(number)) => self.whole_number(-i128::from(*number), want, expr.span),
                _ => self.unary(*op, value),
            },
            ExprKind::Binary { op, left, right } => self.binary(*op, left, right, expr.span),
            ExprKind::If { condition, then, otherwise } => self.branch(condition, [then, otherwise], want),
            ExprKind::Match { value, arms } => self.selection(value, arms, want),
            ExprKind::Keys(keys) => self.keys(keys, expr.span),
            ExprKind::Record(_) | ExprKind::List(_) => self.stray_record(expr.span),
        }
    }

    fn stray_record(&mut self, span: syntax::Span) -> Option<Value> {
        let error = self.at(Code::Misplaced, span, "a record or a list is not a value", "expected a value");
        self.fail(error.hint("braces go after `into:`, and lists in a test's `set`; a vector is `vec3(x, y, z)`"))
    }

    fn whole_number(&mut self, number: i128, want: Want, span: syntax::Span) -> Option<Value> {
        if let (Want::Type(Type::Entity), true, Ok(id)) = (want, self.scope.test, u64::try_from(number)) {
            return Some(Value::scalar(Type::Entity, self.exprs.word(Kind::Entity, Some(Entity::new(id)).into())));
        }
        match i32::try_from(number) {
            Ok(number) => Some(Value::scalar(Type::Int, self.exprs.int(number))),
            Err(_) if want == Want::Type(Type::Float) => Some(Value::float(self.exprs.float(number as f32))),
            Err(_) => {
                let error = self.at(Code::OutOfRange, span, format!("{number} does not fit in an int"), "too large");
                self.fail(error.hint(format!("an int has 32 bits; for a float, write `{number}.0`")))
            }
        }
    }

    fn finite(&mut self, number: f32, span: syntax::Span) -> Option<Value> {
        if number.is_finite() {
            return Some(Value::float(self.exprs.float(number)));
        }
        let error = self.at(Code::OutOfRange, span, "this number does not fit in a float", "too large");
        self.fail(error.hint("the largest float is about 3.4e38"))
    }

    fn branch(&mut self, condition: &Expr, sides: [&Expr; 2], want: Want) -> Option<Value> {
        let condition = self.scalar(condition, Type::Bool);
        let sides = self.alike(&sides, want, "the branches of this `if`")?;
        Some(self.select(condition?, sides[0], sides[1]))
    }

    pub fn select(&mut self, condition: ExprId, then: Value, otherwise: Value) -> Value {
        Value::from_parts(then.ty, |part| self.exprs.select(condition, then.parts[part], otherwise.parts[part]))
    }

    /// How much an expression leans on an expected type: 0 not at all, 1 perhaps, 2 wholly.
    fn vagueness(&self, expr: &Expr) -> u8 {
        match &expr.kind {
            ExprKind::Name(name) => {
                let text = name.text.as_str();
                if self.value_names.contains_key(text) || self.parameter(name).is_some() {
                    u8::from(self.variants.contains_key(text))
                } else {
                    2
                }
            }
            ExprKind::Int(_) => 1,
            ExprKind::Paren(inner) => self.vagueness(inner),
            ExprKind::If { then, otherwise, .. } => self.vagueness(then).min(self.vagueness(otherwise)),
            ExprKind::Match { arms, .. } => arms.iter().map(|arm| self.vagueness(&arm.value)).min().unwrap_or(0),
            _ => 0,
        }
    }

    /// Checks at least one expression, and gives all of them one type. The clearest tells the others what to expect.
    pub fn alike(&mut self, exprs: &[&Expr], want: Want, what: &str) -> Option<Vec<Value>> {
        let clearest = (0..exprs.len()).min_by_key(|&at| self.vagueness(exprs[at]))?;
        let leader = self.expr(exprs[clearest], want);
        let follow = match (want, leader) {
            (Want::Type(_), _) => want,
            (_, Some(leader)) => Want::Type(leader.ty),
            (_, None) => Want::Unknown,
        };
        let mut values = Vec::new();
        for (at, expr) in exprs.iter().enumerate() {
            values.push(if at == clearest { leader } else { self.expr(expr, follow) });
        }
        let mut values: Vec<Value> = values.into_iter().collect::<Option<_>>()?;
        let is_present = |&ty: &Type| want == Want::Type(ty) || values.iter().any(|value| value.ty == ty);
        if let Some(ty) = [Type::Class, Type::Name].into_iter().find(is_present) {
            values.iter_mut().for_each(|value| *value = self.adopted(*value, ty));
        }
        let floats = values.iter().all(|value| value.is_number() || (self.scope.factor && value.ty == Type::Bool))
            && (want == Want::Type(Type::Float) || values.iter().any(|value| value.ty == Type::Float));
        if floats {
            return values
                .iter()
                .zip(exprs)
                .map(|(value, expr)| self.convert(*value, Type::Float, expr.span))
                .collect();
        }
        let Some(odd) = values.iter().position(|value| value.ty != values[0].ty) else { return Some(values) };
        let [first, other] = [0, odd].map(|at| format!("this is {}", self.a_type(values[at].ty)));
        let hint = match (values[0].ty, values[odd].ty) {
            (Type::Enum(_), Type::Enum(_)) => "to share an enum, declare it by itself, as in `enum role { … }`",
            _ => "give them one type; only an int beside a float is converted",
        };
        let error = self.at(Code::Type, exprs[odd].span, format!("{what} have different types"), other);
        self.fail(error.label(self.place(exprs[0].span), first).hint(hint))
    }

    fn selection(&mut self, subject: &Expr, arms: &[Arm], want: Want) -> Option<Value> {
        let tests = self.expr(subject, Want::Any).and_then(|value| match value.ty {
            Type::Enum(id) => self.arm_tests(value, id, arms, subject.span),
            ty => {
                self.fail(self.mismatch("an enum", ty, subject.span).hint("`match` takes an enum; otherwise use `if`"))
            }
        });
        let values: Vec<&Expr> = arms.iter().map(|arm| &arm.value).collect();
        let values = self.alike(&values, want, "the arms of this `match`")?;
        let arms = tests?.into_iter().zip(values).rev();
        arms.reduce(|(_, rest), (test, value)| (test, self.select(test, value, rest))).map(|(_, value)| value)
    }

    /// The condition under which each arm applies, once all variants are known to be covered exactly once.
    fn arm_tests(&mut self, subject: Value, id: EnumId, arms: &[Arm], span: syntax::Span) -> Option<Vec<ExprId>> {
        let mut covered = vec![None; self.interface.enums[id].variants.len()];
        let (mut tests, mut rest, mut sound) = (Vec::new(), None, true);
        for arm in arms {
            if let Some(rest) = rest {
                let error = self.at(Code::Match, arm.span, "this arm can never apply", "never reached");
                return self.fail(error.label(rest, "`_` takes all that is left").hint("put the `_` arm last"));
            }
            rest = arm.variants.is_empty().then(|| self.place(arm.span));
            let mut test = self.exprs.bool(rest.is_some());
            for name in &arm.variants {
                let Some(variant) = self.variant(id, name) else {
                    sound = false;
                    continue;
                };
                let number = self.exprs.constant(variant.id()).expect("a variant is a constant").int();
                if let Some(first) = covered[number as usize].replace(self.place(name.span)) {
                    let error =
                        self.at(Code::Match, name.span, format!("`{}` is covered twice", name.text), "again here");
                    self.add(error.label(first, "first here").hint("remove one of them"));
                }
                let same = self.exprs.binary(Binary::Same, subject.id(), variant.id());
                test = self.exprs.binary(Binary::Or, test, same);
            }
            tests.push(test);
        }
        if sound && rest.is_none() && covered.contains(&None) {
            let variants = self.interface.enums[id].variants.iter().zip(&covered);
            let missing =
                listed(variants.filter(|(_, place)| place.is_none()).map(|(variant, _)| variant.name.as_str()), "or");
            let error = self.at(
                Code::Match,
                span,
                format!("this `match` does not cover {missing}"),
                "not every variant has an arm",
            );
            return self.fail(error.hint("add the missing arms, or a last arm `_ => …`"));
        }
        sound.then_some(tests)
    }
}
