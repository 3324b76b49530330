//! What there is to draw: the root, the sequences and the choices, in the words of their files.

use std::collections::{HashMap, HashSet, VecDeque};

use usgraph_compiler::graph::Graph;
use usgraph_compiler::ids::{ChoiceId, ExprId, FileId};
use usgraph_compiler::source::Sources;
use usgraph_dsl::syntax::{self, Action, Change, ClauseKind, ItemKind, Span};
use usgraph_dsl::token::{TokenKind, tokens};

pub struct Nodes {
    /// The root comes first.
    pub all: Vec<Node>,
    /// Whether the root leads to each.
    pub reachable: Vec<bool>,
    pub shown: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeKind {
    Root,
    Sequence,
    Choice,
}

pub struct Node {
    pub kind: NodeKind,
    pub name: String,
    pub doc: String,
    pub options: Vec<String>,
    pub branches: Vec<Branch>,
}

/// An evaluator, a fallback, or the one chain of the root or a sequence.
#[derive(Default)]
pub struct Branch {
    /// None but for an evaluator.
    pub name: Option<String>,
    pub doc: String,
    pub options: Vec<String>,
    pub conditions: Vec<String>,
    pub pairs: Vec<Pair>,
    pub steps: Vec<Step>,
}

pub struct Pair {
    pub input: String,
    pub curve_text: String,
    pub curve: ExprId,
}

pub struct Step {
    /// What stands before it: an arrow, `else` or `finally`.
    pub joint: &'static str,
    pub text: String,
    pub kind: StepKind,
    /// How many blocks are around it.
    pub depth: usize,
    /// It is the first of a block's chain or of an arm.
    pub opens: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    Task,
    BuiltIn,
    Link(usize),
}

pub const ARROW: &str = "→";

impl Node {
    pub fn links(&self) -> impl Iterator<Item = usize> {
        let steps = self.branches.iter().flat_map(|branch| &branch.steps);
        steps.filter_map(|step| if let StepKind::Link(node) = step.kind { Some(node) } else { None })
    }
}

impl Nodes {
    /// The typed graph has lost the wording of options and arguments, so this reads the checked files again.
    pub fn of(graph: &Graph, sources: &Sources) -> Self {
        let files: Vec<_> = sources.entries().map(|(id, it)| (id, usgraph_dsl::parse(&it.text).file)).collect();
        let items = || files.iter().flat_map(|(id, file)| file.items.iter().map(move |item| (*id, item)));
        let evaluators =
            items().flat_map(|(file, item)| evaluators(item).map(move |it| ((file, it.name.span.start), it)));
        let evaluators = evaluators.collect();
        let in_use: HashSet<_> = graph.sequences.iter().map(|it| (it.span.file, it.span.start)).collect();
        let is_replaced = |&(file, item): &(FileId, &syntax::Item)| matches!(&item.kind, ItemKind::Sequence { name, .. } if !in_use.contains(&(file, name.span.start)));
        let items = items().filter(|item| !is_replaced(item));
        let mut items: Vec<_> = items.filter_map(|(file, item)| Some((node_name(item)?, file, item))).collect();
        items.sort_by_key(|(name, ..)| *name != "root");
        let tasks = graph.interface.tasks.iter().map(|task| (task.name.as_str(), StepKind::Task));
        let steps = items.iter().enumerate().map(|(at, (name, ..))| (*name, StepKind::Link(at))).chain(tasks).collect();
        let choices = graph.choices.entries().map(|(id, choice)| (choice.name.as_str(), id)).collect();
        let all = items.iter().map(|&(name, file, item)| {
            Reader { graph, sources, file, steps: &steps, choices: &choices, evaluators: &evaluators }.node(name, item)
        });
        let mut nodes = Self { all: all.collect(), reachable: Vec::new(), shown: vec![true; items.len()] };
        nodes.reachable = nodes.around(0, usize::MAX);
        nodes
    }

    pub fn keep_around(&mut self, start: usize, depth: usize) {
        self.shown = self.around(start, depth);
    }

