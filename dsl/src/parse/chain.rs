//! Builds chains and choices from the grammar's nodes.

use super::reader::{Reader, all, build, child, find};
use super::{Node, Result, Rule};
use crate::syntax::{Call, Chain, Choice, Clause, ClauseKind, Evaluator, Step};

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
            call: self.call(&child(node, Rule::call))?,
            otherwise: all(node, Rule::call).nth(1).map(|call| self.call(&call)).transpose()?,
            span: self.span(node),
        })
    }

    fn call(&self, node: &Node) -> Result<Call> {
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

    fn evaluator(&self, node: &Node) -> Result<Evaluator> {
        let body = child(node, Rule::clauses);
        Ok(Evaluator {
            doc: self.doc(node),
            name: self.name(child(node, Rule::name)),
            options: self.optional_args(node)?,
            clauses: self.clauses(&body)?,
            body: self.span(&body),
            chain: self.optional_chain(node)?,
            finally: find(node, Rule::call).map(|call| self.call(&call)).transpose()?,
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
