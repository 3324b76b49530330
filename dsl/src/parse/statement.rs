//! Builds the statements of a `test` from the grammar's nodes.

use super::reader::{Reader, all, child, find};
use super::{Node, Result, Rule};
use crate::syntax::{Call, Statement, StatementKind};

impl Reader<'_> {
    pub fn statements(&self, test: &Node) -> Result<Vec<Statement>> {
        let mut statements = Vec::<Statement>::new();
        for node in test.clone().into_inner() {
            let span = self.span(&node);
            let kind = match node.as_rule() {
                Rule::tick => StatementKind::Tick(self.optional_args(&node)?),
                Rule::set => StatementKind::Set(self.optional_args(&node)?.expect("the grammar demands arguments")),
                Rule::finish => StatementKind::Finish {
                    task: find(&node, Rule::name).map(|name| self.name(name)),
                    success: self.word(&child(&node, Rule::outcome)) == "success",
                },
                Rule::abort => StatementKind::Abort,
                Rule::rethink => StatementKind::Rethink,
                Rule::send => StatementKind::Send(self.call(&child(&node, Rule::call))?),
                Rule::expect => self.expectation(&node)?,
                _ => continue,
            };
            match statements.last_mut() {
                Some(last) if self.names_running_task(&node, last) => {
                    let task = Call { name: self.name_at(self.index(&node)), args: None, span };
                    *last = Statement {
                        kind: StatementKind::ExpectRunning { task, negated: false },
                        span: last.span.to(span),
                    };
                }
                _ => statements.push(Statement { kind, span }),
            }
        }
        Ok(statements)
    }

    fn expectation(&self, node: &Node) -> Result<StatementKind> {
        let node = node.clone().into_inner().next().expect("the grammar demands an expectation");
        let name = || self.name(child(&node, Rule::name));
        Ok(match node.as_rule() {
            Rule::expect_running => StatementKind::ExpectRunning {
                task: self.call(&child(&node, Rule::call))?,
                negated: self.word(&node) == "!",
            },
            Rule::expect_picked => {
                let evaluator = all(&node, Rule::name).nth(1).map(|name| self.name(name));
                StatementKind::ExpectPicked { choice: name(), evaluator }
            }
            Rule::expect_status => StatementKind::ExpectStatus(self.name(child(&node, Rule::status))),
            _ => StatementKind::Expect(self.expr(node)?),
        })
    }

    /// `expect running tick` may name a task `tick`, or test a value `running` and then tick. What the file declares
    /// decides. Only if it declares both or neither does the layout: one line is one statement.
    fn names_running_task(&self, statement: &Node, before: &Statement) -> bool {
        let (source, index) = (self.source, self.index(statement));
        let is_ambiguous = matches!(statement.as_str(), "tick " | "abort " | "rethink ")
            && matches!(before.kind, StatementKind::Expect(_))
            && source.word(index - 1) == "running"
            && source.tokens[index - 2].span.start == before.span.start;
        if !is_ambiguous {
            return false;
        }
        let has_task = source.has_neighbours("task", source.word(index));
        let has_value = [["running", ":"], ["let", "running"], ["factor", "running"]]
            .iter()
            .any(|[first, second]| source.has_neighbours(first, second));
        if has_task == has_value { !source.starts_line(index) } else { has_task }
    }
}
