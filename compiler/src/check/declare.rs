//! The first pass: gives every declaration its id and its name, without looking into any expression.

use usgraph_dsl::syntax::{self, Field, Item, ItemKind, Name};

use super::checker::{Checker, Declared, Progress, StepName, ValueKind};
use super::files::place;
use crate::graph::Node;
use crate::ids::{ChoiceId, EvaluatorId, FileId, Id, SequenceId, Table};
use crate::index::DefinitionKind as Kind;
use crate::interface::{EnumName, GameFactor, List, Task};

/// The declarations that later passes turn into nodes and tests.
#[derive(Default)]
pub struct Outline<'a> {
    pub sequences: Table<SequenceId, WrittenSequence<'a>>,
    pub choices: Table<ChoiceId, WrittenChoice<'a>>,
    /// What an `override` or a `remove` has put out of use.
    pub replaced_sequences: Vec<(SequenceId, WrittenSequence<'a>)>,
    pub replaced_evaluators: Vec<(ChoiceId, FileId, &'a syntax::Evaluator)>,
}

pub struct WrittenSequence<'a> {
    pub file: FileId,
    pub doc: &'a str,
    pub name: &'a Name,
    pub params: &'a [Field],
    pub body: &'a syntax::Body,
}

pub struct WrittenChoice<'a> {
    pub file: FileId,
    pub doc: &'a str,
    pub written: &'a syntax::Choice,
    /// Its own and then those of its extensions. One that has been removed leaves a gap.
    pub evaluators: Vec<Option<(FileId, &'a syntax::Evaluator)>>,
}

