//! Curves: the families, `keys`, and a curve's response to an input.

use usgraph_dsl::syntax::{self, Args, Call, Expr, Name};

use super::checker::Checker;
use super::limits::MAX_CURVE_KEYS;
use super::value::{Value, Want};
use crate::diagnostic::Code;
use crate::expr::{CurveKey, Family, KeyMode};
use crate::ids::ExprId;
use crate::index;
use crate::interface::Type;

impl Checker<'_> {
    /// A whole curve over `Leaf::X`, clamped to [0, 1].
    pub fn curve(&mut self, expr: &Expr, definition: Option<usize>) -> Option<ExprId> {
        self.scope.curve = true;
        let value = self.expr(expr, Want::Type(Type::Float));
        self.scope.curve = false;
        let level = self.level(value?, expr)?;
        let value = self.exprs.unit(level);
        self.index.curves.push(index::Curve { definition, span: self.place(expr.span), value });
        Some(value)
    }

    pub fn respond(&mut self, curve: ExprId, input: ExprId, span: syntax::Span) -> Option<ExprId> {
        if let Some(&value) = self.responses.get(&(curve, input)) {
            return Some(value);
        }
        let exprs = &self.exprs;
        let size =
            *self.curve_sizes.entry(curve).or_insert_with(|| exprs.needed([curve], |id| !exprs.reads(id).x).len());
        self.afford(size, span)?;
        let value = self.exprs.respond(curve, input);
        self.responses.insert((curve, input), value);
        Some(value)
    }

    pub fn family(&mut self, family: &Family, name: &Name, args: Option<&Args>) -> Option<Value> {
        let params: Vec<&str> = family.params.iter().map(|(param, _)| *param).collect();
        let bound = self.bind(&name.text, &params, args);
        let values = bound.args.iter().zip(family.params).map(|(arg, (_, default))| match arg {
            Some(arg) => self.scalar(&arg.value, Type::Float),
            None => Some(self.exprs.float(*default)),
        });
        let values: Vec<ExprId> = values.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        bound.sound.then(|| Value::float(self.exprs.family(family, &values)))
    }

    pub fn keys(&mut self, written: &[syntax::CurveKey], span: syntax::Span) -> Option<Value> {
        if !self.scope.curve {
            return self.outside_curve(span, "keys");
        }
        if written.is_empty() {
            let error = self.at(Code::Keys, span, "this curve has no keys", "empty");
            return self.fail(error.hint("list times and values, as in `keys { 0: 0, 1: 1 }`"));
        }
        if let Some(extra) = written.get(MAX_CURVE_KEYS) {
            let message = format!("this curve has more than the limit of {MAX_CURVE_KEYS} keys");
            self.past_limit(extra.span, message, "a few `cubic` keys follow a smooth shape closely");
            return None;
        }
        let keys: Vec<Option<CurveKey>> = written.iter().map(|key| self.key(key)).collect();
        if let Some([before, key]) = written.windows(2).find(|pair| pair[0].time.value >= pair[1].time.value) {
            let message = format!("the times of keys must rise, but {} follows {}", key.time.value, before.time.value);
            let error = self.at(Code::Keys, key.time.span, message, "not later than the key before it");
            let hint = "sort the keys by time; for a jump, make the earlier key `constant`";
            return self.fail(error.label(self.place(before.time.span), "the key before it").hint(hint));
        }
        let keys: Vec<CurveKey> = keys.into_iter().collect::<Option<_>>()?;
        Some(Value::float(self.exprs.keys(&keys)))
    }

    fn key(&mut self, key: &syntax::CurveKey) -> Option<CurveKey> {
        let mode = key.mode.as_ref().map_or(Some(KeyMode::Linear), |mode| self.key_mode(mode))?;
        let [time, value] = [key.time, key.value].map(|number| self.key_number(number.value, number.span));
        Some(CurveKey { time: time?, value: value?, mode })
    }

    fn key_number(&mut self, number: f32, span: syntax::Span) -> Option<f32> {
        if number.is_finite() {
            return Some(number);
        }
        let error = self.at(Code::Keys, span, format!("a key cannot hold {number}"), "not a finite number");
        self.fail(error.hint("a curve's input and value are from 0 to 1"))
    }

    fn key_mode(&mut self, mode: &Call) -> Option<KeyMode> {
        let params: &[&str] = if mode.name.text == "cubic" { &["arrive", "leave"] } else { &[] };
        let bound = self.bind(&mode.name.text, params, mode.args.as_ref());
        let mut tangents = [None; 2];
        for (tangent, arg) in tangents.iter_mut().zip(bound.args) {
            if let Some(arg) = arg {
                let slope = self.constant(&arg.value, Type::Float, "a tangent")?[0].float();
                *tangent = Some(self.key_number(slope, arg.value.span)?);
            }
        }
        bound.sound.then_some(match mode.name.text.as_str() {
            "cubic" => KeyMode::Cubic { arrive: tangents[0], leave: tangents[1] },
            "constant" => KeyMode::Constant,
            _ => KeyMode::Linear,
        })
    }
}
