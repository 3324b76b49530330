//! `extend`, `override` and `remove`: decides which declaration holds for each name, before any is looked into.

use std::collections::{BTreeMap, HashMap, HashSet};

use usgraph_dsl::syntax::{self, Change, Field, Item, ItemKind, Name};

use super::checker::{Checker, Declared, Progress, StepName, ValueKind};
use super::declare::{Outline, WrittenSequence};
use super::files::{MAIN, place};
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::Node;
use crate::ids::{ChoiceId, FileId};
use crate::index::DefinitionKind as Kind;
use crate::interface::GameFactor;

/// The libraries of each file that has been asked about.
type Libraries = HashMap<FileId, HashSet<FileId>>;

/// An `override` or a `remove`.
struct Claim<'a, T> {
    file: FileId,
    name: &'a Name,
    /// None for a `remove`.
    with: Option<T>,
}

impl<'a> Checker<'a> {
    pub fn apply_variants(&mut self, outline: &mut Outline<'a>) {
        let libraries = &mut Libraries::new();
        let mut claims: BTreeMap<usize, Vec<Claim<&Item>>> = BTreeMap::new();
        for (file, item) in self.files.items.iter().filter(|(_, item)| item.override_word.is_some()) {
            self.file = *file;
            if let Some((name, definition)) = self.overridden(item, libraries) {
                claims.entry(definition).or_default().push(Claim { file: *file, name, with: Some(item) });
            }
        }
        for mut claims in claims.into_values() {
            self.settle(&mut claims, libraries);
            let last = claims.len() - 1;
            for (at, Claim { file, name, with }) in claims.into_iter().enumerate() {
                self.file = file;
                self.replace(name, with.expect("only an evaluator is removed"), at == last, outline);
            }
        }
        self.extend_choices(outline, libraries);
    }

    fn uses(&self, file: FileId, library: FileId, libraries: &mut Libraries) -> bool {
        libraries.entry(file).or_insert_with(|| self.files.used_by(file)).contains(&library)
    }

    /// The name of an `override`, and the definition that it replaces.
    fn overridden(&mut self, item: &'a Item, libraries: &mut Libraries) -> Option<(&'a Name, usize)> {
        let (name, kind, wanted) = match &item.kind {
            ItemKind::Let { name, .. } => (name, Kind::Let, "a `let`"),
            ItemKind::Factor { name, .. } => (name, Kind::Factor, "a factor"),
            ItemKind::Curve { name, .. } => (name, Kind::Curve, "a curve"),
            ItemKind::Sequence { name, .. } => (name, Kind::Sequence, "a sequence"),
            _ => unreachable!("the grammar lets nothing else follow `override`"),
        };
        let found = match kind {
            Kind::Sequence => self.step_names.get(name.text.as_str()).map(|&(_, definition)| definition),
            _ => self.value_names.get(name.text.as_str()).map(|&position| self.values[position].definition),
        };
        let Some(definition) = found else {
            let error = self.at(
                Code::UnknownName,
                name.span,
                format!("there is no `{}` to override", name.text),
                "unknown name",
            );
            let error = error.hint("`use` the library that declares it, or remove `override`");
            let alike = self.index.definitions.iter().filter(|it| it.kind == kind).map(|it| it.name.as_str());
            return self.fail_if(self.unknown(error, name, alike));
        };
        self.refer(name, definition);
        let declared = self.defined_at(definition);
        if self.index.definitions[definition].kind != kind {
            return self
                .fail(self.wrong_kind(name, definition, wanted).hint("an `override` keeps the kind and the type"));
        } else if !self.uses(self.file, declared.file, libraries) {
            let message = format!("`{}` is not from a library that this file uses", name.text);
            let error =
                self.at(Code::Variant, name.span, message, "cannot override it").label(declared, "declared here");
            return self
                .fail(error.hint("`use` the library that declares it; in its own file, change the declaration"));
        }
        Some((name, definition))
    }

    /// Puts last the claim that wins: the one whose file uses those of all the others.
    fn settle<T>(&mut self, claims: &mut [Claim<T>], libraries: &mut Libraries) {
        let last = claims.len() - 1;
        let winner = (0..=last)
            .reduce(|best, next| if self.uses(claims[next].file, claims[best].file, libraries) { next } else { best });
        claims.swap(winner.unwrap_or(last), last);
        let (others, winner) = (&claims[..last], &claims[last]);
        let clash = others.iter().find(|other| match self.uses(winner.file, other.file, libraries) {
            true => other.with.is_none(),
            false => other.with.is_some() || winner.with.is_some() || other.file == winner.file,
        });
        let Some(other) = clash else { return };
        let [here, there] = [winner, other].map(|claim| place(claim.file, claim.name.span));
        let name = &winner.name.text;
        let error = if self.uses(winner.file, other.file, libraries) {
            Diagnostic::new(Code::Variant, format!("`{name}` is no longer there"), here, "nothing to change")
                .label(there, "removed here")
                .hint("add an evaluator of another name")
        } else {
            Diagnostic::new(Code::Variant, format!("`{name}` is overridden twice"), there, "here")
                .label(here, "and here")
                .hint("let the file that should win `use` the other, or override it again in a file that uses both")
        };
        self.add(error);
    }

