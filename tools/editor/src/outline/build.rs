//! From the syntax tree to the outline: declarations and what they hold. `chains` adds the steps and links.

use std::collections::HashMap;

use usgraph_compiler::expr::FAMILIES;
use usgraph_dsl::syntax::{Args, Chain, Choice, ClauseKind, Expr, ExprKind, Field, File, Item, ItemKind, Name, Span};

use super::{Arguments, Kind, Library, Outline, Part, Slot};

/// A chain, with its owner and where it goes. Chains wait until every name that they may use is known.
pub(super) type Pending<'a> = (usize, usize, Option<&'a Chain>);

pub(super) struct Builder<'a> {
    pub outline: Outline,
    pub text: &'a str,
    chains: Vec<Pending<'a>>,
    occurrences: HashMap<String, usize>,
}

impl Outline {
    pub fn new(text: &str, file: &File, libraries: &[Library]) -> Self {
        let mut builder = Builder { outline: Self::default(), text, chains: Vec::new(), occurrences: HashMap::new() };
        for item in &file.items {
            builder.item(item);
        }
        let has = |kind| builder.outline.parts.iter().any(|part| part.kind == kind);
        if has(Kind::Graph) && builder.outline.find("root").is_none() {
            let root = builder.unnamed(Kind::Root, "root".into(), Span::default(), None);
            builder.chains.push((root, 0, None));
        }
        for library in libraries {
            builder.import(library);
        }
        for pending in std::mem::take(&mut builder.chains) {
            builder.chain(pending);
        }
        builder.outline
    }
}

fn required(name: &'static str, value: Span) -> Slot {
    Slot { name, value: Some(value), optional: None }
}

fn optional(name: &'static str, value: Option<Span>, after: usize, lead: &'static str) -> Slot {
    Slot { name, value, optional: Some((after, lead)) }
}

pub(super) fn arguments(name: &Name, written: Option<&Args>, positions: Vec<String>) -> Option<Arguments> {
    Some(Arguments { after: name.span.end, written: written.cloned(), positions })
}

/// The first call of a family in the arithmetic of a curve.
fn family_call(curve: &Expr) -> Option<(Span, &Name, &Args)> {
    match &curve.kind {
        ExprKind::Call { name, args } if FAMILIES.iter().any(|family| family.name == name.text) => {
            Some((curve.span, name, args))
        }
        ExprKind::Paren(value) | ExprKind::Unary { value, .. } => family_call(value),
        ExprKind::Binary { left, right, .. } => family_call(left).or_else(|| family_call(right)),
        _ => None,
    }
}

impl<'a> Builder<'a> {
    pub fn part(&mut self, index: usize) -> &mut Part {
        &mut self.outline.parts[index]
    }

    fn push(&mut self, mut part: Part) -> usize {
        let index = self.outline.parts.len();
        let count = self.occurrences.entry(part.id.clone()).or_default();
        *count += 1;
        if *count > 1 {
            part.id = format!("{}#{count}", part.id);
        }
        let broken_node = part.kind == Kind::Broken && ["choice:", "sequence:"].iter().any(|k| part.id.starts_with(k));
        if part.kind.is_shared() || part.kind == Kind::Task || broken_node {
            self.outline.steps.entry(part.name.clone()).or_insert(index);
        }
        self.outline.ids.insert(part.id.clone(), index);
        self.outline.parts.push(part);
        index
    }

    fn unnamed(&mut self, kind: Kind, id: String, span: Span, parent: Option<usize>) -> usize {
        self.named(kind, id, &Name { text: String::new(), span }, span, parent)
    }

    pub fn named(&mut self, kind: Kind, id: String, name: &Name, span: Span, parent: Option<usize>) -> usize {
        self.push(Part {
            id,
            kind,
            name: name.text.clone(),
            anchor: name.span,
            span,
            doc: String::new(),
            parent,
            slots: Vec::new(),
            arguments: None,
            body: None,
            outputs: Vec::new(),
            prefixes: Vec::new(),
            family: None,
            compound: false,
            library: None,
        })
    }

