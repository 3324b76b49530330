//! Turns chains into step nodes and links. A block is a step too, and each of its arms owns a chain.

use usgraph_dsl::syntax::{Action, Arms, Body, Call, Chain, Expr, Finally, Name, Span, Step};
use usgraph_dsl::token::{TokenKind, tokens};

use super::build::{Builder, Pending, arguments, optional, required};
use super::{Kind, Link, Output, Port};

/// The name of a block that has no word in front of it.
pub const GROUP: &str = "group";
/// An arm must hold a step. With this one alone, which does nothing, it is drawn empty.
pub const NOTHING: &str = "wait(0s)";

impl Builder<'_> {
    pub(super) fn chain(&mut self, (owner, after, chain): Pending) {
        let id = &self.outline[owner].id;
        let scope = id.split_once(':').map_or(&**id, |(_, name)| name).to_owned();
        self.steps(&scope, owner, after, chain);
    }

    /// `scope` starts the ids of the steps, also inside blocks, so putting a step in a block does not change its id.
    fn steps(&mut self, scope: &str, owner: usize, after: usize, chain: Option<&Chain>) {
        self.part(owner).outputs.push(Output { port: Port::Next, after, link: None });
        let Some(chain) = chain else { return };
        let mut previous = owner;
        for (number, step) in chain.steps.iter().enumerate() {
            let plain = step.try_word.or(step.atomic_word).or(step.do_word).is_none() && step.otherwise.is_none();
            let continued = self.only_named(&step.action).filter(|_| plain && number + 1 == chain.steps.len());
            let target = continued.unwrap_or_else(|| self.step(scope, owner, step));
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

    /// The same, if a link says all of it. Arguments need a node to show them.
    fn only_named(&self, action: &Action) -> Option<usize> {
        let Action::Call(call @ Call { args: None, .. }) = action else { return None };
        let node = self.node_named(call)?;
        self.parameters(node).is_empty().then_some(node)
    }

    fn parameters(&self, declaration: usize) -> Vec<String> {
        let params = self.outline.parts[declaration + 1..].iter().take_while(|part| part.kind == Kind::Param);
        params.map(|param| param.name.clone()).collect()
    }

    /// The first word between two places.
    fn word(&self, from: usize, to: usize) -> Span {
        let word = tokens(&self.text[from..to]).find(|token| token.kind == TokenKind::Word);
        word.map_or(Span::default(), |word| Span { start: from + word.span.start, end: from + word.span.end })
    }

    fn step(&mut self, scope: &str, owner: usize, step: &Step) -> usize {
        let index = self.action(Kind::Step, scope, owner, &step.action, step.span);
        let words = [("try", step.try_word), ("atomic", step.atomic_word), ("do", step.do_word)];
        self.part(index).prefixes = words.into_iter().filter_map(|(word, span)| Some((word, span?))).collect();
        let after = step.action.span().end;
        let otherwise = step.otherwise.as_deref().map(|action| {
            let (node, span) = (self.only_named(action), action.span());
            let target = node.unwrap_or_else(|| self.action(Kind::Rescue, scope, owner, action, span));
            Link { arrow: self.word(after, span.start), first: span, tail: span, target, inline: node.is_none() }
        });
        let outputs = &mut self.part(index).outputs;
        outputs.insert(0, Output { port: Port::Next, after: step.span.end, link: None });
        // An `else` after an `if` would belong to the `if`.
        if otherwise.is_some() || !matches!(step.action, Action::If { .. }) {
            outputs.push(Output { port: Port::Else, after, link: otherwise });
        }
        index
    }

    fn action(&mut self, kind: Kind, scope: &str, owner: usize, action: &Action, span: Span) -> usize {
        let start = action.span().start;
        let word = |text: &str, length| Name { text: text.into(), span: Span { start, end: start + length } };
        let name = match action {
            Action::Call(call) | Action::Block { head: Some(call), .. } => call.name.clone(),
            Action::Block { head: None, .. } => word(GROUP, 1),
            Action::If { .. } => word("if", 2),
        };
        let index = self.named(kind, format!("{scope}/{}", name.text), &name, span, Some(owner));
        match action {
            Action::Call(call) => self.call(index, call),
            Action::Block { head, arms } => {
                let counted = matches!(&*name.text, "within" | "repeat" | "attempt");
                let positions = counted.then(String::new).into_iter().collect();
                let part = self.part(index);
                part.arguments = head.as_ref().and_then(|head| arguments(&name, head.args.as_ref(), positions));
                part.body = Some(arms.span);
                for (number, body) in arms.bodies.iter().enumerate() {
                    let anchor = if number == 0 { closing(arms) } else { body.chain.steps[0].arrow };
                    self.arm(scope, index, number, Name { text: String::new(), span: anchor }, body.span, body);
                }
            }
            Action::If { cases, otherwise, span } => {
                self.part(index).body = Some(*span);
                let cases = cases.iter().map(|(condition, arms)| (Some(condition), arms));
                self.cases(scope, index, cases.chain(otherwise.iter().map(|arms| (None, arms))));
            }
        }
        index
    }

    fn call(&mut self, index: usize, call: &Call) {
        let positions = match self.outline.declaration(&call.name.text) {
            Some(declaration) => self.parameters(declaration),
            None if matches!(&*call.name.text, "wait" | "until") => vec![String::new()],
            None => Vec::new(),
        };
        self.part(index).arguments = arguments(&call.name, call.args.as_ref(), positions);
        if let Some(target) = self.node_named(call) {
            let link = Link { arrow: call.name.span, first: call.name.span, tail: call.span, target, inline: false };
            self.part(index).outputs.push(Output { port: Port::Calls, after: call.span.start, link: Some(link) });
        }
    }

    /// The span of each but the first starts at its `else`.
    fn cases<'b>(&mut self, scope: &str, block: usize, cases: impl Iterator<Item = (Option<&'b Expr>, &'b Arms)>) {
        let mut end = None;
        for (number, (condition, arms)) in cases.enumerate() {
            let first = condition.map_or(arms.span, |condition| condition.span);
            let span = end.map_or(first, |end| self.word(end, first.start)).to(arms.span);
            let words = match (end, condition) {
                (None, _) => "if",
                (_, Some(_)) => "else if",
                (_, None) => "else",
            };
            let name = Name { text: words.into(), span: closing(arms) };
            let arm = self.arm(scope, block, number, name, span, &arms.bodies[0]);
            self.part(arm).slots.extend(condition.map(|condition| required("condition", condition.span)));
            end = Some(arms.span.end);
        }
    }

    fn arm(&mut self, scope: &str, block: usize, number: usize, name: Name, span: Span, body: &Body) -> usize {
        let index = self.named(Kind::Arm, format!("{}[{number}]", self.outline[block].id), &name, span, Some(block));
        let chain = body.chain.steps[0].span.to(body.chain.span);
        self.part(index).body = Some(chain);
        self.clean_up(index, body.finally.as_ref(), chain.end);
        self.steps(scope, index, chain.end, (&self.text[chain.range()] != NOTHING).then_some(&body.chain));
        index
    }

    pub(super) fn clean_up(&mut self, owner: usize, finally: Option<&Finally>, after: usize) {
        self.part(owner).slots.push(optional("finally", finally.map(|calls| calls.span), after, " finally "));
    }
}

/// The first arm is anchored there, since the opening brace may be its block's anchor.
fn closing(arms: &Arms) -> Span {
    Span { start: arms.span.end - 1, end: arms.span.end }
}
