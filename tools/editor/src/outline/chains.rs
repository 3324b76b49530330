//! Turns chains into step nodes and links.

use usgraph_dsl::syntax::{Action, Call, Name, Span, Step};

use super::build::{Builder, Pending, arguments};
use super::{Kind, Link, Output, Port};

/// A block stands as one step, under the word that opens it.
fn head(action: &Action) -> Call {
    let (span, word) = (action.span(), if matches!(action, Action::If { .. }) { "if" } else { "{" });
    match action {
        Action::Call(call) | Action::Block { head: Some(call), .. } => Call { span, ..call.clone() },
        _ => Call {
            name: Name { text: word.into(), span: Span { end: span.start + word.len(), ..span } },
            args: None,
            span,
        },
    }
}

impl Builder<'_> {
    pub(super) fn chain(&mut self, (owner, after, chain): Pending) {
        self.part(owner).outputs.push(Output { port: Port::Next, after, link: None });
        let Some(chain) = chain else { return };
        let mut previous = owner;
        for (number, step) in chain.steps.iter().enumerate() {
            let plain = step.try_word.or(step.atomic_word).or(step.do_word).is_none() && step.otherwise.is_none();
            let continued = self.node_named(&head(&step.action)).filter(|_| plain && number + 1 == chain.steps.len());
            let target = continued.unwrap_or_else(|| self.step(owner, step));
            let (first, tail) = (step.span, step.span.to(chain.span));
            let link = Link { arrow: step.arrow, first, tail, target, inline: continued.is_none() };
            self.part(previous).outputs[0].link = Some(link);
            previous = target;
        }
    }

    /// The choice or sequence that a call names.
    fn node_named(&self, call: &Call) -> Option<usize> {
        self.outline.declaration(&call.name.text).filter(|&index| self.outline[index].kind != Kind::Task)
    }

    fn step(&mut self, owner: usize, step: &Step) -> usize {
        let index = self.call(Kind::Step, owner, &head(&step.action), step.span);
        let words = [("try", step.try_word), ("atomic", step.atomic_word), ("do", step.do_word)];
        self.part(index).prefixes = words.into_iter().filter_map(|(word, span)| Some((word, span?))).collect();
        let otherwise = step.otherwise.as_ref().map(|action| {
            let call = &head(action);
            let node = self.node_named(call);
            let target = node.unwrap_or_else(|| self.call(Kind::Rescue, owner, call, call.span));
            let from = step.action.span().end;
            let word = usgraph_dsl::token::tokens(&self.text[from..call.span.start])
                .find(|token| token.kind == usgraph_dsl::token::TokenKind::Word)
                .map_or(Span::default(), |token| token.span);
            let arrow = Span { start: from + word.start, end: from + word.end };
            Link { arrow, first: call.span, tail: call.span, target, inline: node.is_none() }
        });
        let mut outputs = vec![
            Output { port: Port::Next, after: step.span.end, link: None },
            Output { port: Port::Else, after: step.action.span().end, link: otherwise },
        ];
        if let Some(target) = self.node_named(&head(&step.action)) {
            let name = head(&step.action).name.span;
            let link = Link { arrow: name, first: name, tail: name, target, inline: false };
            outputs.push(Output { port: Port::Calls, after: name.start, link: Some(link) });
        }
        self.part(index).outputs = outputs;
        index
    }

    fn call(&mut self, kind: Kind, owner: usize, call: &Call, span: Span) -> usize {
        let owner_id = &self.outline[owner].id;
        let id = format!("{}/{}", owner_id.split_once(':').map_or(&**owner_id, |(_, name)| name), call.name.text);
        let positions = match self.outline.declaration(&call.name.text) {
            Some(task) if self.outline[task].kind == Kind::Task => {
                let params = self.outline.parts[task + 1..].iter().take_while(|part| part.kind == Kind::Param);
                params.map(|param| param.name.clone()).collect()
            }
            None if call.name.text == "wait" => vec![String::new()],
            _ => Vec::new(),
        };
        let index = self.named(kind, id, &call.name, span, Some(owner));
        self.part(index).arguments = arguments(&call.name, call.args.as_ref(), positions);
        index
    }
}
