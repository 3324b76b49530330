//! From the syntax tree to the outline: declarations and what they hold. `chains` adds the steps and links.

use std::collections::HashMap;

use usgraph_compiler::expr::FAMILIES;
use usgraph_dsl::syntax::{
    Args, Chain, Change, Choice, ClauseKind, Evaluator, Expr, ExprKind, Extension, Field, File, Item, ItemKind, Name,
    Span,
};
use usgraph_dsl::token::tokens;

use super::{Arguments, Kind, Library, Outline, Part, Slot};

/// What a comment between declarations starts with, to be drawn as a box.
pub const BOX: &str = "// box:";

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
        builder.boxes(file);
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

pub(super) fn required(name: &'static str, value: Span) -> Slot {
    Slot { name, value: Some(value), optional: None }
}

pub(super) fn optional(name: &'static str, value: Option<Span>, after: usize, lead: &'static str) -> Slot {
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

    pub fn push(&mut self, mut part: Part) -> usize {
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
            ItemKind::Let { name, params, value } => {
                let index = declare(Kind::Let, "let", name);
                self.part(index).slots.push(required("value", value.span));
                self.parameters_of(index, params, value.span.start);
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
            ItemKind::Targets { name, fields } => {
                let index = declare(Kind::Targets, "targets", name);
                self.fields(index, Kind::Field, &format!("field:{}.", name.text), fields, name.span.end);
                index
            }
            ItemKind::Event { name, options, fields } => {
                let index = declare(Kind::Event, "event", name);
                self.part(index).arguments = arguments(name, options.as_ref(), Vec::new());
                let from = options.as_ref().map_or(name.span, |options| options.span).end;
                self.fields(index, Kind::Field, &format!("field:{}.", name.text), fields, from);
                index
            }
            ItemKind::Task { name, params } => {
                let index = declare(Kind::Task, "task", name);
                self.parameters_of(index, params, span.end);
                index
            }
            ItemKind::Root(chain) => {
                let index = self.unnamed(Kind::Root, "root".into(), span, None);
                self.chains.push((index, span.end, Some(chain)));
                index
            }
            ItemKind::Sequence { name, params, body } => {
                let index = declare(Kind::Sequence, "sequence", name);
                self.parameters_of(index, params, body.chain.steps[0].arrow.start);
                self.clean_up(index, body.finally.as_ref(), body.chain.span.end);
                self.chains.push((index, body.chain.span.end, Some(&body.chain)));
                index
            }
            ItemKind::Extension(extension) => {
                let index = declare(Kind::Choice, "choice", &extension.name);
                self.extension(index, extension);
                index
            }
            ItemKind::Choice(choice) => {
                let index = declare(Kind::Choice, "choice", &choice.name);
                self.choice(index, choice);
                index
            }
        };
        self.part(index).doc.clone_from(&item.doc);
        self.part(index).prefixes.extend(item.override_word.map(|word| ("override", word)));
    }

    fn boxes(&mut self, file: &File) {
        for &span in &file.comments {
            let Some(title) = self.text[span.range()].strip_prefix(BOX).map(str::trim) else { continue };
            if !file.items.iter().any(|item| item.span.range().contains(&span.start)) {
                let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
                let id = format!("box:{}", words[..words.len().min(4)].join("_"));
                self.named(Kind::Box, id, &Name { text: title.to_owned(), span }, span, None);
            }
        }
    }

    /// They stand between the name and `end`.
    fn parameters_of(&mut self, index: usize, params: &[Field], end: usize) {
        let (from, prefix) = (self.outline[index].anchor.end, format!("param:{}.", self.outline[index].name));
        self.fields(index, Kind::Param, &prefix, params, from);
        let between = &self.text[from..end];
        let close = tokens(between).filter(|token| &between[token.span.range()] == ")").last();
        self.part(index).body = close.and_then(|close| self.brackets(from, from + close.span.end));
    }

    /// From the first opening bracket after `from`, to `end`.
    fn brackets(&self, from: usize, end: usize) -> Option<Span> {
        let rest = &self.text[from..end];
        let open = tokens(rest).find(|token| matches!(&rest[token.span.range()], "(" | "{"))?;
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
            self.evaluator(index, evaluator);
        }
        self.chains.push((index, choice.body.end, choice.fallback.as_ref()));
    }

    fn extension(&mut self, index: usize, extension: &'a Extension) {
        self.part(index).body = Some(extension.body);
        self.mark(index, "extend");
        for change in &extension.changes {
            match change {
                Change::Add(evaluator) => _ = self.evaluator(index, evaluator),
                Change::Override(evaluator) => {
                    let row = self.evaluator(index, evaluator);
                    self.mark(row, "override");
                }
                Change::Remove { name, span } => {
                    let row = self.row(index, name, *span);
                    self.mark(row, "remove");
                }
            }
        }
    }

    /// Notes the word that a part starts with.
    fn mark(&mut self, index: usize, word: &'static str) {
        let start = self.outline[index].span.start;
        self.part(index).prefixes.push((word, Span { start, end: start + word.len() }));
    }

    fn row(&mut self, choice: usize, name: &Name, span: Span) -> usize {
        let id = format!("evaluator:{}.{}", self.outline[choice].name, name.text);
        self.named(Kind::Evaluator, id, name, span, Some(choice))
    }

    fn evaluator(&mut self, choice: usize, evaluator: &'a Evaluator) -> usize {
        let row = self.row(choice, &evaluator.name, evaluator.span);
        let part = self.part(row);
        part.doc.clone_from(&evaluator.doc);
        part.arguments = arguments(&evaluator.name, evaluator.options.as_ref(), Vec::new());
        part.body = Some(evaluator.body);
        let chain_end = evaluator.chain.as_ref().map_or(evaluator.body.end, |chain| chain.span.end);
        self.clean_up(row, evaluator.finally.as_ref(), chain_end);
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
        row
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
}
