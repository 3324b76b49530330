//! The layout of declarations and tests.

use super::print::Piece;
use super::writer::{List, Writer};
use crate::syntax::{
    Call, Change, Clause, ClauseKind, Evaluator, Expr, ExprKind, Field, File, ItemKind, Statement, StatementKind,
    TypeKind, Variant,
};

/// An evaluator with more clauses than this has one on each line.
const CLAUSES_ON_A_LINE: usize = 2;

fn stands_apart(item: &ItemKind) -> bool {
    matches!(
        item,
        ItemKind::Graph(_)
            | ItemKind::Blackboard(_)
            | ItemKind::Choice(_)
            | ItemKind::Extension(_)
            | ItemKind::Test { .. }
    )
}

impl Writer<'_> {
    pub fn file(&mut self, file: &File) {
        for (index, item) in file.items.iter().enumerate() {
            if item.override_word.is_some() {
                self.word();
            }
            self.item(&item.kind);
            self.paragraph(Piece::Newline);
            if file.items.get(index + 1).is_some_and(|next| stands_apart(&item.kind) || stands_apart(&next.kind)) {
                self.push(Piece::Blank);
            }
        }
    }

    fn item(&mut self, item: &ItemKind) {
        self.word();
        match item {
            ItemKind::Graph(_) | ItemKind::Use(_) => self.token(),
            ItemKind::Let { params, value, .. } => {
                self.signature(params);
                self.assigned(Some(value));
            }
            ItemKind::Event { options, fields, .. } => {
                self.token();
                self.args(options.as_ref());
                if self.peek() == "{" {
                    self.push(Piece::Space);
                    self.group(|writer| writer.list(List::Braces, fields, Self::field));
                }
            }
            ItemKind::Extension(extension) => {
                self.word();
                self.word();
                self.list(List::Lines, &extension.changes, Self::change);
            }
            ItemKind::Curve { value, .. } => {
                self.token();
                self.assigned(Some(value));
            }
            ItemKind::Blackboard(keys) => self.list(List::Lines, keys, Self::field),
            ItemKind::Enum { variants, .. } => {
                self.word();
                self.variants(variants);
            }
            ItemKind::Targets { fields, .. } => {
                self.word();
                self.group(|writer| writer.list(List::Braces, fields, Self::field));
            }
            ItemKind::Factor { of, value, .. } => {
                self.token();
                if of.is_some() {
                    self.tokens(2);
                    self.word();
                    self.tokens(2);
                }
                self.assigned(value.as_ref());
            }
            ItemKind::Task { params, .. } => self.signature(params),
            ItemKind::Root(chain) => self.chain(Some(chain), None),
            ItemKind::Sequence { params, body, .. } => {
                self.signature(params);
                self.chain(Some(&body.chain), body.finally.as_ref());
            }
            ItemKind::Choice(choice) => {
                self.token();
                self.args(choice.options.as_ref());
                self.push(Piece::Space);
                self.list(List::Lines, &choice.evaluators, Self::evaluator);
                self.chain(choice.fallback.as_ref(), None);
            }
            ItemKind::Test { statements, .. } => {
                self.word();
                self.list(List::Lines, statements, Self::statement);
            }
            ItemKind::Broken { .. } => unreachable!("a file with errors is not formatted"),
        }
    }

    fn tokens(&mut self, count: usize) {
        (0..count).for_each(|_| self.token());
    }

    fn assigned(&mut self, value: Option<&Expr>) {
        if let Some(value) = value {
            self.infix();
            self.expr(value);
        }
    }

    fn variants(&mut self, variants: &[Variant]) {
        self.group(|writer| writer.list(List::Braces, variants, |writer, _| writer.token()));
    }

    fn field(&mut self, field: &Field) {
        self.token();
        self.word();
        match &field.ty.kind {
            TypeKind::Enum(variants) => {
                self.word();
                self.variants(variants);
            }
            TypeKind::Named { args, .. } => {
                self.token();
                if self.peek() == "(" {
                    self.group(|writer| writer.list(List::Commas, args, Self::expr));
                }
            }
        }
        self.assigned(field.default.as_ref());
    }

    /// A name, and its parameters if it has parentheses.
    fn signature(&mut self, params: &[Field]) {
        self.token();
        if self.peek() == "(" {
            self.group(|writer| writer.list(List::Commas, params, Self::field));
        }
    }

    fn change(&mut self, change: &Change) {
        match change {
            Change::Add(evaluator) | Change::Override(evaluator) => self.evaluator(evaluator),
            Change::Remove { .. } => {
                self.word();
                self.token();
            }
        }
    }

    /// The chain is in the clauses' group, so that where both do not fit on a line, the clauses break first.
    fn evaluator(&mut self, evaluator: &Evaluator) {
        self.group(|writer| {
            if writer.peek() == "override" {
                writer.word();
            }
            writer.word();
            writer.token();
            writer.args(evaluator.options.as_ref());
            writer.push(Piece::Space);
            let style = if evaluator.clauses.len() > CLAUSES_ON_A_LINE { List::Lines } else { List::Braces };
            writer.list(style, &evaluator.clauses, Self::clause);
            writer.chain(evaluator.chain.as_ref(), evaluator.finally.as_ref());
        });
    }

    fn clause(&mut self, clause: &Clause) {
        let (ClauseKind::When(value) | ClauseKind::While(value) | ClauseKind::Pair { curve: value, .. }) = &clause.kind;
        if let ClauseKind::Pair { input, .. } = &clause.kind {
            self.expr(input);
        }
        self.word();
        self.expr(value);
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Tick(args) => {
                self.token();
                self.args(args.as_ref());
            }
            StatementKind::Set(args) => {
                self.token();
                self.args(Some(args));
            }
            StatementKind::Abort | StatementKind::Rethink => self.token(),
            StatementKind::Finish { task, .. } => {
                (0..=usize::from(task.is_some())).for_each(|_| self.word());
                self.token();
            }
            StatementKind::Send(event) => {
                self.word();
                self.call(event);
            }
            StatementKind::ExpectRunning { task, negated } => {
                self.word();
                self.tokens((*negated).into());
                self.word();
                self.call(task);
            }
            StatementKind::ExpectStatus(_) | StatementKind::ExpectPicked { .. } => {
                self.word();
                self.word();
                self.tokens(if matches!(statement.kind, StatementKind::ExpectPicked { .. }) { 3 } else { 1 });
            }
            StatementKind::Expect(condition) => {
                self.word();
                self.expr(condition);
            }
        }
        if ends_in_a_word_of_tests(statement) && self.at_comma() {
            self.push(Piece::Text(","));
        }
    }
}

/// Such a statement may need its comma, to keep it from running into the next.
fn ends_in_a_word_of_tests(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Expect(Expr { kind: ExprKind::Name(name), .. })
        | StatementKind::ExpectRunning { task: Call { name, args: None, .. }, .. } => {
            matches!(name.text.as_str(), "running" | "picked" | "status" | "expect")
        }
        StatementKind::Expect(Expr { kind: ExprKind::Unary { value, .. }, .. }) => {
            matches!(&value.kind, ExprKind::Name(name) if name.text == "running")
        }
        _ => false,
    }
}