    fn around(&self, start: usize, depth: usize) -> Vec<bool> {
        let mut found = vec![false; self.all.len()];
        let mut pending = VecDeque::from([(start, 0)]);
        while let Some((node, distance)) = pending.pop_front() {
            if distance <= depth && !std::mem::replace(&mut found[node], true) {
                pending.extend(self.all[node].links().map(|next| (next, distance + 1)));
            }
        }
        found
    }
}

fn node_name(item: &syntax::Item) -> Option<&str> {
    match &item.kind {
        ItemKind::Root(_) => Some("root"),
        ItemKind::Sequence { name, .. } | ItemKind::Choice(syntax::Choice { name, .. }) => Some(&name.text),
        _ => None,
    }
}

fn evaluators(item: &syntax::Item) -> impl Iterator<Item = &syntax::Evaluator> {
    let (own, changes): (&[_], &[_]) = match &item.kind {
        ItemKind::Choice(choice) => (&choice.evaluators, &[]),
        ItemKind::Extension(extension) => (&[], &extension.changes),
        _ => (&[], &[]),
    };
    own.iter().chain(changes.iter().filter_map(|change| match change {
        Change::Add(evaluator) | Change::Override(evaluator) => Some(evaluator),
        Change::Remove { .. } => None,
    }))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    graph: &'a Graph,
    sources: &'a Sources,
    file: FileId,
    steps: &'a HashMap<&'a str, StepKind>,
    choices: &'a HashMap<&'a str, ChoiceId>,
    /// By where their names start.
    evaluators: &'a HashMap<(FileId, usize), &'a syntax::Evaluator>,
}

impl Reader<'_> {
    fn node(&self, name: &str, item: &syntax::Item) -> Node {
        let plain = |chain, finally| Branch { steps: self.chain(Some(chain), finally, 0), ..Branch::default() };
        let (kind, options, branches) = match &item.kind {
            ItemKind::Root(chain) => (NodeKind::Root, Vec::new(), vec![plain(chain, None)]),
            ItemKind::Sequence { params, body, .. } => {
                let params = params.iter().map(|param| self.words(param.span)).collect();
                (NodeKind::Sequence, params, vec![plain(&body.chain, body.finally.as_ref())])
            }
            ItemKind::Choice(choice) => {
                let typed =
                    self.graph.choices[self.choices[name]].evaluators.iter().map(|&id| &self.graph.evaluators[id]);
                let branches = typed.map(|typed| Reader { file: typed.span.file, ..*self }.evaluator(typed));
                let fallback = choice.fallback.iter().map(|chain| plain(chain, None));
                (NodeKind::Choice, self.options(&choice.options), branches.chain(fallback).collect())
            }
            _ => unreachable!("nothing else has a node's name"),
        };
        Node { kind, name: name.into(), doc: item.doc.clone(), options, branches }
    }

    fn evaluator(&self, typed: &usgraph_compiler::graph::Evaluator) -> Branch {
        let written = self.evaluators[&(self.file, typed.span.start)];
        let conditions = written.clauses.iter().filter(|clause| !matches!(clause.kind, ClauseKind::Pair { .. }));
        let pairs = typed.pairs.iter().map(|pair| Pair {
            input: pair.input_text.clone(),
            curve_text: pair.curve_text.clone(),
            curve: pair.curve,
        });
        Branch {
            name: Some(typed.name.clone()),
            doc: typed.doc.clone(),
            options: self.options(&written.options),
            conditions: conditions.map(|clause| self.words(clause.span)).collect(),
            pairs: pairs.collect(),
            steps: self.chain(written.chain.as_ref(), written.finally.as_ref(), 0),
        }
    }

    fn options(&self, options: &Option<syntax::Args>) -> Vec<String> {
        options.iter().flat_map(|options| &options.items).map(|option| self.words(option.span)).collect()
    }

    fn chain(&self, chain: Option<&syntax::Chain>, finally: Option<&syntax::Finally>, depth: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for step in chain.iter().flat_map(|chain| &chain.steps) {
            self.action(ARROW, step.span, &step.action, depth, &mut steps);
            step.otherwise.iter().for_each(|other| self.action("else", other.span(), other, depth, &mut steps));
        }
        for (at, call) in finally.iter().flat_map(|finally| &finally.calls).enumerate() {
            let kind = if call.name.text == "set" { StepKind::BuiltIn } else { StepKind::Task };
            let joint = if at == 0 { "finally" } else { ARROW };
            steps.push(Step { joint, text: self.words(call.span), kind, depth, opens: false });
        }
        steps.iter_mut().take(1).for_each(|first| first.opens = depth > 0);
        steps
    }

    /// `start` is the place of its prefixes.
    fn action(&self, joint: &'static str, start: Span, action: &Action, depth: usize, steps: &mut Vec<Step>) {
        let mut add = |joint, text: String, kind, arms: Option<&syntax::Arms>| {
            steps.push(Step { joint, text, kind, depth, opens: false });
            for body in arms.iter().flat_map(|arms| &arms.bodies) {
                steps.extend(self.chain(Some(&body.chain), body.finally.as_ref(), depth + 1));
            }
        };
        match action {
            Action::Call(call) => {
                let kind = self.steps.get(call.name.text.as_str()).copied().unwrap_or(StepKind::BuiltIn);
                add(joint, self.words(start.to(call.span)), kind, None);
            }
            Action::Block { head, arms } => {
                let words = self.words(Span { end: arms.span.start, ..start });
                let text = if head.is_some() { words } else { format!("{words} {{ }}").trim_start().to_owned() };
                add(joint, text, StepKind::BuiltIn, Some(arms));
            }
            Action::If { cases, otherwise, .. } => {
                for (at, (condition, arms)) in cases.iter().enumerate() {
                    match at {
                        0 => add(joint, self.words(start.to(condition.span)), StepKind::BuiltIn, Some(arms)),
                        _ => add("", format!("else if {}", self.words(condition.span)), StepKind::BuiltIn, Some(arms)),
                    }
                }
                otherwise.iter().for_each(|arms| add("", "else".into(), StepKind::BuiltIn, Some(arms)));
            }
        }
    }

    /// On one line, without comments.
    fn words(&self, span: Span) -> String {
        let text = &self.sources[self.file].text[span.range()];
        let (mut line, mut end) = (String::new(), 0);
        for token in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
            line.extend([if token.span.start > end { " " } else { "" }, &text[token.span.range()]]);
            end = token.span.end;
        }
        line.replace("( ", "(").replace(", )", ")")
    }
}
