//! Chains and their steps. A step with an error is left out, but every arrow to a node is kept for the cycle check.

use usgraph_dsl::syntax::{self, Call, Name};

use super::checker::{Checker, StepName};
use crate::diagnostic::Code;
use crate::graph::{Action, Chain, Link, Node, Step, TaskCall};
use crate::ids::ExprId;
use crate::interface::Type;

const BUILT_IN: [&str; 4] = ["wait", "set", "fail", "until"];

impl Checker<'_> {
    pub fn chain(&mut self, written: &syntax::Chain) -> Chain {
        let mut chain = Chain { steps: Vec::with_capacity(written.steps.len()), ..Chain::default() };
        for (position, step) in written.steps.iter().enumerate() {
            self.step(step, position + 1 == written.steps.len(), &mut chain);
        }
        chain
    }

    pub fn body(&mut self, written: &syntax::Body) -> Chain {
        let chain = self.chain(&written.chain);
        Chain { finally: self.finally(written.finally.as_ref()), ..chain }
    }

    pub fn finally(&mut self, written: Option<&syntax::Finally>) -> Vec<Step> {
        let calls = written.iter().flat_map(|finally| &finally.calls);
        calls.filter_map(|call| self.clean_up(call).map(|action| self.plain(action, call.span))).collect()
    }

    fn clean_up(&mut self, call: &Call) -> Option<Action> {
        let name = call.name.text.as_str();
        match self.step_names.get(name) {
            _ if name == "set" => return Some(Action::Set(self.assignments(call))),
            Some((StepName::Node(_), _)) => {}
            None if BUILT_IN.contains(&name) => {}
            _ => return self.named_step(call, call.span),
        }
        let error = self.at(Code::Step, call.span, "`finally` takes only `set`s and tasks", "neither of them");
        self.fail(error.hint("clean-up takes no time: each task in it is called once"))
    }

    fn plain(&self, action: Action, span: syntax::Span) -> Step {
        Step { action, tried: false, atomic: false, otherwise: None, span: self.place(span) }
    }

    fn step(&mut self, step: &syntax::Step, last: bool, chain: &mut Chain) {
        let place = step.action.span();
        let action = self.action(&step.action, step.arrow.to(place));
        let otherwise = step.otherwise.as_deref().map(|other| self.otherwise(other));
        if let (Some(try_word), Some(other)) = (step.try_word, &step.otherwise) {
            let error = self.at(
                Code::Step,
                try_word,
                "a step cannot have both `try` and `else`",
                "this goes on after a failure",
            );
            self.add(error.label(self.place(other.span()), "and this runs after one").hint("remove one of them"));
        }
        let Some(action) = action else { return };
        let name = if let syntax::Action::Call(call) = &step.action { Some(&call.name) } else { None };
        match (&action, step.do_word, name) {
            (Action::Do(link), None, _) if last && step.span == place => return chain.then = Some(link.clone()),
            (Action::Do(_), None, Some(name)) if !last => {
                let message = format!("the chain goes on after `{}`, which does not come back", name.text);
                let error = self
                    .at(Code::Step, name.span, message, "only the last step may be a bare sequence or choice")
                    .hint(format!("write `do {}` to run it and come back", name.text));
                self.add(error.suggest(self.place(name.span), format!("do {}", name.text)));
            }
            (Action::Do(_), ..) | (_, None, _) => {}
            (_, Some(do_word), _) => {
                let what = name.map_or("a block".to_owned(), |name| format!("`{}`", name.text));
                let message = format!("`do` takes a sequence or a choice, and {what} is neither");
                let error = self.at(Code::Step, do_word, message, "not needed").hint("remove `do`");
                self.add(error.suggest(self.place(syntax::Span { end: place.start, ..do_word }), ""));
            }
        }
        let (tried, atomic) = (step.try_word.is_some(), step.atomic_word.is_some());
        chain.steps.push(Step { action, tried, atomic, otherwise, span: self.place(step.span) });
    }

    fn otherwise(&mut self, written: &syntax::Action) -> Chain {
        match self.action(written, written.span()) {
            Some(Action::Do(link)) => Chain { then: Some(link), ..Chain::default() },
            Some(action) => Chain { steps: vec![self.plain(action, written.span())], ..Chain::default() },
            None => Chain::default(),
        }
    }

    /// A sequence or a choice comes as a `Do`, whose link has the place `arrow`.
    fn action(&mut self, written: &syntax::Action, arrow: syntax::Span) -> Option<Action> {
        match written {
            syntax::Action::Call(call) => self.named_step(call, arrow),
            syntax::Action::Block { head, arms } => Some(self.block(head.as_ref(), arms)),
            syntax::Action::If { cases, otherwise, .. } => Some(self.fork(cases, otherwise.as_ref())),
        }
    }

    fn named_step(&mut self, call: &Call, arrow: syntax::Span) -> Option<Action> {
        let (name, args) = (&call.name, call.args.as_ref());
        let Some(&(step, definition)) = self.step_names.get(name.text.as_str()) else {
            return match name.text.as_str() {
                "wait" => {
                    let duration = self.required(name, &["duration"], args)?[0];
                    self.duration(duration, "wait").map(Action::Wait)
                }
                "set" => Some(Action::Set(self.assignments(call))),
                "fail" => self.required(name, &[], args).map(|_| Action::Fail),
                "until" => {
                    let condition = self.required(name, &["condition"], args)?[0];
                    self.scalar(condition, Type::Bool).map(Action::Until)
                }
                _ => self.unknown_step(name),
            };
        };
        self.refer(name, definition);
        let params = match step {
            StepName::Task(task) => self.params[task].clone(),
            StepName::Node(Node::Sequence(id)) => self.signature(self.sequence_names[id]),
            _ => Vec::new(),
        };
        let parts = |checker: &mut Self| -> Option<Vec<ExprId>> {
            Some(checker.arguments(&params, definition, name, args)?.into_iter().flat_map(|(it, _)| it.ids()).collect())
        };
        match (step, args.filter(|args| params.is_empty() && !args.items.is_empty())) {
            (StepName::Task(task), _) => Some(Action::Task(TaskCall { task, args: parts(self)? })),
            (StepName::Node(node), None) => {
                Some(Action::Do(Link { node, args: parts(self).unwrap_or_default(), span: self.place(arrow) }))
            }
            (StepName::Node(node), Some(args)) => {
                let message = format!("`{}` is {}, and takes no arguments", name.text, self.noun(definition));
                let hint = match node {
                    Node::Sequence(_) => format!("give it parameters, as in `sequence {}(at: entity) = …`", name.text),
                    Node::Choice(_) => "`set` a key before it instead".to_owned(),
                };
                self.add(self.at(Code::Arguments, args.span, message, "not taken").hint(hint));
                Some(Action::Do(Link { node, args: Vec::new(), span: self.place(arrow) }))
            }
            (StepName::Broken, _) => None,
        }
    }

    pub fn unknown_step<T>(&mut self, name: &Name) -> Option<T> {
        let hint = format!("if the game does this, declare it with `task {}`", name.text);
        if let Some(&position) = self.value_names.get(name.text.as_str()) {
            return self.fail(self.wrong_kind(name, self.values[position].definition, "a step").hint(hint));
        }
        let message = format!("there is no task, sequence or choice `{}`", name.text);
        let error = self.at(Code::UnknownName, name.span, message, "unknown step").hint(hint);
        match super::blocks::meant(&name.text) {
            Some((_, form)) => self.fail_if(self.unknown(error.hint(format!("write `{form}`")), name, [].into_iter())),
            None => self.fail_if(self.unknown(error, name, self.step_names.keys().copied().chain(BUILT_IN))),
        }
    }
}
