//! The names and words that fit at the cursor, the likeliest first.

use super::Answer;
use super::cursor::{Cursor, Expected};
use super::describe;
use super::vocabulary::{self as words, Words};
use crate::client::Client;
use crate::workspace::Workspace;
use lsp_types::{
    CompletionItem, CompletionItemKind as Icon, CompletionParams, CompletionResponse, Documentation, MarkupContent,
    MarkupKind,
};
use usgraph_compiler::check::{FUNCTIONS, PICKS};
use usgraph_compiler::expr::{Combine, FAMILIES};
use usgraph_compiler::index::{Definition, DefinitionKind as Kind};

pub fn complete(workspace: &Workspace, params: CompletionParams) -> Answer<CompletionResponse> {
    let place = params.text_document_position;
    let view = workspace.view(&place.text_document.uri)?;
    let offers = offers(view.analysis.definitions(), &Cursor::at(view.text(), view.offset(place.position)));
    Ok(Some(CompletionResponse::Array(offers.into_iter().map(|offer| offer.item(&workspace.client)).collect())))
}

pub struct Offer {
    pub label: String,
    /// A signature. A word of the language has none.
    pub detail: String,
    pub doc: String,
    pub is_declared: bool,
    icon: Icon,
    /// The name of an argument, which a colon follows.
    is_argument: bool,
    rank: usize,
}

impl Offer {
    fn item(self, client: &Client) -> CompletionItem {
        let documentation = match client.completes_markdown {
            true => Documentation::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value: self.doc }),
            false => Documentation::String(self.doc),
        };
        CompletionItem {
            kind: Some(if client.has_newer_completion_kinds { self.icon } else { describe::older_icon(self.icon) }),
            detail: Some(self.detail),
            documentation: Some(documentation),
            insert_text: Some(if self.is_argument { format!("{}: ", self.label) } else { self.label.clone() }),
            sort_text: Some(format!("{:05}", self.rank)),
            label: self.label,
            ..CompletionItem::default()
        }
    }
}

/// Hover uses these too, to tell what a built-in word means where it stands.
pub fn offers(definitions: &[Definition], cursor: &Cursor) -> Vec<Offer> {
    let mut list = List { definitions, cursor, offers: Vec::new() };
    match cursor.expected() {
        Expected::Nothing => {}
        Expected::Declaration => list.words(&[words::DECLARATIONS, words::OPENERS]),
        Expected::Type => {
            list.words(&[words::TYPES]);
            list.declared(&[Kind::Enum]);
        }
        Expected::Step => {
            list.declared(&[Kind::Task, Kind::Sequence, Kind::Choice]);
            list.words(&[words::STEPS, words::BLOCKS]);
        }
        Expected::AfterStep => list.after_step(),
        Expected::Evaluator => list.evaluators(),
        Expected::Declared(kind) => list.declared(&[kind]),
        Expected::EventOption => list.arguments(|list| list.words(&[words::EVENT_OPTIONS])),
        Expected::Clause => {
            list.words(&[words::CLAUSES]);
            list.inputs();
        }
        Expected::KeyMode => list.words(&[words::KEY_MODES]),
        Expected::Curve | Expected::Value => list.values(),
        Expected::Member(owner) => list.members(owner),
        Expected::ChoiceOption => list.arguments(|list| list.words(&[words::CHOICE_OPTIONS])),
        Expected::EvaluatorOption => list.arguments(|list| list.words(&[words::EVALUATOR_OPTIONS])),
        Expected::OptionValue("pick") => list.plain(PICKS.map(|(name, _)| name)),
        Expected::OptionValue("combine") => list.plain(Combine::NAMES.map(|(name, _)| name)),
        Expected::OptionValue("commit") => list.words(&[words::COMMITMENTS]),
        Expected::OptionValue("on") => list.declared(&[Kind::Event]),
        Expected::OptionValue("each" | "of") => list.declared(&[Kind::Targets, Kind::Event]),
        Expected::OptionValue("into" | "follow") => list.declared(&[Kind::Key]),
        Expected::OptionValue(_) => list.values(),
        Expected::Argument(callee) => list.argument_of(callee),
        Expected::Statement => list.words(&[words::STATEMENTS]),
        Expected::InTest("finish") => {
            list.plain(["success", "failure"]);
            list.declared(&[Kind::Task]);
        }
        Expected::InTest("outcome") => list.plain(["success", "failure"]),
        Expected::InTest("status") => list.plain(["running", "success", "failure"]),
        Expected::InTest("picked") => list.declared(&[Kind::Choice]),
        Expected::InTest("running") => {
            list.declared(&[Kind::Task]);
            list.plain(["wait", "until"]);
        }
        Expected::InTest(_) => {
            list.words(&[words::EXPECTATIONS]);
            list.values();
        }
    }
    list.offers
}

struct List<'a> {
    definitions: &'a [Definition],
    cursor: &'a Cursor<'a>,
    offers: Vec<Offer>,
}

