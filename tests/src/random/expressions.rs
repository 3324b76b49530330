//! Random expressions of a given type, and curves. Each has exactly its type: a float is never an int.

use usgraph_compiler::expr::FAMILIES;

use super::{Param, Readable, Ty, Writer};

/// What an expression may read.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub list: Option<usize>,
    pub curve: bool,
    pub history: bool,
    pub random: bool,
}

/// `F`, `I`, `B`, `V`, `R`, `E` and `T` (a name) stand for operands of each type, and `N` for a float or an int.
const FLOATS: &[&str] = &[
    "(F + N)",
    "(N - F)",
    "(F * N)",
    "(F * F)",
    "(N / N)",
    "(1 - F)",
    "(-F)",
    "min(F, N)",
    "max(N, F)",
    "max(F, F, N)",
    "abs(F)",
    "clamp(F, N, N)",
    "clamp(F, 0, 1)",
    "floor(F)",
    "sqrt(N)",
    "exp(N)",
    "ln(N)",
    "pow(N, N)",
    "pow(F, 3)",
    "pow(F, -2)",
    "pow(F, 0.5)",
    "sin(N)",
    "cos(N)",
    "lerp(N, N, F)",
    "length(V)",
    "distance(V, V)",
    "dot(V, V)",
    "V.x",
    "V.z",
    "R.yaw",
    "normalize(N, N, N)",
    "normalize(F, -1, 2)",
];
const INTS: &[&str] = &[
    "(I + I)",
    "(I - I)",
    "(I * I)",
    "(I % I)",
    "(-I)",
    "min(I, I)",
    "max(I, I)",
    "abs(I)",
    "clamp(I, I, I)",
    "int(F * 4)",
];
const BOOLS: &[&str] = &[
    "(N < N)",
    "(F <= F)",
    "(F > 0.3)",
    "(F < 0.8)",
    "(N >= N)",
    "(I <= I)",
    "(N == N)",
    "(N != N)",
    "(B && B)",
    "(B || B)",
    "(!B)",
    "(B != B)",
    "(E == E)",
    "(E != none)",
    "(V != V)",
    "(R == R)",
    "(T == T)",
    "(T != T)",
    "(T != none)",
];
const VECTORS: &[&str] =
    &["vec3(N, N, N)", "(V + V)", "(V - V)", "(V * N)", "(N * V)", "(V / N)", "(-V)", "lerp(V, V, F)"];
