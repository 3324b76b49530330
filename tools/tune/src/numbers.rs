//! Finds the number literals of weights and curves, and names each.

use std::collections::{HashMap, HashSet};

use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::FAMILIES;
use usgraph_compiler::ids::FileId;
use usgraph_compiler::source::Span;
use usgraph_dsl::syntax::{self, BinaryOp, Change, ClauseKind, CurveKey, Evaluator, Expr, ExprKind, ItemKind, UnaryOp};

use crate::range::{GAP, Range};

/// A literal that tuning could move.
#[derive(Clone, Debug)]
pub struct Number {
    /// Such as `shift.flee.weight`, `shift.flee.methane.mid` or `alarm.steepness`.
    pub name: String,
    /// With its minus sign.
    pub span: Span,
    /// Why it stays, if it does.
    pub fixed: Option<Fixed>,
    pub(crate) range: Range,
}

/// Why a number may not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixed {
    /// By name, or by the comment `pinned` on its line.
    Pinned,
    /// Only others were named.
    NotNamed,
    /// Other graphs may use the library, and their tests are not at hand.
    InLibrary,
}

impl Number {
    /// As the file has it.
    pub fn value(&self) -> f32 {
        self.range.start
    }

    /// The lowest and the highest value that it could get.
    pub fn ends(&self) -> [f32; 2] {
        self.range.ends
    }

    pub(crate) fn is_under(&self, name: &str) -> bool {
        self.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

#[derive(Default)]
pub struct Found {
    /// In the order of their places.
    pub numbers: Vec<Number>,
    pub keyed_curves: Vec<(Span, Vec<CurveKey>)>,
    /// The two ends of each `smoothstep`, the lower first.
    pub ordered: Vec<[(Span, f32); 2]>,
}

struct Finder<'a> {
    checked: &'a Checked,
    file: FileId,
    found: Found,
    /// Each name that stands where a literal could have moved, with its role there.
    uses: HashMap<Span, &'static str>,
}

pub fn find(checked: &Checked) -> Found {
    let mut finder = Finder { checked, file: FileId(0), found: Found::default(), uses: HashMap::new() };
    let (mut lets, mut pinned_lines) = (Vec::new(), HashSet::new());
    for (file, source) in checked.sources.entries() {
        finder.file = file;
        let parsed = usgraph_dsl::parse(&source.text).file;
        let says_pinned = |span: &&syntax::Span| {
            let mut words = source.text[span.range()].split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            words.next().is_some_and(|word| word.eq_ignore_ascii_case("pinned"))
        };
        pinned_lines.extend(parsed.comments.iter().filter(says_pinned).map(|span| (file, source.line(span.start))));
        for item in parsed.items {
            match item.kind {
                ItemKind::Curve { name, value } => finder.expr(&value, &name.text, ""),
                ItemKind::Choice(choice) => {
                    choice.evaluators.iter().for_each(|it| finder.evaluator(&choice.name.text, it))
                }
                ItemKind::Extension(extension) => {
                    for change in &extension.changes {
                        if let Change::Add(evaluator) | Change::Override(evaluator) = change {
                            finder.evaluator(&extension.name.text, evaluator);
                        }
                    }
                }
                ItemKind::Let { name, value, .. } if literal(&value).is_some() => lets.push((file, name, value)),
                _ => {}
            }
        }
    }
    for (file, name, value) in lets {
        finder.file = file;
        if let Some(role) = finder.role_of_constant(finder.place(name.span)) {
            finder.number(value.span, literal(&value).expect("it is one"), name.text, role);
        }
    }
    let mut found = finder.found;
    found.numbers.sort_by_key(|number| number.span);
    let mut counts = HashMap::new();
    for number in &mut found.numbers {
        let count = counts.entry(number.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            number.name += &format!(".{count}");
        }
        let line = checked.sources[number.span.file].line(number.span.start);
        number.fixed = pinned_lines.contains(&(number.span.file, line)).then_some(Fixed::Pinned);
    }
    found
}

impl Found {
    /// Leaves the numbers that may move, each with a range that keeps a `smoothstep` the way round that it is.
    pub fn keep_movable(&mut self) {
        self.numbers.retain(|number| number.fixed.is_none());
        for ends in self.ordered.iter().filter(|[low, high]| high.1 - low.1 >= GAP) {
            match ends.map(|(span, _)| self.numbers.binary_search_by_key(&span, |number| number.span).ok()) {
                [Some(low), high @ Some(_)] => self.numbers[low].range.below = high,
                [Some(low), None] => self.numbers[low].range.ends[1] = ends[1].1 - GAP,
                [None, Some(high)] => self.numbers[high].range.ends[0] = ends[0].1 + GAP,
                [None, None] => {}
            }
        }
    }
}

fn literal(expr: &Expr) -> Option<f32> {
    match &expr.kind {
        ExprKind::Int(value) => Some(*value as f32),
        ExprKind::Float(value) => Some(*value),
        ExprKind::Unary { op: UnaryOp::Negate, value } => literal(value).map(|value| -value),
        _ => None,
    }
}

impl Finder<'_> {
    fn place(&self, span: syntax::Span) -> Span {
        Span { file: self.file, start: span.start, end: span.end }
    }