    fn item(&mut self, item: &'a Item) {
        let span = item.span;
        let mut declare =
            |kind, word: &str, name: &Name| self.named(kind, format!("{word}:{}", name.text), name, span, None);
        let index = match &item.kind {
            ItemKind::Graph(name) => self.named(Kind::Graph, "graph".into(), name, span, None),
            ItemKind::Use(path) => declare(Kind::Use, "use", &Name { text: path.value.clone(), span: path.span }),
            ItemKind::Test { name, .. } => {
                declare(Kind::Test, "test", &Name { text: name.value.clone(), span: name.span })
            }
            ItemKind::Broken { keyword, name: Some(name) } => declare(Kind::Broken, keyword, name),
            ItemKind::Broken { keyword, name: None } => self.unnamed(Kind::Broken, keyword.clone(), span, None),
            ItemKind::Enum { name, .. } => {
                let index = declare(Kind::Enum, "enum", name);
                let variants = self.brackets(name.span.end, span.end);
                self.part(index).slots.extend(variants.map(|variants| required("variants", variants)));
                index
            }
            ItemKind::Let { name, value, .. } => {
                let index = declare(Kind::Let, "let", name);
                self.part(index).slots.push(required("value", value.span));
                index
            }
            ItemKind::Factor { name, of, value } => {
                let index = declare(Kind::Factor, "factor", name);
                let after = if value.is_some() { name.span.end } else { span.end };
                let slot = optional("value", value.as_ref().map(|value| value.span), after, " = ");
                self.part(index).slots.push(of.as_ref().map_or(slot, |list| required("of", list.span)));
                index
            }
            ItemKind::Curve { name, value } => {
                let index = declare(Kind::Curve, "curve", name);
                self.curve(index, value);
                index
            }
            ItemKind::Blackboard(keys) => {
                let index = self.unnamed(Kind::Blackboard, "blackboard".into(), span, None);
                self.fields(index, Kind::Key, "key:", keys, span.start);
                index
            }
            ItemKind::Targets { name, fields } | ItemKind::Event { name, fields, .. } => {
                let index = declare(Kind::Targets, "targets", name);
                self.fields(index, Kind::Field, &format!("field:{}.", name.text), fields, name.span.end);
                index
            }
            ItemKind::Task { name, params } => {
                let index = declare(Kind::Task, "task", name);
                self.fields(index, Kind::Param, &format!("param:{}.", name.text), params, name.span.end);
                index
            }
            ItemKind::Root(chain) => {
                let index = self.unnamed(Kind::Root, "root".into(), span, None);
                self.chains.push((index, span.end, Some(chain)));
                index
            }
            ItemKind::Extension(_) => return,
            ItemKind::Sequence { name, body: usgraph_dsl::syntax::Body { chain, .. }, .. } => {
                let index = declare(Kind::Sequence, "sequence", name);
                self.chains.push((index, chain.span.end, Some(chain)));
                index
            }
            ItemKind::Choice(choice) => {
                let index = declare(Kind::Choice, "choice", &choice.name);
                self.choice(index, choice);
                index
            }
        };
        self.part(index).doc.clone_from(&item.doc);
    }

    /// From the first opening bracket after `from`, to `end`.
    fn brackets(&self, from: usize, end: usize) -> Option<Span> {
        let rest = &self.text[from..end];
        let open = usgraph_dsl::token::tokens(rest).find(|token| matches!(&rest[token.span.range()], "(" | "{"))?;
        Some(Span { start: from + open.span.start, end })
    }

    fn fields(&mut self, parent: usize, kind: Kind, prefix: &str, fields: &[Field], from: usize) {
        self.part(parent).body = self.brackets(from, self.outline[parent].span.end);
        for field in fields {
            let index = self.named(kind, format!("{prefix}{}", field.name.text), &field.name, field.span, Some(parent));
            let default = field.default.as_ref().map(|value| value.span);
            let part = self.part(index);
            part.doc.clone_from(&field.doc);
            part.slots = vec![required("type", field.ty.span), optional("default", default, field.ty.span.end, " = ")];
        }
    }