    /// An override that does not win is still checked, so that its names are known to editors.
    fn replace(&mut self, name: &'a Name, item: &'a Item, wins: bool, outline: &mut Outline<'a>) {
        let kind = match &item.kind {
            ItemKind::Sequence { params, body, .. } => {
                let (StepName::Node(Node::Sequence(id)), definition) = self.step_names[name.text.as_str()] else {
                    return;
                };
                self.declare_parameters(name, params, definition);
                let original = &outline.sequences[id];
                self.same_signature(name, params, (original.file, original.name, original.params));
                let mut written = WrittenSequence { file: self.file, doc: &item.doc, name, params, body };
                if wins {
                    std::mem::swap(&mut written, &mut outline.sequences[id]);
                }
                return outline.replaced_sequences.push((id, written));
            }
            ItemKind::Let { params, value, .. } => {
                self.declare_parameters(name, params, self.values[self.value_names[name.text.as_str()]].definition);
                ValueKind::Let { params, value }
            }
            ItemKind::Curve { value, .. } => ValueKind::Curve(value),
            ItemKind::Factor { of, value: Some(value), .. } => ValueKind::Factor { of: of.as_ref(), value },
            ItemKind::Factor { of, .. } => match self.values[self.value_names[name.text.as_str()]].kind {
                ValueKind::GameFactor { id, .. } => ValueKind::GameFactor { id, of: of.as_ref() },
                _ if !wins => return,
                _ => {
                    let span = self.place(name.span);
                    let factor = GameFactor { name: name.text.clone(), doc: item.doc.clone(), of: None, span };
                    ValueKind::GameFactor { id: self.interface.factors.push(factor), of: of.as_ref() }
                }
            },
            _ => return,
        };
        let original = self.value_names[name.text.as_str()];
        if wins {
            self.value_names.insert(&name.text, self.values.len());
        }
        let (file, definition, progress) = (self.file, self.values[original].definition, Progress::Waiting);
        self.values.push(Declared { name, file, definition, kind, progress, replaces: Some(original) });
    }

    /// Ranges and defaults may differ.
    pub fn same_signature(
        &mut self,
        name: &Name,
        params: &[Field],
        (file, declared, known): (FileId, &Name, &[Field]),
    ) -> bool {
        let signature = |params: &[Field]| {
            let typed = params.iter().map(|param| match &param.ty.kind {
                syntax::TypeKind::Named { name, .. } => format!("{}: {}", param.name.text, name.text),
                syntax::TypeKind::Enum(_) => format!("{}: enum", param.name.text),
            });
            typed.collect::<Vec<_>>().join(", ")
        };
        let same = signature(params) == signature(known);
        if !same {
            let message = format!("this `{}` has other parameters than the one that it replaces", name.text);
            let error = self.at(Code::Type, name.span, message, "other parameters");
            let hint = format!("write `{}({})`", name.text, signature(known));
            self.add(error.label(place(file, declared.span), "declared here").hint(hint));
        }
        same
    }

    fn extend_choices(&mut self, outline: &mut Outline<'a>, libraries: &mut Libraries) {
        let extensions = self.files.items.iter().filter_map(|(file, item)| match &item.kind {
            ItemKind::Extension(extension) => Some((*file, extension)),
            _ => None,
        });
        let mut extensions: Vec<_> = extensions.collect();
        extensions.sort_by_key(|(file, _)| (*file == MAIN, *file));
        let mut claims: BTreeMap<(ChoiceId, &str), Vec<Claim<&syntax::Evaluator>>> = BTreeMap::new();
        for (file, extension) in extensions {
            self.file = file;
            let Some(id) = self.choice_named(&extension.name, "`extend` takes a choice; a sequence takes `override`")
            else {
                continue;
            };
            for change in &extension.changes {
                let (name, with) = match change {
                    Change::Add(evaluator) => {
                        self.declare_evaluator(id, evaluator, outline);
                        continue;
                    }
                    Change::Override(evaluator) => (&evaluator.name, Some(evaluator)),
                    Change::Remove { name, .. } => (name, None),
                };
                claims.entry((id, &name.text)).or_default().push(Claim { file, name, with });
            }
        }
        for ((id, _), claims) in claims {
            self.change_evaluator(id, claims, outline, libraries);
        }
    }

    fn change_evaluator(
        &mut self,
        id: ChoiceId,
        mut claims: Vec<Claim<'a, &'a syntax::Evaluator>>,
        outline: &mut Outline<'a>,
        libraries: &mut Libraries,
    ) {
        let choice = &mut outline.choices[id];
        let mut found = None;
        for claim in &claims {
            self.file = claim.file;
            found = self.evaluator_named(
                id,
                &choice.written.name,
                claim.name,
                "name one of its evaluators; a new one needs no `override`",
            );
        }
        let Some(position) = found else { return };
        self.settle(&mut claims, libraries);
        for Claim { file, with, .. } in claims {
            let replaced = std::mem::replace(&mut choice.evaluators[position], with.map(|written| (file, written)));
            outline.replaced_evaluators.extend(replaced.map(|(file, written)| (id, file, written)));
        }
    }
}