    /// A `let` that is a literal may move if only weights and curves read it.
    fn role_of_constant(&self, name: Span) -> Option<&'static str> {
        let index = &self.checked.index;
        let definition = index.definitions.iter().position(|it| it.name_span == name)?;
        let mut roles =
            index.references.iter().filter(|it| it.definition == definition).map(|it| self.uses.get(&it.span));
        let first = *roles.next()??;
        roles.try_fold(first, |so_far, role| Some(if *role? == so_far { so_far } else { "" }))
    }

    fn number(&mut self, span: syntax::Span, value: f32, name: String, role: &str) {
        // A weight of 0 says "never", which is a rule and no matter of degree. So is a stand-in for 0 or infinity.
        if (1e-6..=1e6).contains(&value.abs()) || (value == 0.0 && role != "weight") {
            self.found.numbers.push(Number {
                name,
                span: self.place(span),
                fixed: None,
                range: Range::of(role, value),
            });
        }
    }

    fn evaluator(&mut self, choice: &str, evaluator: &Evaluator) {
        let path = format!("{choice}.{}", evaluator.name.text);
        let mut options = evaluator.options.iter().flat_map(|options| &options.items);
        if let Some(weight) = options.find(|option| option.name.as_ref().is_some_and(|name| name.text == "weight")) {
            self.expr(&weight.value, &format!("{path}.weight"), "weight");
        }
        for clause in &evaluator.clauses {
            if let ClauseKind::Pair { input, curve } = &clause.kind {
                self.expr(curve, &format!("{path}.{}", subject(input).unwrap_or("input")), "");
            }
        }
    }

    /// Conditions and whatever could be an int are left alone.
    fn expr(&mut self, expr: &Expr, path: &str, role: &'static str) {
        if let Some(value) = literal(expr) {
            return self.number(expr.span, value, path.to_owned(), role);
        }
        match &expr.kind {
            ExprKind::Name(name) => drop(self.uses.insert(self.place(name.span), role)),
            ExprKind::Paren(inner) => self.expr(inner, path, role),
            ExprKind::Unary { op: UnaryOp::Negate, value } => self.expr(value, path, ""),
            // `1 - …` turns a curve over.
            ExprKind::Binary { op: BinaryOp::Subtract, left, right } if literal(left) == Some(1.0) => {
                self.expr(right, path, "")
            }
            ExprKind::Binary {
                op: BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide,
                left,
                right,
            } => {
                [left, right].into_iter().for_each(|side| self.expr(side, path, ""));
            }
            ExprKind::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|arm| self.expr(arm, path, role))
            }
            ExprKind::Match { arms, .. } => {
                for arm in arms {
                    let variant = arm.variants.first().map_or("_", |variant| &variant.text);
                    self.expr(&arm.value, &format!("{path}.{variant}"), role);
                }
            }
            ExprKind::Call { name, args } => {
                if let ("smoothstep", [a, b]) = (name.text.as_str(), &args.items[..])
                    && let [Some(a), Some(b)] =
                        [a, b].map(|arg| Some((self.place(arg.value.span), literal(&arg.value)?)))
                {
                    self.found.ordered.push(if a.1 < b.1 { [a, b] } else { [b, a] });
                }
                let family = FAMILIES.iter().find(|family| family.name == name.text);
                for (position, arg) in args.items.iter().enumerate() {
                    let mut params = family.into_iter().flat_map(|family| family.params).map(|(param, _)| *param);
                    let param = match &arg.name {
                        Some(name) => params.find(|param| *param == name.text),
                        None => params.nth(position),
                    };
                    match (param, name.text.as_str()) {
                        (Some(param), _) => self.expr(&arg.value, &format!("{path}.{param}"), param),
                        (None, "min" | "max" | "clamp" | "lerp" | "abs" | "sqrt" | "exp" | "pow") => {
                            self.expr(&arg.value, path, "")
                        }
                        _ => {}
                    }
                }
            }
            ExprKind::Keys(keys) => {
                for (position, key) in keys.iter().enumerate() {
                    self.number(key.value.span, key.value.value, format!("{path}.key{}", position + 1), "key");
                }
                self.found.keyed_curves.push((self.place(expr.span), keys.clone()));
            }
            _ => {}
        }
    }
}

/// The first name that an input reads: `distance` in `normalize(threats.distance)`.
fn subject(input: &Expr) -> Option<&str> {
    match &input.kind {
        ExprKind::Name(name) | ExprKind::Field { field: name, .. } => Some(&name.text),
        ExprKind::Paren(inner) | ExprKind::Unary { value: inner, .. } => subject(inner),
        ExprKind::Call { args, .. } => args.items.iter().find_map(|arg| subject(&arg.value)),
        ExprKind::Binary { left, right, .. } => subject(left).or_else(|| subject(right)),
        _ => None,
    }
}