impl<'a> Checker<'a> {
    pub fn declare(&mut self) -> Outline<'a> {
        let mut outline = Outline::default();
        // Enums go first, since any type may name one.
        for (file, item) in &self.files.items {
            self.file = *file;
            match &item.kind {
                ItemKind::Enum { name, variants } => self.declare_enum(item, name, Some(variants)),
                ItemKind::Broken { keyword, name: Some(name) } if keyword == "enum" => {
                    self.declare_enum(item, name, None)
                }
                _ => {}
            }
            if let ItemKind::Broken { keyword, name } = &item.kind {
                // A block declares more names than its own, and an unclosed one swallows its neighbours.
                let text = &self.files.sources[*file].text[item.span.range()];
                if name.is_none()
                    || matches!(keyword.as_str(), "graph" | "enum" | "targets" | "event" | "task" | "choice")
                {
                    self.doubtful.extend(text.split(|c: char| !c.is_alphanumeric() && c != '_'));
                }
            }
        }
        for (file, item) in self.files.items.iter().filter(|(_, item)| item.override_word.is_none()) {
            self.file = *file;
            self.declare_item(item, &mut outline);
        }
        // Events go last, since their ids follow those of the target lists.
        for (file, item) in &self.files.items {
            if let ItemKind::Event { name, options, fields } = &item.kind {
                self.file = *file;
                self.declare_event(item, name, options.as_ref(), fields);
            }
        }
        self.apply_variants(&mut outline);
        self.sequence_names = outline.sequences.iter().map(|it| place(it.file, it.name.span)).collect();
        let mut ids = (0..).map(EvaluatorId::new);
        for choice in outline.choices.iter() {
            self.evaluator_ids.push(choice.evaluators.iter().map(|kept| kept.and_then(|_| ids.next())).collect());
        }
        outline
    }

    fn declare_item(&mut self, item: &'a Item, outline: &mut Outline<'a>) {
        match &item.kind {
            ItemKind::Let { name, params, value } => {
                let definition = self.define(Kind::Let, name, &item.doc, item.span, None);
                self.name_value(name, definition, ValueKind::Let { params, value });
                self.declare_parameters(name, params, definition);
            }
            ItemKind::Curve { name, value } => self.declare_value(Kind::Curve, item, name, ValueKind::Curve(value)),
            ItemKind::Factor { name, of, value: Some(value) } => {
                self.declare_value(Kind::Factor, item, name, ValueKind::Factor { of: of.as_ref(), value });
            }
            ItemKind::Factor { name, of, value: None } => {
                let span = self.place(name.span);
                let factor = GameFactor { name: name.text.clone(), doc: item.doc.clone(), of: None, span };
                let id = self.interface.factors.push(factor);
                self.declare_value(Kind::Factor, item, name, ValueKind::GameFactor { id, of: of.as_ref() });
            }
            ItemKind::Blackboard(keys) => keys.iter().for_each(|key| self.declare_key(key)),
            ItemKind::Targets { name, fields } => self.declare_list(item, name, fields),
            ItemKind::Task { name, params } => self.declare_task(item, name, params),
            ItemKind::Sequence { name, params, body } => {
                let id =
                    outline.sequences.push(WrittenSequence { file: self.file, doc: &item.doc, name, params, body });
                let definition = self.declare_step(Kind::Sequence, item, name, StepName::Node(Node::Sequence(id)));
                self.declare_parameters(name, params, definition);
            }
            ItemKind::Choice(choice) => self.declare_choice(item, choice, outline),
            ItemKind::Broken { keyword, name: Some(name) } => match keyword.as_str() {
                "let" => self.declare_value(Kind::Let, item, name, ValueKind::Broken),
                "factor" => self.declare_value(Kind::Factor, item, name, ValueKind::Broken),
                "curve" => self.declare_value(Kind::Curve, item, name, ValueKind::Broken),
                "targets" => self.declare_value(Kind::Targets, item, name, ValueKind::Broken),
                "event" => self.declare_value(Kind::Event, item, name, ValueKind::Broken),
                "task" => _ = self.declare_step(Kind::Task, item, name, StepName::Broken),
                "sequence" => _ = self.declare_step(Kind::Sequence, item, name, StepName::Broken),
                "choice" => _ = self.declare_step(Kind::Choice, item, name, StepName::Broken),
                _ => {}
            },
            _ => {}
        }
    }

    fn declare_enum(&mut self, item: &'a Item, name: &'a Name, variants: Option<&'a [syntax::Variant]>) {
        let definition = self.define(Kind::Enum, name, &item.doc, item.span, None);
        let called = EnumName::Declared(name.text.clone());
        let id = variants.and_then(|variants| self.enumeration(called, &item.doc, variants, name.span, definition));
        match self.enum_names.get(name.text.as_str()) {
            Some(&(_, first)) => self.doubled("there is an enum", name, self.defined_at(first), "rename one of them"),
            None => _ = self.enum_names.insert(&name.text, (id, definition)),
        }
    }

    fn declare_value(&mut self, kind: Kind, item: &Item, name: &'a Name, value: ValueKind<'a>) {
        let definition = self.define(kind, name, &item.doc, item.span, None);
        self.name_value(name, definition, value);
    }

    pub fn name_value(&mut self, name: &'a Name, definition: usize, kind: ValueKind<'a>) {
        match self.value_names.get(name.text.as_str()) {
            Some(&first) => {
                let hint =
                    "rename one of them: keys, `let`s, target lists, events, factors and curves share their names";
                self.doubled("the graph declares", name, self.defined_at(self.values[first].definition), hint);
            }
            None => _ = self.value_names.insert(&name.text, self.values.len()),
        }
        self.values.push(Declared {
            name,
            file: self.file,
            definition,
            kind,
            progress: Progress::Waiting,
            replaces: None,
        });
    }

    fn declare_step(&mut self, kind: Kind, item: &Item, name: &'a Name, step: StepName) -> usize {
        let definition = self.define(kind, name, &item.doc, item.span, None);
        match self.step_names.get(name.text.as_str()) {
            Some(&(_, first)) => {
                let hint = "rename one of them: tasks, sequences and choices share their names";
                self.doubled("the graph declares", name, self.defined_at(first), hint);
            }
            None => _ = self.step_names.insert(&name.text, (step, definition)),
        }
        definition
    }

    fn declare_key(&mut self, field: &'a Field) {
        let (member, variable) = self.variable(field, Kind::Key, None, EnumName::Key(field.name.text.clone()));
        let kind = match member.ty {
            Some(_) => ValueKind::Key(self.interface.keys.push(variable), field),
            None => ValueKind::Broken,
        };
        self.name_value(&field.name, member.definition, kind);
    }

    fn declare_list(&mut self, item: &Item, name: &'a Name, fields: &'a [Field]) {
        let definition = self.define(Kind::Targets, name, &item.doc, item.span, None);
        let enum_name = |field| EnumName::Field { list: name.text.clone(), field };
        let (members, fields) = self.members(fields, Kind::Field, definition, enum_name);
        self.fields.push(members);
        let list = List { name: name.text.clone(), doc: item.doc.clone(), fields, span: self.place(name.span) };
        let id = self.interface.lists.push(list);
        self.name_value(name, definition, ValueKind::List(id));
    }

    fn declare_task(&mut self, item: &Item, name: &'a Name, params: &'a [Field]) {
        let definition = self.declare_step(Kind::Task, item, name, StepName::Task(self.interface.tasks.next_id()));
        let written: Vec<String> = params.iter().map(|param| self.text(param.span)).collect();
        if !written.is_empty() {
            self.index.definitions[definition].type_text = format!("({})", written.join(", "));
        }
        let enum_name = |param| EnumName::Param { task: name.text.clone(), param };
        let (members, params) = self.members(params, Kind::Parameter, definition, enum_name);
        self.params.push(members);
        let span = self.place(name.span);
        self.interface.tasks.push(Task { name: name.text.clone(), doc: item.doc.clone(), params, span });
    }

    fn declare_choice(&mut self, item: &'a Item, written: &'a syntax::Choice, outline: &mut Outline<'a>) {
        let id =
            outline.choices.push(WrittenChoice { file: self.file, doc: &item.doc, written, evaluators: Vec::new() });
        let definition = self.declare_step(Kind::Choice, item, &written.name, StepName::Node(Node::Choice(id)));
        self.choice_definitions.push(definition);
        written.evaluators.iter().for_each(|evaluator| self.declare_evaluator(id, evaluator, outline));
    }

    pub fn declare_evaluator(&mut self, choice: ChoiceId, written: &'a syntax::Evaluator, outline: &mut Outline<'a>) {
        let syntax::Evaluator { name, doc, span, .. } = written;
        let definition = self.define(Kind::Evaluator, name, doc, *span, Some(self.choice_definitions[choice]));
        let evaluators = &mut outline.choices[choice].evaluators;
        match self.evaluator_names.get(&(choice, name.text.as_str())) {
            Some(&(_, first)) => {
                let first = self.defined_at(first);
                let hint = if first.file == self.file {
                    "rename one of them"
                } else {
                    "rename it, or write `override evaluator`"
                };
                self.doubled("this choice has an evaluator", name, first, hint);
            }
            None => _ = self.evaluator_names.insert((choice, &name.text), (evaluators.len(), definition)),
        }
        evaluators.push(Some((self.file, written)));
    }
}