impl List<'_> {
    fn built_in(&mut self, label: &str, icon: Icon, detail: String, doc: &str) {
        let (label, doc, rank) = (label.to_owned(), doc.to_owned(), self.offers.len());
        self.offers.push(Offer { label, detail, doc, is_declared: false, icon, is_argument: false, rank });
    }

    fn words(&mut self, lists: &[Words]) {
        for (word, doc) in lists.iter().copied().flatten() {
            self.built_in(word, Icon::KEYWORD, String::new(), doc);
        }
    }

    fn plain<const N: usize>(&mut self, words: [&str; N]) {
        words.iter().for_each(|word| self.built_in(word, Icon::KEYWORD, String::new(), ""));
    }

    fn definitions(&mut self, is_wanted: impl Fn(&Definition) -> bool) {
        for definition in self.definitions.iter().filter(|definition| is_wanted(definition)) {
            let name = &definition.name;
            let label = if usgraph_dsl::is_name(name) { name.clone() } else { format!("r#{name}") };
            let (detail, doc, (_, icon)) =
                (describe::signature(definition), definition.doc.clone(), describe::icons(definition.kind));
            self.offers.push(Offer {
                label,
                detail,
                doc,
                is_declared: true,
                icon,
                is_argument: false,
                rank: self.offers.len(),
            });
        }
    }

    fn declared(&mut self, kinds: &[Kind]) {
        self.definitions(|definition| kinds.contains(&definition.kind));
    }

    /// The definitions of one kind that belong to something called `owner`.
    fn children(&mut self, kind: Kind, owner: &str) {
        let all = self.definitions;
        self.definitions(|child| child.kind == kind && child.parent.is_some_and(|parent| all[parent].name == owner));
    }

    fn has(&self, kind: Kind, name: &str) -> bool {
        self.definitions.iter().any(|definition| definition.kind == kind && definition.name == name)
    }

    fn arguments(&mut self, add: impl FnOnce(&mut Self)) {
        let start = self.offers.len();
        add(self);
        for offer in &mut self.offers[start..] {
            (offer.is_argument, offer.icon) = (true, Icon::PROPERTY);
        }
    }

    fn evaluators(&mut self) {
        self.words(&[
            words::IN_CHOICE,
            words::FINALLY,
            if self.cursor.declaration() == "extend" { words::IN_EXTENSION } else { &[] },
        ]);
    }

    fn after_step(&mut self) {
        match (self.cursor.depth(), self.cursor.declaration()) {
            (0, "sequence") => self.words(&[words::DECLARATIONS, words::OPENERS, words::FINALLY]),
            (0, _) => self.words(&[words::DECLARATIONS, words::OPENERS]),
            _ if self.cursor.is_in_block() => self.words(&[words::FINALLY]),
            _ => self.evaluators(),
        }
        self.words(&[words::ELSE]);
    }

    fn inputs(&mut self) {
        if matches!(self.cursor.declaration(), "sequence" | "let") {
            self.children(Kind::Parameter, self.cursor.declared_name());
        }
        self.declared(&[Kind::Factor, Kind::Key, Kind::Let, Kind::Targets, Kind::Event]);
        if self.cursor.is_in_evaluator() {
            self.words(&[words::HISTORY]);
        }
        for function in FUNCTIONS {
            self.built_in(function.name, Icon::FUNCTION, describe::function(function), function.doc);
        }
    }

    fn values(&mut self) {
        if self.cursor.is_in_curve() {
            self.declared(&[Kind::Curve]);
            for family in FAMILIES {
                self.built_in(family.name, Icon::FUNCTION, describe::family(family), &format!("`{}`", family.formula));
            }
            self.words(&[words::IN_CURVE]);
        }
        self.inputs();
        self.declared(&[Kind::Variant]);
        self.words(&[words::IN_EXPRESSION]);
    }

    fn members(&mut self, owner: &str) {
        if self.cursor.callee() == "since" {
            self.children(Kind::Evaluator, owner);
        } else if self.cursor.declaration() == "test" && self.has(Kind::Choice, owner) {
            self.children(Kind::Evaluator, owner);
            self.plain(["none"]);
        } else if self.has(Kind::Event, owner) {
            self.children(Kind::Field, owner);
            self.plain(["age"]);
        } else if self.has(Kind::Targets, owner) {
            self.children(Kind::Field, owner);
            if !self.offers.iter().any(|offer| offer.label == "id") {
                self.plain(["id"]);
            }
        } else {
            let is_rotator = |it: &Definition| it.name == owner && it.type_text == "rotator";
            self.plain(if self.definitions.iter().any(is_rotator) {
                ["pitch", "yaw", "roll"]
            } else {
                ["x", "y", "z"]
            });
        }
    }

    fn argument_of(&mut self, callee: &str) {
        let is_in_test = self.cursor.declaration() == "test";
        let family = FAMILIES.iter().find(|family| family.name == callee);
        match callee {
            "factor" => return self.arguments(|list| list.plain(["of"])),
            "tick" if is_in_test => return self.arguments(|list| list.plain(["dt"])),
            "set" if is_in_test => {
                return self.arguments(|list| list.declared(&[Kind::Key, Kind::Factor, Kind::Targets]));
            }
            _ if is_in_test && self.has(Kind::Event, callee) => {
                self.arguments(|list| list.children(Kind::Field, callee))
            }
            _ if [Kind::Task, Kind::Sequence, Kind::Let].iter().any(|&kind| self.has(kind, callee)) => {
                self.arguments(|list| list.children(Kind::Parameter, callee));
            }
            "eligible" | "best" | "since" => return self.declared(&[Kind::Choice]),
            "loop" => return self.arguments(|list| list.words(&[words::EVERY])),
            "repeat" | "attempt" => self.arguments(|list| list.words(&[words::EVERY])),
            "set" => return self.arguments(|list| list.declared(&[Kind::Key])),
            "cubic" => return self.arguments(|list| list.words(&[words::TANGENTS])),
            _ => self.arguments(|list| {
                for (name, default) in family.map_or(&[][..], |family| family.params) {
                    list.built_in(name, Icon::PROPERTY, String::new(), &format!("The default is {default}."));
                }
            }),
        }
        // An argument may also go by position.
        self.values();
    }
}