    fn choice(&mut self, index: usize, choice: &'a Choice) {
        self.part(index).arguments = arguments(&choice.name, choice.options.as_ref(), Vec::new());
        self.part(index).body = Some(choice.body);
        for evaluator in &choice.evaluators {
            let id = format!("evaluator:{}.{}", choice.name.text, evaluator.name.text);
            let row = self.named(Kind::Evaluator, id, &evaluator.name, evaluator.span, Some(index));
            let chain_end = evaluator.chain.as_ref().map_or(evaluator.body.end, |chain| chain.span.end);
            let part = self.part(row);
            part.doc.clone_from(&evaluator.doc);
            part.arguments = arguments(&evaluator.name, evaluator.options.as_ref(), Vec::new());
            part.body = Some(evaluator.body);
            part.slots.push(optional(
                "finally",
                evaluator.finally.as_ref().map(|call| call.span),
                chain_end,
                " finally ",
            ));
            for (number, clause) in evaluator.clauses.iter().enumerate() {
                let (kind, slot) = match &clause.kind {
                    ClauseKind::When(condition) => (Kind::When, required("condition", condition.span)),
                    ClauseKind::While(condition) => (Kind::While, required("condition", condition.span)),
                    ClauseKind::Pair { input, .. } => (Kind::Pair, required("input", input.span)),
                };
                let child = self.unnamed(kind, format!("{}[{number}]", self.outline[row].id), clause.span, Some(row));
                self.part(child).slots.push(slot);
                if let ClauseKind::Pair { curve, .. } = &clause.kind {
                    self.curve(child, curve);
                }
            }
            self.chains.push((row, evaluator.body.end, evaluator.chain.as_ref()));
        }
        self.chains.push((index, choice.body.end, choice.fallback.as_ref()));
    }

    fn curve(&mut self, index: usize, curve: &Expr) {
        self.part(index).slots.push(required("curve", curve.span));
        let (name, written) = match &curve.kind {
            ExprKind::Name(name) => (name, None),
            ExprKind::Keys(keys) => {
                self.part(index).family = Some("keys");
                self.part(index).body = self.brackets(curve.span.start, curve.span.end);
                for (number, key) in keys.iter().enumerate() {
                    let point = self.unnamed(
                        Kind::Point,
                        format!("{}[{number}]", self.outline[index].id),
                        key.span,
                        Some(index),
                    );
                    let mode = optional("mode", key.mode.as_ref().map(|mode| mode.span), key.value.span.end, " ");
                    self.part(point).slots =
                        vec![required("time", key.time.span), required("value", key.value.span), mode];
                }
                return;
            }
            _ => {
                let Some((call, name, args)) = family_call(curve) else { return };
                self.part(index).compound = call != curve.span;
                (name, Some(args))
            }
        };
        if let Some(family) = FAMILIES.iter().find(|family| family.name == name.text) {
            let positions = family.params.iter().map(|(name, _)| (*name).to_owned()).collect();
            self.part(index).arguments = arguments(name, written, positions);
            self.part(index).family = Some(family.name);
        }
    }

    /// Adds what a library declares, without its insides.
    fn import(&mut self, library: &Library) {
        let mut moved = HashMap::new();
        for (index, part) in library.outline.own() {
            let wanted = matches!(part.kind, Kind::Task | Kind::Param | Kind::Field | Kind::Enum | Kind::Point);
            let parent = part.parent.and_then(|parent| moved.get(&parent).copied());
            if (wanted || part.kind.is_value() || part.kind.is_shared())
                && (part.kind != Kind::Point || parent.is_some())
            {
                let library = Some(library.path.clone());
                moved.insert(index, self.push(Part { parent, outputs: Vec::new(), library, ..part.clone() }));
            }
        }
    }
}
