//! Builds chains and choices from the grammar's nodes.

use super::reader::{Reader, all, build, child, find};
use super::{Node, Result, Rule};
use crate::syntax::{
    Action, Arms, Body, Call, Chain, Change, Choice, Clause, ClauseKind, Evaluator, Extension, Finally, Step,
};

impl Reader<'_> {
    /// The steps directly inside `node`, of which there is at least one.
    pub fn chain(&self, node: &Node) -> Result<Chain> {
        let steps = build(all(node, Rule::step), |step| self.step(&step))?;
        Ok(Chain { span: steps[0].span.to(steps[steps.len() - 1].span), steps })
    }

    fn optional_chain(&self, node: &Node) -> Result<Option<Chain>> {
        find(node, Rule::chain).map(|chain| self.chain(&chain)).transpose()
    }

    fn step(&self, node: &Node) -> Result<Step> {
        let word = |rule| find(node, rule).map(|word| self.span(&word));
        Ok(Step {
            arrow: self.source.tokens[self.index(node) - 1].span,
            try_word: word(Rule::try_word),
            atomic_word: word(Rule::atomic_word),
            do_word: word(Rule::do_word),
            action: self.action(&child(node, Rule::action))?,
            otherwise: all(node, Rule::action).nth(1).map(|other| self.action(&other).map(Box::new)).transpose()?,
            span: self.span(node),
        })
    }

    fn action(&self, node: &Node) -> Result<Action> {
        let arms = |node: &Node| find(node, Rule::arms).map(|arms| self.arms(&arms)).transpose();
        if let Some(fork) = find(node, Rule::fork) {
            let case = |case: Node| Ok((self.expr(child(&case, Rule::expr))?, self.arms(&child(&case, Rule::arms))?));
            let cases = build(all(&fork, Rule::case), case)?;
            return Ok(Action::If { cases, otherwise: arms(&fork)?, span: self.span(node) });
        }
        let head = find(node, Rule::call).map(|call| self.call(&call)).transpose()?;
        Ok(match arms(node)? {
            Some(arms) => Action::Block { head, arms },
            None => Action::Call(head.expect("a step without braces has a name")),
        })
    }

    fn arms(&self, node: &Node) -> Result<Arms> {
        Ok(Arms { bodies: build(all(node, Rule::body), |body| self.body(&body))?, span: self.span(node) })
    }

    pub fn body(&self, node: &Node) -> Result<Body> {
        Ok(Body { chain: self.chain(node)?, finally: self.finally(node)?, span: self.span(node) })
    }

    fn finally(&self, owner: &Node) -> Result<Option<Finally>> {
        let Some(node) = find(owner, Rule::clean_up) else { return Ok(None) };
        let calls = build(all(&node, Rule::call), |call| self.call(&call))?;
        Ok(Some(Finally { span: calls[0].span.to(self.span(&node)), calls }))
    }

    pub fn call(&self, node: &Node) -> Result<Call> {
        Ok(Call { name: self.name(child(node, Rule::name)), args: self.optional_args(node)?, span: self.span(node) })
    }

    pub fn choice(&self, node: &Node) -> Result<Choice> {
        let body = child(node, Rule::evaluators);
        Ok(Choice {
            name: self.name(child(node, Rule::name)),
            options: self.optional_args(node)?,
            evaluators: build(all(&body, Rule::evaluator), |node| self.evaluator(&node))?,
            body: self.span(&body),
            fallback: self.optional_chain(node)?,
        })
    }

    pub fn extension(&self, node: &Node) -> Result<Extension> {
        let (body, mut changes) = (child(node, Rule::changes), Vec::new());
        for node in body.clone().into_inner() {
            let span = self.span(&node);
            changes.push(match node.as_rule() {
                Rule::evaluator => Change::Add(self.evaluator(&node)?),
                Rule::substitute => {
                    let evaluator = self.evaluator(&child(&node, Rule::evaluator))?;
                    Change::Override(Evaluator { doc: self.doc(&node), span, ..evaluator })
                }
                Rule::removal => Change::Remove { name: self.name(child(&node, Rule::name)), span },
                _ => continue,
            });
        }
        Ok(Extension { name: self.name(child(node, Rule::name)), changes, body: self.span(&body) })
    }

    fn evaluator(&self, node: &Node) -> Result<Evaluator> {
        let body = child(node, Rule::clauses);
        Ok(Evaluator {
            doc: self.doc(node),
            name: self.name(child(node, Rule::name)),
            options: self.optional_args(node)?,
            clauses: self.clauses(&body)?,
            body: self.span(&body),
            chain: self.optional_chain(node)?,
            finally: self.finally(node)?,
            span: self.span(node),
        })
    }

    fn clauses(&self, body: &Node) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        for node in body.clone().into_inner() {
            let value = || self.expr(child(&node, Rule::expr));
            let kind = match node.as_rule() {
                Rule::when_clause => ClauseKind::When(value()?),
                Rule::while_clause => ClauseKind::While(value()?),
                Rule::pair => ClauseKind::Pair { input: self.expr(child(&node, Rule::input))?, curve: value()? },
                _ => continue,
            };
            clauses.push(Clause { kind, span: self.span(&node) });
        }
        Ok(clauses)
    }
}
