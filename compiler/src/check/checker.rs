//! What the passes of the checks share. A function that gives `None` has reported why, or has met something whose
//! fault was reported before; so one fault makes one error.

use std::collections::{HashMap, HashSet};

use usgraph_dsl::syntax::{self, Expr, Field, Name};

use super::files::{Files, MAIN, place};
use super::limits::MAX_OPERATIONS;
use super::report::Report;
use super::value::{Scope, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::Exprs;
use crate::graph::Node;
use crate::ids::{ChoiceId, EnumId, EvaluatorId, ExprId, FactorId, FileId, KeyId, ListId, SequenceId, Table, TaskId};
use crate::index::{Definition, DefinitionKind, Index, Reference};
use crate::interface::{Interface, Type};
use crate::source::Span;

pub struct Checker<'a> {
    pub files: &'a Files,
    pub report: Report,
    /// The file that holds what is being checked.
    pub file: FileId,
    pub scope: Scope,
    pub interface: Interface,
    pub exprs: Exprs,
    pub index: Index,

    pub values: Vec<Declared<'a>>,
    /// Positions in `values`.
    pub value_names: HashMap<&'a str, usize>,
    /// This and the next two come with positions among the index's definitions.
    pub step_names: HashMap<&'a str, (StepName, usize)>,
    pub enum_names: HashMap<&'a str, (Option<EnumId>, usize)>,
    pub evaluator_names: HashMap<(ChoiceId, &'a str), (usize, usize)>,
    /// By the position that `evaluator_names` gives. None for one that has been removed.
    pub evaluator_ids: Table<ChoiceId, Vec<Option<EvaluatorId>>>,
    pub choice_definitions: Table<ChoiceId, usize>,
    /// For each name, its number and definition in every enum that has it.
    pub variants: HashMap<&'a str, HashMap<EnumId, (i32, usize)>>,
    pub fields: Table<ListId, Vec<Member<'a>>>,
    pub params: Table<TaskId, Vec<Member<'a>>>,
    /// The parameters of each sequence and function, by the place of its name.
    pub signatures: HashMap<Span, Vec<Member<'a>>>,
    /// The place of the name of each sequence that is in use.
    pub sequence_names: Table<SequenceId, Span>,
    /// The words of the declarations that could not be parsed. Any of them may be a name that one declares.
    pub doubtful: HashSet<&'a str>,

    /// The values that the one being resolved has asked for too early, and where.
    pub awaited: Vec<(usize, Span)>,
    pub responses: HashMap<(ExprId, ExprId), ExprId>,
    pub curve_sizes: HashMap<ExprId, usize>,
    /// Operations made or rebuilt that `exprs` may not show, since it shares and folds them.
    pub spent: usize,
    /// The limit on operations has been passed, and no more expressions are built.
    pub overgrown: bool,
}

/// A name in the name space of values.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub name: &'a Name,
    pub file: FileId,
    pub definition: usize,
    pub kind: ValueKind<'a>,
    pub progress: Progress,
    /// For an `override`: the position of the first declaration of its name.
    pub replaces: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum ValueKind<'a> {
    Let { params: &'a [Field], value: &'a Expr },
    Factor { of: Option<&'a Name>, value: &'a Expr },
    Curve(&'a Expr),
    Key(KeyId, &'a Field),
    List(ListId),
    Event(ListId, Option<&'a syntax::Args>),
    GameFactor { id: FactorId, of: Option<&'a Name> },
    Broken,
}

#[derive(Clone, Copy)]
pub enum Progress {
    Waiting,
    Started,
    /// A key or a list has no value here, and neither has a declaration with an error.
    Done {
        value: Option<Value>,
        record: Option<ListId>,
    },
}

#[derive(Clone, Copy)]
pub enum StepName {
    Task(TaskId),
    Node(Node),
    Broken,
}

/// A field or a parameter.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub field: &'a Field,
    pub definition: usize,
    pub ty: Option<Type>,
    /// Only of a parameter.
    pub default: Option<Value>,
    /// Only of a parameter of a sequence or a function.
    pub range: Option<[f32; 2]>,
    /// Only of a function's parameter: whether a sum reads it.
    pub summed: bool,
}

impl<'a> Checker<'a> {
    pub fn new(files: &'a Files, report: Report) -> Self {
        Self {
            files,
            report,
            file: MAIN,
            scope: Scope::default(),
            interface: Interface::default(),
            exprs: Exprs::default(),
            index: Index::default(),
            values: Vec::new(),
            value_names: HashMap::new(),
            step_names: HashMap::new(),
            enum_names: HashMap::new(),
            evaluator_names: HashMap::new(),
            evaluator_ids: Table::default(),
            choice_definitions: Table::default(),
            variants: HashMap::new(),
            fields: Table::default(),
            params: Table::default(),
            signatures: HashMap::new(),
            sequence_names: Table::default(),
            doubtful: HashSet::new(),
            awaited: Vec::new(),
            responses: HashMap::new(),
            curve_sizes: HashMap::new(),
            spent: 0,
            overgrown: false,
        }
    }

    pub fn place(&self, span: syntax::Span) -> Span {
        place(self.file, span)
    }

    pub fn text(&self, span: syntax::Span) -> String {
        self.files.one_line(self.place(span))
    }

    /// A diagnostic at a place in the current file, yet to be reported.
    pub fn at(
        &self,
        code: Code,
        span: syntax::Span,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(code, message, self.place(span), label)
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.report.add(diagnostic);
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report.add(error);
        None
    }

    /// Reports a name that is not among `candidates`, unless text that could not be read may declare it.
    pub fn unknown<'b>(
        &self,
        error: Diagnostic,
        name: &Name,
        candidates: impl Iterator<Item = &'b str>,
    ) -> Option<Diagnostic> {
        let excused = self.files.incomplete || self.doubtful.contains(name.text.as_str());
        (!excused).then(|| self.report.suggest(error, &name.text, candidates))
    }

    pub fn fail_if<T>(&mut self, error: Option<Diagnostic>) -> Option<T> {
        self.fail(error?)
    }

    pub fn doubled(&mut self, what: &str, name: &Name, first: Span, hint: &str) {
        let error = self.at(Code::DoubledName, name.span, format!("{what} `{}` twice", name.text), "again here");
        self.add(error.label(first, "first here").hint(hint));
    }

    pub fn past_limit(&mut self, span: syntax::Span, message: String, hint: &str) {
        self.add(self.at(Code::Limit, span, message, "the limit is passed here").hint(hint));
    }

    /// Whether `more` operations still fit. The first time that they do not is an error.
    pub fn afford(&mut self, more: usize, span: syntax::Span) -> Option<()> {
        self.spent += more;
        if !self.overgrown && self.spent.max(self.exprs.size()) > MAX_OPERATIONS {
            self.overgrown = true;
            let message = format!("the graph's expressions come to more than the limit of {MAX_OPERATIONS} operations");
            self.past_limit(span, message, "a curve counts once for each input that it is given; split the graph");
        }
        (!self.overgrown).then_some(())
    }

    pub fn define(
        &mut self,
        kind: DefinitionKind,
        name: &Name,
        doc: &str,
        item: syntax::Span,
        parent: Option<usize>,
    ) -> usize {
        self.index.definitions.push(Definition {
            kind,
            name: name.text.clone(),
            doc: doc.to_owned(),
            type_text: String::new(),
            parent,
            name_span: self.place(name.span),
            item_span: self.place(item),
        });
        self.index.definitions.len() - 1
    }

    pub fn refer(&mut self, name: &Name, definition: usize) {
        self.index.references.push(Reference { span: self.place(name.span), definition });
    }

    pub fn defined_at(&self, definition: usize) -> Span {
        self.index.definitions[definition].name_span
    }

    /// As in "a key".
    pub fn noun(&self, definition: usize) -> &'static str {
        match self.index.definitions[definition].kind {
            DefinitionKind::Graph => "a graph",
            DefinitionKind::Let => "a `let`",
            DefinitionKind::Key => "a key",
            DefinitionKind::Enum => "an enum",
            DefinitionKind::Variant => "a variant",
            DefinitionKind::Targets => "a target list",
            DefinitionKind::Event => "an event",
            DefinitionKind::Field => "a field",
            DefinitionKind::Factor => "a factor",
            DefinitionKind::Curve => "a curve",
            DefinitionKind::Task => "a task",
            DefinitionKind::Parameter => "a parameter",
            DefinitionKind::Sequence => "a sequence",
            DefinitionKind::Choice => "a choice",
            DefinitionKind::Evaluator => "an evaluator",
        }
    }

    /// An error for a name that is declared, but not as `wanted`.
    pub fn wrong_kind(&self, name: &Name, definition: usize, wanted: &str) -> Diagnostic {
        let message = format!("`{}` is {}, not {wanted}", name.text, self.noun(definition));
        self.at(Code::Type, name.span, message, format!("expected {wanted}"))
            .label(self.defined_at(definition), "declared here")
    }

    /// The declared value of this name, whose use is recorded.
    pub fn declared(&mut self, name: &Name) -> Option<(usize, Declared<'a>)> {
        let position = *self.value_names.get(name.text.as_str())?;
        self.refer(name, self.values[position].definition);
        Some((position, self.values[position]))
    }
}
