//! The layout of expressions and argument lists.

use super::print::Piece;
use super::writer::{List, Writer};
use crate::syntax::{Arg, Args, Arm, Call, CurveKey, Expr, ExprKind};

const GAP: Piece = Piece::Gap { spaced: true };

impl Writer<'_> {
    pub fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Paren(inner) => {
                self.token();
                self.expr(inner);
                self.token();
            }
            ExprKind::Field { base, .. } => {
                self.expr(base);
                // `1 .x` would otherwise become `1.x`, and `1. .x` become `1..x`.
                if matches!(base.kind, ExprKind::Int(_) | ExprKind::Float(_)) {
                    self.push(Piece::Space);
                }
                self.token();
                self.token();
            }
            ExprKind::Call { args, .. } => {
                self.token();
                self.args(Some(args));
            }
            ExprKind::Unary { value, .. } => {
                self.token();
                self.expr(value);
            }
            ExprKind::Binary { op, .. } => self.group(|writer| writer.operands(expr, op.precedence())),
            ExprKind::If { .. } => self.group(|writer| writer.ladder(expr)),
            ExprKind::Match { value, arms } => self.group(|writer| {
                writer.word();
                writer.expr(value);
                writer.push(Piece::Space);
                writer.list(List::Braces, arms, Self::arm);
            }),
            ExprKind::Keys(keys) => self.group(|writer| {
                writer.word();
                writer.list(List::Braces, keys, Self::key);
            }),
            ExprKind::Record(entries) => self.group(|writer| writer.list(List::Braces, entries, Self::arg)),
            ExprKind::List(values) => self.group(|writer| writer.list(List::Commas, values, Self::expr)),
            ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Duration(_)
            | ExprKind::Bool(_)
            | ExprKind::None
            | ExprKind::Text(_)
            | ExprKind::Name(_) => self.token(),
        }
    }

    /// Operators of one precedence break together, each at the start of a line.
    fn operands(&mut self, expr: &Expr, level: u8) {
        match &expr.kind {
            ExprKind::Binary { op, left, right } if op.precedence() == level => {
                self.operands(left, level);
                self.indented(|writer| {
                    writer.gap(GAP);
                    writer.word();
                    writer.expr(right);
                });
            }
            _ => self.expr(expr),
        }
    }

    fn ladder(&mut self, mut expr: &Expr) {
        let block = |writer: &mut Self, value| writer.list(List::Braces, std::slice::from_ref(value), Self::expr);
        while let ExprKind::If { condition, then, otherwise } = &expr.kind {
            self.word();
            self.expr(condition);
            self.push(Piece::Space);
            block(self, then);
            self.infix();
            expr = otherwise;
            if self.peek() == "{" {
                return block(self, expr);
            }
        }
    }

    fn arm(&mut self, arm: &Arm) {
        self.token();
        for _ in 1..arm.variants.len() {
            self.infix();
            self.token();
        }
        self.infix();
        self.expr(&arm.value);
    }

    fn key(&mut self, key: &CurveKey) {
        self.signed();
        self.word();
        self.signed();
        if let Some(mode) = &key.mode {
            self.push(Piece::Space);
            self.call(mode);
        }
    }

    fn signed(&mut self) {
        if matches!(self.peek(), "-" | "+") {
            self.token();
        }
        self.token();
    }

    pub fn call(&mut self, call: &Call) {
        self.token();
        self.args(call.args.as_ref());
    }

    pub fn args(&mut self, args: Option<&Args>) {
        if let Some(args) = args {
            self.group(|writer| writer.list(List::Commas, &args.items, Self::arg));
        }
    }

    fn arg(&mut self, arg: &Arg) {
        if arg.name.is_some() {
            self.token();
            self.word();
        }
        self.expr(&arg.value);
    }
}
