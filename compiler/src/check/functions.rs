//! The built-in functions.

use usgraph_dsl::syntax::{Args, Expr, Name};

use super::checker::{Checker, ValueKind};
use super::value::{Value, Want};
use crate::diagnostic::Code;
use crate::expr::{Binary, FAMILIES, Kind, Leaf, Unary};
use crate::ids::ExprId;
use crate::interface::Type;

pub struct Function {
    pub name: &'static str,
    pub params: &'static [&'static str],
    /// What it gives, in a line, for editors.
    pub doc: &'static str,
}

const fn function(name: &'static str, params: &'static [&'static str], doc: &'static str) -> Function {
    Function { name, params, doc }
}

pub const FUNCTIONS: &[Function] = &[
    function("min", &["a", "b"], "The least of two or more numbers."),
    function("max", &["a", "b"], "The greatest of two or more numbers."),
    function("abs", &["v"], "A number without its sign."),
    function("clamp", &["v", "lo", "hi"], "`min(max(v, lo), hi)`."),
    function("floor", &["v"], "The greatest whole number that is not above `v`."),
    function("int", &["v"], "A float rounded towards zero, or a bool as 0 or 1."),
    function("sqrt", &["v"], "The square root."),
    function("exp", &["v"], "e to the power `v`."),
    function("ln", &["v"], "The natural logarithm."),
    function("pow", &["base", "exponent"], "`base` to the power `exponent`."),
    function("sin", &["v"], "The sine of an angle in radians."),
    function("cos", &["v"], "The cosine of an angle in radians."),
    function("lerp", &["from", "to", "t"], "`from + t * (to - from)`, for numbers or vectors."),
    function("vec3", &["x", "y", "z"], "The vector with these parts."),
    function("rotator", &["pitch", "yaw", "roll"], "The rotator with these angles, in degrees."),
    function("length", &["v"], "The length of a vector."),
    function("distance", &["a", "b"], "`length(a - b)`."),
    function("dot", &["a", "b"], "The dot product of two vectors."),
    function("count", &["list"], "How many records a list has; with a condition after it, how many meet that."),
    function("sum_of", &["list", "value"], "The sum of `value` over a list's records, or 0."),
    function("min_of", &["list", "value"], "The least `value` among a list's records, or infinity."),
    function("max_of", &["list", "value"], "The greatest `value` among a list's records, or minus infinity."),
    function("eligible", &["choice"], "Whether a choice has a candidate now."),
    function("best", &["choice"], "The highest score among a choice's candidates, or 0."),
    function("since", &["evaluator"], "Seconds since the branch of `CHOICE.EVALUATOR` last ended, or infinity."),
    function("random", &["lo", "hi"], "A random float from `lo` up to `hi`. Only in `set` and in durations."),
    function("normalize", &["v", "lo", "hi"], "`(v - lo) / (hi - lo)` clamped to [0, 1]. A key alone uses its range."),
];

impl Checker<'_> {
    pub fn call(&mut self, name: &Name, args: &Args) -> Option<Value> {
        if let Some(&position) = self.value_names.get(name.text.as_str())
            && let ValueKind::Let { params: [_, ..], .. } = self.values[position].kind
        {
            self.refer(name, self.values[position].definition);
            return self.apply(position, name, Some(args));
        }
        if let Some(family) = FAMILIES.iter().find(|family| family.name == name.text) {
            return match self.scope.curve {
                true => self.family(family, name, Some(args)),
                false => self.outside_curve(name.span, &name.text),
            };
        }
        let Some(function) = FUNCTIONS.iter().find(|function| function.name == name.text) else {
            return self.unknown_function(name);
        };
        let given = match function.name {
            "min" | "max" if args.items.len() > 2 && args.items.iter().all(|arg| arg.name.is_none()) => {
                args.items.iter().map(|arg| &arg.value).collect()
            }
            "normalize" if args.items.len() == 1 => self.required(name, &["v"], Some(args))?,
            "count" if args.items.len() > 1 => self.required(name, &["list", "condition"], Some(args))?,
            _ => self.required(name, function.params, Some(args))?,
        };
        match (function.name, given.as_slice()) {
            ("min" | "max" | "abs" | "clamp" | "floor", _) => self.on_numbers(function.name, &given),
            ("length" | "distance" | "dot", _) => self.on_vectors(function.name, &given),
            ("int", [value]) => self.truncate(value),
            ("lerp", [from, to, share]) => self.lerp([from, to], share),
            ("normalize", [value]) => self.normalize_stated(value),
            ("count" | "sum_of" | "min_of" | "max_of", [list, value]) => self.sum(function.name, list, value),
            ("eligible" | "best", [choice]) => self.peek(function.name, choice),
            ("since", [evaluator]) => self.since(evaluator),
            ("count", [list]) => {
                let list = self.list_argument(list)?;
                Some(Value::scalar(Type::Int, self.exprs.leaf(Kind::Int, Leaf::Count(list))))
            }
            _ => self.on_floats(name, &given),
        }
    }

    fn unknown_function(&mut self, name: &Name) -> Option<Value> {
        if let Some((_, declared)) = self.declared(name) {
            let hint = match declared.kind {
                ValueKind::Broken => return None,
                ValueKind::Curve(_) => format!("a curve gets its input from a pair, as in `health: {}`", name.text),
                _ => "remove the parentheses".into(),
            };
            return self.fail(self.wrong_kind(name, declared.definition, "a function").hint(hint));
        }
        let hint = match name.text.as_str() {
            "float" => "an int becomes a float by itself wherever one is needed",
            _ => "declare it, as in `let urgency(need: float) = need * need`, or let the game compute a `factor`",
        };
        let error =
            self.at(Code::UnknownName, name.span, format!("there is no function `{}`", name.text), "unknown function");
        let families = FAMILIES.iter().map(|family| family.name).filter(|_| self.scope.curve);
        let own = self.values.iter().filter(|it| matches!(it.kind, ValueKind::Let { params: [_, ..], .. }));
        let candidates =
            FUNCTIONS.iter().map(|function| function.name).chain(families).chain(own.map(|it| it.name.text.as_str()));
        self.fail(self.report.suggest(error.hint(hint), &name.text, candidates))
    }

    /// Checks all of the arguments, also after one has failed.
    fn each_as(&mut self, args: &[&Expr], want: Want) -> Option<Vec<Value>> {
        let values: Vec<Option<Value>> = args.iter().map(|arg| self.typed(arg, want)).collect();
        values.into_iter().collect()
    }

    /// The functions that give an int if they get only ints.
    fn on_numbers(&mut self, name: &str, args: &[&Expr]) -> Option<Value> {
        let values = self.each_as(args, Want::Any)?;
        let ty = if values.iter().all(|value| value.ty == Type::Int) { Type::Int } else { Type::Float };
        let converted = values.iter().zip(args).map(|(value, arg)| self.convert(*value, ty, arg.span).map(Value::id));
        let ids: Vec<ExprId> = converted.collect::<Option<_>>()?;
        let result = match (name, ty) {
            ("floor", Type::Int) => ids[0],
            ("floor", _) => self.exprs.unary(Unary::Floor, ids[0]),
            ("abs", Type::Int) => {
                let negated = self.negate_int(ids[0]);
                self.extreme(Binary::Max, ty, ids[0], negated)
            }
            ("abs", _) => self.exprs.unary(Unary::Abs, ids[0]),
            ("clamp", _) => {
                let raised = self.extreme(Binary::Max, ty, ids[0], ids[1]);
                self.extreme(Binary::Min, ty, raised, ids[2])
            }
            _ => {
                let binary = if name == "min" { Binary::Min } else { Binary::Max };
                ids.into_iter().reduce(|best, next| self.extreme(binary, ty, best, next))?
            }
        };
        Some(Value::scalar(ty, result))
    }

    fn extreme(&mut self, binary: Binary, ty: Type, a: ExprId, b: ExprId) -> ExprId {
        if ty == Type::Float {
            return self.exprs.binary(binary, a, b);
        }
        let less = self.exprs.binary(Binary::IntLess, a, b);
        if binary == Binary::Min { self.exprs.select(less, a, b) } else { self.exprs.select(less, b, a) }
    }

    fn on_vectors(&mut self, name: &str, args: &[&Expr]) -> Option<Value> {
        let vectors = self.each_as(args, Want::Type(Type::Vec3))?;
        let (mut a, mut b) = (vectors[0].parts, vectors[vectors.len() - 1].parts);
        if name == "distance" {
            a = [0, 1, 2].map(|part| self.exprs.binary(Binary::Subtract, a[part], b[part]));
            b = a;
        }
        let products = [0, 1, 2].map(|part| self.exprs.binary(Binary::Multiply, a[part], b[part]));
        let dot = products.into_iter().reduce(|sum, next| self.exprs.binary(Binary::Add, sum, next))?;
        Some(Value::float(if name == "dot" { dot } else { self.exprs.unary(Unary::Sqrt, dot) }))
    }

    fn on_floats(&mut self, name: &Name, args: &[&Expr]) -> Option<Value> {
        let ids: Vec<ExprId> = self.each_as(args, Want::Type(Type::Float))?.into_iter().map(Value::id).collect();
        Some(Value::float(match name.text.as_str() {
            "sqrt" => self.exprs.unary(Unary::Sqrt, ids[0]),
            "exp" => self.exprs.exp(ids[0]),
            "ln" => self.exprs.unary(Unary::Ln, ids[0]),
            "sin" => self.exprs.unary(Unary::Sin, ids[0]),
            "cos" => self.exprs.unary(Unary::Cos, ids[0]),
            "pow" => self.exprs.binary(Binary::Pow, ids[0], ids[1]),
            "normalize" => self.exprs.normalize(ids[0], ids[1], ids[2]),
            "vec3" => return Some(Value::from_parts(Type::Vec3, |part| ids[part])),
            "rotator" => return Some(Value::from_parts(Type::Rotator, |part| ids[part])),
            "random" => {
                let draw = self.draw(name)?;
                self.exprs.lerp(ids[0], ids[1], draw)
            }
            other => unreachable!("`{other}` is listed among the functions, but not built"),
        }))
    }

    fn draw(&mut self, call: &Name) -> Option<ExprId> {
        let Some(starts) = &self.scope.draws else {
            let error = self.at(
                Code::Misplaced,
                call.span,
                "`random` is allowed only in a `set` step and in a duration",
                "not here",
            );
            return self.fail(error.hint("`set` a key to the random number first, or use `pick: weighted`"));
        };
        let number = starts.partition_point(|&start| start < call.span.start);
        Some(self.exprs.leaf(Kind::Float, Leaf::Draw(number as u32)))
    }

    fn truncate(&mut self, arg: &Expr) -> Option<Value> {
        let value = self.expr(arg, Want::Any)?;
        let whole = match value.ty {
            Type::Int => value.id(),
            _ => {
                let level = self.level(value, arg)?;
                self.exprs.unary(Unary::ToInt, level)
            }
        };
        Some(Value::scalar(Type::Int, whole))
    }

    fn lerp(&mut self, ends: [&Expr; 2], share: &Expr) -> Option<Value> {
        let (values, share) = (self.each_as(&ends, Want::Any), self.scalar(share, Type::Float));
        let (values, share) = (values?, share?);
        let ty = if values[0].ty == Type::Vec3 { Type::Vec3 } else { Type::Float };
        let from = self.convert(values[0], ty, ends[0].span)?;
        let to = self.convert(values[1], ty, ends[1].span)?;
        Some(Value::from_parts(ty, |part| self.exprs.lerp(from.parts[part], to.parts[part], share)))
    }

    fn normalize_stated(&mut self, arg: &Expr) -> Option<Value> {
        let value = self.expr(arg, Want::Any)?;
        let number = self.convert(value, Type::Float, arg.span)?;
        let Some(range) = self.stated_range(value, arg.span)? else {
            let message = format!("`{}` has no stated range", self.text(arg.span));
            let error = self.at(Code::Arguments, arg.span, message, "`normalize` needs its ends");
            return self
                .fail(error.hint("give them, as in `normalize(…, 0, 100)`, or declare a key as `float(0, 100)`"));
        };
        let [lo, hi] = range.map(|end| self.exprs.float(end));
        Some(Value::float(self.exprs.normalize(number.id(), lo, hi)))
    }
}
