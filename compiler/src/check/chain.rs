//! Chains and their steps. A step with an error is left out, but every arrow to a node is kept for the cycle check.

use usgraph_dsl::syntax::{self, Arg, Args, Call, Name};

use super::checker::{Checker, StepName};
use super::value::{Value, Want};
use crate::diagnostic::Code;
use crate::graph::{Action, Chain, Link, Step, TaskCall};
use crate::ids::TaskId;

impl Checker<'_> {
    pub fn chain(&mut self, written: &syntax::Chain) -> Chain {
        let mut chain = Chain { steps: Vec::with_capacity(written.steps.len()), then: None };
        for (position, step) in written.steps.iter().enumerate() {
            self.step(step, position + 1 == written.steps.len(), &mut chain);
        }
        chain
    }

    fn step(&mut self, step: &syntax::Step, last: bool, chain: &mut Chain) {
        let syntax::Action::Call(call) = &step.action else { return self.not_yet(step.span).unwrap_or(()) };
        let name = &call.name;
        let action = self.action(call, step.arrow.to(call.span));
        let otherwise = step.otherwise.as_ref().and_then(|other| match &**other {
            syntax::Action::Call(call) => Some(self.otherwise(call)),
            _ => self.not_yet(other.span()),
        });
        if let (Some(try_word), Some(call)) = (step.try_word, &step.otherwise) {
            let error = self.at(
                Code::Step,
                try_word,
                "a step cannot have both `try` and `else`",
                "this goes on after a failure",
            );
            self.add(error.label(self.place(call.span()), "and this runs after one").hint("remove one of them"));
        }
        let Some(action) = action else { return };
        match (&action, step.do_word) {
            (Action::Do(link), None) if last && step.span == call.span => return chain.then = Some(*link),
            (Action::Do(_), None) if !last => {
                let message = format!("the chain goes on after `{}`, which does not come back", name.text);
                let error = self
                    .at(Code::Step, name.span, message, "only the last step may be a bare sequence or choice")
                    .hint(format!("write `do {}` to run it and come back", name.text));
                self.add(error.suggest(self.place(name.span), format!("do {}", name.text)));
            }
            (Action::Task(_) | Action::Wait(_) | Action::Set(_), Some(do_word)) => {
                let message = format!("`do` takes a sequence or a choice, and `{}` is neither", name.text);
                let error = self.at(Code::Step, do_word, message, "not needed").hint("remove `do`");
                self.add(error.suggest(self.place(syntax::Span { end: name.span.start, ..do_word }), ""));
            }
            _ => {}
        }
        let (tried, atomic) = (step.try_word.is_some(), step.atomic_word.is_some());
        chain.steps.push(Step { action, tried, atomic, otherwise, span: self.place(step.span) });
    }

    fn otherwise(&mut self, call: &Call) -> Chain {
        match self.action(call, call.span) {
            Some(Action::Do(link)) => Chain { steps: Vec::new(), then: Some(link) },
            Some(action) => {
                let step = Step { action, tried: false, atomic: false, otherwise: None, span: self.place(call.span) };
                Chain { steps: vec![step], then: None }
            }
            None => Chain::default(),
        }
    }

    /// A sequence or a choice comes as a `Do`, whose link has the place `arrow`.
    fn action(&mut self, call: &Call, arrow: syntax::Span) -> Option<Action> {
        let (name, args) = (&call.name, call.args.as_ref());
        let Some(&(step, definition)) = self.step_names.get(name.text.as_str()) else {
            return match name.text.as_str() {
                "wait" => {
                    let duration = self.required(name, &["duration"], args)?[0];
                    self.duration(duration, "wait").map(Action::Wait)
                }
                "set" => Some(Action::Set(self.assignments(call))),
                _ => self.unknown_step(name),
            };
        };
        self.refer(name, definition);
        match step {
            StepName::Task(task) => self.task_call(task, definition, name, args).map(Action::Task),
            StepName::Node(node) => {
                if let Some(args) = args.filter(|args| !args.items.is_empty()) {
                    let message = format!("`{}` is {}, and takes no arguments", name.text, self.noun(definition));
                    self.add(
                        self.at(Code::Arguments, args.span, message, "not taken").hint("`set` a key before it instead"),
                    );
                }
                Some(Action::Do(Link { node, span: self.place(arrow) }))
            }
            StepName::Broken => None,
        }
    }

    pub fn unknown_step<T>(&mut self, name: &Name) -> Option<T> {
        let hint = format!("if the game does this, declare it with `task {}`", name.text);
        if let Some(&position) = self.value_names.get(name.text.as_str()) {
            return self.fail(self.wrong_kind(name, self.values[position].definition, "a step").hint(hint));
        }
        let message = format!("there is no task, sequence or choice `{}`", name.text);
        let error = self.at(Code::UnknownName, name.span, message, "unknown step").hint(hint);
        self.fail_if(self.unknown(error, name, self.step_names.keys().copied().chain(["wait", "set"])))
    }

    fn task_call(&mut self, task: TaskId, definition: usize, name: &Name, args: Option<&Args>) -> Option<TaskCall> {
        let params = self.params[task].clone();
        let names: Vec<&str> = params.iter().map(|param| param.field.name.text.as_str()).collect();
        self.afford(params.len(), name.span)?;
        let bound = self.bind(&name.text, &names, args);
        let (mut values, mut missing) = (Vec::new(), Vec::new());
        for (param, arg) in params.iter().zip(bound.args) {
            if let Some(Arg { name: Some(name), .. }) = arg {
                self.refer(name, param.definition);
            }
            if arg.is_none() && param.field.default.is_none() {
                missing.push(param.field.name.text.as_str());
            }
            values.push(
                arg.map_or(param.default, |arg| self.typed(&arg.value, param.ty.map_or(Want::Unknown, Want::Type))),
            );
        }
        if bound.sound && !missing.is_empty() {
            self.demand(name, args, &missing, &self.index.definitions[definition].type_text.clone())?;
        }
        let values: Vec<Value> = values.into_iter().collect::<Option<_>>()?;
        Some(TaskCall { task, args: values.into_iter().flat_map(Value::ids).collect() })
    }
}
