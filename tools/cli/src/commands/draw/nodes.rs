//! What there is to draw: the root, the sequences and the choices, in the words of their files.

use std::collections::{HashMap, VecDeque};

use usgraph_compiler::graph::Graph;
use usgraph_compiler::ids::{ChoiceId, ExprId};
use usgraph_compiler::source::Sources;
use usgraph_dsl::syntax::{self, ClauseKind, ItemKind, Span};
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
        let files: Vec<_> = sources.iter().map(|it| (it.text.as_str(), usgraph_dsl::parse(&it.text).file)).collect();
        let items = files.iter().flat_map(|(text, file)| file.items.iter().map(move |item| (*text, item)));
        let mut items: Vec<_> = items.filter_map(|(text, item)| Some((node_name(item)?, text, item))).collect();
        items.sort_by_key(|(name, ..)| *name != "root");
        let tasks = graph.interface.tasks.iter().map(|task| (task.name.as_str(), StepKind::Task));
        let steps = items.iter().enumerate().map(|(at, (name, ..))| (*name, StepKind::Link(at))).chain(tasks).collect();
        let choices = graph.choices.entries().map(|(id, choice)| (choice.name.as_str(), id)).collect();
        let all = items
            .iter()
            .map(|&(name, text, item)| Reader { graph, text, steps: &steps, choices: &choices }.node(name, item));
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

struct Reader<'a> {
    graph: &'a Graph,
    text: &'a str,
    steps: &'a HashMap<&'a str, StepKind>,
    choices: &'a HashMap<&'a str, ChoiceId>,
}

impl Reader<'_> {
    fn node(&self, name: &str, item: &syntax::Item) -> Node {
        let plain = |chain| Branch { steps: self.chain(chain), ..Branch::default() };
        let (kind, options, branches) = match &item.kind {
            ItemKind::Root(chain) => (NodeKind::Root, Vec::new(), vec![plain(chain)]),
            ItemKind::Sequence { chain, .. } => (NodeKind::Sequence, Vec::new(), vec![plain(chain)]),
            ItemKind::Choice(choice) => {
                let typed = self.graph.choices[self.choices[name]].evaluators.iter();
                let evaluators = choice.evaluators.iter().zip(typed);
                let branches = evaluators.map(|(written, &id)| self.evaluator(written, &self.graph.evaluators[id]));
                (
                    NodeKind::Choice,
                    self.options(&choice.options),
                    branches.chain(choice.fallback.iter().map(plain)).collect(),
                )
            }
            _ => unreachable!("nothing else has a node's name"),
        };
        Node { kind, name: name.into(), doc: item.doc.clone(), options, branches }
    }

    fn evaluator(&self, written: &syntax::Evaluator, typed: &usgraph_compiler::graph::Evaluator) -> Branch {
        let conditions = written.clauses.iter().filter(|clause| !matches!(clause.kind, ClauseKind::Pair { .. }));
        let pairs = typed.pairs.iter().map(|pair| Pair {
            input: pair.input_text.clone(),
            curve_text: pair.curve_text.clone(),
            curve: pair.curve,
        });
        let mut steps = written.chain.as_ref().map(|chain| self.chain(chain)).unwrap_or_default();
        steps.extend(written.finally.iter().map(|call| self.step("finally", call.span, call)));
        Branch {
            name: Some(typed.name.clone()),
            doc: typed.doc.clone(),
            options: self.options(&written.options),
            conditions: conditions.map(|clause| self.words(clause.span)).collect(),
            pairs: pairs.collect(),
            steps,
        }
    }

    fn options(&self, options: &Option<syntax::Args>) -> Vec<String> {
        options.iter().flat_map(|options| &options.items).map(|option| self.words(option.span)).collect()
    }

    fn chain(&self, chain: &syntax::Chain) -> Vec<Step> {
        let mut steps = Vec::new();
        for step in &chain.steps {
            steps.push(self.step(ARROW, step.span.to(step.call.span), &step.call));
            steps.extend(step.otherwise.iter().map(|call| self.step("else", call.span, call)));
        }
        steps
    }

    fn step(&self, joint: &'static str, span: Span, call: &syntax::Call) -> Step {
        let kind = self.steps.get(call.name.text.as_str()).copied().unwrap_or(StepKind::BuiltIn);
        Step { joint, text: self.words(span), kind }
    }

    /// On one line, without comments.
    fn words(&self, span: Span) -> String {
        let text = &self.text[span.range()];
        let (mut line, mut end) = (String::new(), 0);
        for token in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
            line.extend([if token.span.start > end { " " } else { "" }, &text[token.span.range()]]);
            end = token.span.end;
        }
        line.replace("( ", "(").replace(", )", ")")
    }
}