const ROTATORS: &[&str] = &["rotator(N, N, N)", "(R + R)", "(R - R)", "(R * N)", "(R / N)", "(-R)"];
/// Two spellings of one name, two names with the same upper half, and texts that generated code must escape.
const NAMES: &[&str] =
    &[r#""""#, r#""calm""#, r#""Calm""#, r#""angry""#, r#""State.Alert.High""#, r#""*/ \"é\\ ??/ {""#];

impl Writer {
    pub(super) fn expr(&mut self, ty: Ty, depth: usize, scope: Scope) -> String {
        if depth == 0 || self.rng.one_in(3) {
            return self.leaf(ty, scope);
        }
        if let Some(call) = (!self.plain && self.rng.one_in(6)).then(|| self.far_call(ty, depth - 1, scope)).flatten() {
            return call;
        }
        let inner = |writer: &mut Self, ty| writer.expr(ty, depth - 1, scope);
        let some_enum = (!self.enums.is_empty()).then(|| self.rng.below(self.enums.len()));
        let form = match (self.rng.below(12), ty, some_enum) {
            (0, _, Some(at)) => return self.selection(at, ty, depth, scope),
            (1, ..) | (_, Ty::Entity | Ty::Name | Ty::Class | Ty::Enum(_), _) => {
                return format!(
                    "(if {} {{ {} }} else {{ {} }})",
                    inner(self, Ty::Bool),
                    inner(self, ty),
                    inner(self, ty)
                );
            }
            (2, Ty::Bool, Some(at)) => {
                return format!("({} == {})", inner(self, Ty::Enum(at)), inner(self, Ty::Enum(at)));
            }
            (2..6, Ty::Float, _) if scope.random => "random(N, N)",
            (_, Ty::Float, _) => self.rng.pick(FLOATS),
            (_, Ty::Int, _) => self.rng.pick(INTS),
            (_, Ty::Bool, _) => self.rng.pick(BOOLS),
            (_, Ty::Vec3, _) => self.rng.pick(VECTORS),
            (_, Ty::Rotator, _) => self.rng.pick(ROTATORS),
        };
        let operand = |letter: char| match letter {
            'N' if self.rng.one_in(4) => inner(self, Ty::Int),
            'N' | 'F' => inner(self, Ty::Float),
            'I' => inner(self, Ty::Int),
            'B' => inner(self, Ty::Bool),
            'V' => inner(self, Ty::Vec3),
            'R' => inner(self, Ty::Rotator),
            'T' => inner(self, Ty::Name),
            'E' => inner(self, Ty::Entity),
            other => other.to_string(),
        };
        form.chars().map(operand).collect()
    }

    /// A sum, or a call of one of the graph's functions.
    fn far_call(&mut self, ty: Ty, depth: usize, scope: Scope) -> Option<String> {
        // A sum reads no outer record, input or draw, and a function may hold one.
        let apart = Scope { history: scope.history, ..Scope::default() };
        let fitting: Vec<_> = self.functions.iter().filter(|(.., own)| *own == ty).cloned().collect();
        if !fitting.is_empty() && self.rng.one_in(2) {
            let (name, params, _) = self.rng.pick(&fitting);
            let scope = if self.lists.is_empty() { scope } else { Scope::default() };
            return Some(format!("{name}({})", self.arguments(params, depth, scope)));
        }
        let list = (!self.lists.is_empty()).then(|| self.rng.below(self.lists.len()))?;
        let (function, of) = match ty {
            Ty::Float => (self.rng.pick(&["sum_of", "min_of", "max_of"]), Ty::Float),
            Ty::Int => self.rng.pick(&[("count", Ty::Bool), ("sum_of", Ty::Int)]),
            _ => return None,
        };
        let value = self.expr(of, depth, Scope { list: Some(list), ..apart });
        Some(format!("{function}({}, {value})", self.lists[list].0))
    }

    /// By name, in any order, and without some that have defaults.
    pub(super) fn arguments(&mut self, mut params: Vec<Param>, depth: usize, scope: Scope) -> String {
        params.retain(|(.., has_default)| !has_default || self.rng.one_in(2));
        self.rng.shuffle(&mut params);
        let args: Vec<String> =
            params.iter().map(|(name, ty, _)| format!("{name}: {}", self.expr(*ty, depth, scope))).collect();
        args.join(", ")
    }

    fn selection(&mut self, at: usize, ty: Ty, depth: usize, scope: Scope) -> String {
        let (subject, mut variants) = (self.leaf(Ty::Enum(at), scope), self.enums[at].1.clone());
        self.rng.shuffle(&mut variants);
        let mut patterns: Vec<String> = variants.chunks(1 + self.rng.below(2)).map(|names| names.join(" | ")).collect();
        if self.rng.one_in(2) {
            patterns.pop();
            patterns.push("_".into());
        }
        let arms: Vec<String> =
            patterns.iter().map(|pattern| format!("{pattern} => {}", self.expr(ty, depth - 1, scope))).collect();
        format!("(match {subject} {{ {} }})", arms.join(", "))
    }

    fn readable(&mut self, from: &[Readable], ty: Ty, scope: Scope) -> Option<Readable> {
        let fits = |value: &&Readable| value.ty == ty && (value.list.is_none() || value.list == scope.list);
        let mut found: Vec<&Readable> = from.iter().filter(fits).collect();
        if found.iter().any(|value| value.list.is_some()) && self.rng.one_in(2) {
            found.retain(|value| value.list.is_some());
        }
        (!found.is_empty()).then(|| self.rng.pick(&found).clone())
    }

    pub(super) fn leaf(&mut self, ty: Ty, scope: Scope) -> String {
        match (self.rng.below(10), ty) {
            (0..6, Ty::Float) if scope.curve => return self.curve_leaf(scope),
            (6, Ty::Float) if scope.history => return self.rng.pick(&["elapsed", "since"]).into(),
            (6, Ty::Bool) if scope.history => return "active".into(),
            (8.., _) => return self.literal(ty),
            _ => {}
        }
        match self.readable(&self.values.clone(), ty, scope) {
            Some(value) if value.ranged && ty == Ty::Float && self.rng.one_in(2) => {
                format!("normalize({})", value.text)
            }
            Some(value) => value.text,
            None => self.literal(ty),
        }
    }

    pub(super) fn literal(&mut self, ty: Ty) -> String {
        match ty {
            Ty::Float if self.rng.one_in(8) => {
                self.rng.pick(&["0.0", "(-0.0)", "1.0", "(-1.5)", "1e-42", "3e38", "250ms", "2.0", "7.0"]).into()
            }
            Ty::Float => self.fraction(),
            Ty::Int if self.rng.one_in(8) => self.rng.pick(&["2147483647", "(-2147483648)", "(-1)", "16777217"]).into(),
            Ty::Int => self.rng.below(5).to_string(),
            Ty::Bool => self.rng.one_in(2).to_string(),
            Ty::Vec3 => format!("vec3({}, {}, 1)", self.literal(Ty::Float), self.literal(Ty::Float)),
            Ty::Rotator => format!("rotator({}, 90, {})", self.literal(Ty::Float), self.literal(Ty::Float)),
            Ty::Name => self.rng.pick(NAMES).into(),
            Ty::Class => self.rng.pick(&["none", r#""/Script/Engine.Pawn""#]).into(),
            Ty::Entity => "none".into(),
            Ty::Enum(at) => self.rng.pick(&self.enums[at].1),
        }
    }

    /// From 0.05 to 0.95.
    pub(super) fn fraction(&mut self) -> String {
        format!("0.{:02}", 5 + 5 * self.rng.below(19))
    }

    pub(super) fn curve(&mut self, scope: Scope) -> String {
        let scope = Scope { curve: true, ..scope };
        if self.rng.one_in(4) { self.expr(Ty::Float, 2, scope) } else { self.curve_leaf(scope) }
    }

    fn curve_leaf(&mut self, scope: Scope) -> String {
        match (self.rng.below(8), self.readable(&self.curves.clone(), Ty::Float, scope)) {
            (0, _) => "x".into(),
            (1, _) => self.keys_curve(),
            (2 | 3, Some(curve)) => curve.text,
            _ => {
                let family = &FAMILIES[self.rng.below(FAMILIES.len())];
                let (given, named) = (self.rng.below(family.params.len() + 1), self.rng.one_in(2));
                let args = family.params[..given].iter().map(|(name, default)| {
                    let value = match self.rng.below(5) {
                        0 => self.leaf(Ty::Float, Scope { curve: false, ..scope }),
                        1 => format!("-{default:?}"),
                        _ => format!("{} * {:?}", self.fraction(), 2.0 * default.max(0.25)),
                    };
                    if named { format!("{name}: {value}") } else { value }
                });
                let args: Vec<String> = args.collect();
                if args.is_empty() && named {
                    family.name.into()
                } else {
                    format!("{}({})", family.name, args.join(", "))
                }
            }
        }
    }

    fn keys_curve(&mut self) -> String {
        let mut tenths = self.rng.below(4) as i32 - 4;
        let keys = self.several(1..6, |writer| {
            tenths += 1 + writer.rng.below(4) as i32;
            let mode = writer.rng.pick(&["", "", "linear", "constant", "cubic", "cubic(arrive: -1, leave: 2)"]);
            format!("{:?}: {:?} {mode}", tenths as f32 / 10.0, (writer.rng.below(13) as f32 - 1.0) / 10.0)
        });
        format!("keys {{ {} }}", keys.join(", "))
    }
}
