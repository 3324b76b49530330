//! Builds expressions from the grammar's nodes: applies precedence, and bounds the depth of the tree.

use super::reader::{Reader, all, build, child, find};
use super::{Node, Result, Rule, literal};
use crate::SyntaxError;
use crate::limits::MAX_DEPTH;
use crate::syntax::{Arg, Args, Arm, BinaryOp, Call, CurveKey, Expr, ExprKind, Number, Span, UnaryOp};
use std::iter::Peekable;

type Parts<'a> = Peekable<pest::iterators::Pairs<'a, Rule>>;

/// An expression and the depth of its tree, which is checked as it grows: even dropping a deep tree would overflow.
struct Tree {
    expr: Expr,
    depth: usize,
}

/// The depth of the deepest child that a node under construction has taken.
#[derive(Default)]
struct Children(usize);

impl Children {
    fn take(&mut self, child: Tree) -> Expr {
        self.0 = self.0.max(child.depth);
        child.expr
    }

    fn boxed(&mut self, child: Tree) -> Box<Expr> {
        Box::new(self.take(child))
    }

    fn under(self, kind: ExprKind, span: Span) -> Result<Tree> {
        if self.0 == MAX_DEPTH {
            let message = format!("this expression is deeper than the limit of {MAX_DEPTH} operations");
            return Err(SyntaxError::limit(span, message, "name parts of it with `let`, or group them in parentheses"));
        }
        Ok(Tree { expr: Expr { kind, span }, depth: self.0 + 1 })
    }
}

const COMPARISON: u8 = BinaryOp::Equal.precedence();

fn binary_op(symbol: &str) -> BinaryOp {
    match symbol {
        "||" => BinaryOp::Or,
        "&&" => BinaryOp::And,
        "==" => BinaryOp::Equal,
        "!=" => BinaryOp::NotEqual,
        "<" => BinaryOp::Less,
        "<=" => BinaryOp::LessOrEqual,
        ">" => BinaryOp::Greater,
        ">=" => BinaryOp::GreaterOrEqual,
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "%" => BinaryOp::Remainder,
        _ => unreachable!("`{symbol}` is not an operator"),
    }
}

impl Reader<'_> {
    pub fn expr(&self, node: Node) -> Result<Expr> {
        Ok(self.tree(node)?.expr)
    }

    pub fn optional_args(&self, node: &Node) -> Result<Option<Args>> {
        self.args(node, &mut Children::default())
    }

    fn tree(&self, node: Node) -> Result<Tree> {
        match node.as_rule() {
            Rule::expr | Rule::input => self.binary(&mut node.into_inner().peekable(), 0),
            Rule::ladder => self.ladder(&node),
            _ => {
                let mut children = Children::default();
                let kind = self.primary(&node, &mut children)?;
                children.under(kind, self.span(&node))
            }
        }
    }

    /// Takes operands for as long as the operators between them bind more tightly than `floor`.
    fn binary(&self, parts: &mut Parts, floor: u8) -> Result<Tree> {
        let mut left = self.operand(parts)?;
        let mut last_level = 0;
        while let Some(operator) = parts.next_if(|operator| binary_op(self.word(operator)).precedence() > floor) {
            let op = binary_op(self.word(&operator));
            let level = op.precedence();
            if level == COMPARISON && last_level == COMPARISON {
                return Err(SyntaxError::new(
                    self.span(&operator),
                    "comparisons cannot be chained",
                    "a second comparison",
                )
                .with_hint("join two comparisons with `&&`, as in `a < b && b < c`"));
            }
            last_level = level;
            let right = self.binary(parts, level)?;
            let (span, mut children) = (left.expr.span.to(right.expr.span), Children::default());
            let kind = ExprKind::Binary { op, left: children.boxed(left), right: children.boxed(right) };
            left = children.under(kind, span)?;
        }
        Ok(left)
    }

    fn operand(&self, parts: &mut Parts) -> Result<Tree> {
        let prefixes: Vec<_> = std::iter::from_fn(|| parts.next_if(|part| part.as_rule() == Rule::prefix)).collect();
        let mut tree = self.tree(parts.next().expect("the grammar demands an operand"))?;
        while let Some(member) = parts.next_if(|part| part.as_rule() == Rule::member) {
            let field = self.name(child(&member, Rule::name));
            let (span, mut children) = (tree.expr.span.to(field.span), Children::default());
            let kind = ExprKind::Field { base: children.boxed(tree), field };
            tree = children.under(kind, span)?;
        }
        for prefix in prefixes.iter().rev() {
            let op = if self.word(prefix) == "-" { UnaryOp::Negate } else { UnaryOp::Not };
            let (span, mut children) = (self.span(prefix).to(tree.expr.span), Children::default());
            let kind = ExprKind::Unary { op, value: children.boxed(tree) };
            tree = children.under(kind, span)?;
        }
        Ok(tree)
    }

    fn primary(&self, node: &Node, children: &mut Children) -> Result<ExprKind> {
        Ok(match node.as_rule() {
            Rule::number => literal::number(self.word(node), self.span(node))?,
            Rule::constant => self.word(node).parse().map_or(ExprKind::None, ExprKind::Bool),
            Rule::literal => ExprKind::Text(self.text(node.clone())?.value),
            Rule::paren => ExprKind::Paren(children.boxed(self.tree(child(node, Rule::expr))?)),
            Rule::call | Rule::term => {
                let name = self.name(child(node, Rule::name));
                match self.args(node, children)? {
                    Some(args) => ExprKind::Call { name, args },
                    None => ExprKind::Name(name),
                }
            }
            Rule::selection => ExprKind::Match {
                value: children.boxed(self.tree(child(node, Rule::expr))?),
                arms: all(node, Rule::arm).map(|arm| self.arm(&arm, children)).collect::<Result<_>>()?,
            },
            Rule::keys => {
                ExprKind::Keys(all(node, Rule::key).map(|key| self.key(&key, children)).collect::<Result<_>>()?)
            }
            Rule::record => ExprKind::Record(self.arg_list(node, Rule::entry, children)?),
            Rule::list => {
                let values = node
                    .clone()
                    .into_inner()
                    .filter(|part| !matches!(part.as_rule(), Rule::comma | Rule::close_bracket));
                ExprKind::List(values.map(|value| Ok(children.take(self.tree(value)?))).collect::<Result<_>>()?)
            }
            rule => unreachable!("{rule:?} is not an expression"),
        })
    }

    fn ladder(&self, node: &Node) -> Result<Tree> {
        let whole = self.span(node);
        let mut tree = self.tree(child(node, Rule::expr))?;
        for branch in all(node, Rule::branch).collect::<Vec<_>>().iter().rev() {
            let mut parts = all(branch, Rule::expr).map(|part| self.tree(part));
            let mut children = Children::default();
            let mut next =
                || parts.next().expect("a branch has a condition and a value").map(|part| children.boxed(part));
            let kind = ExprKind::If { condition: next()?, then: next()?, otherwise: children.boxed(tree) };
            tree = children.under(kind, self.span(branch).to(whole))?;
        }
        Ok(tree)
    }

    fn arm(&self, node: &Node, children: &mut Children) -> Result<Arm> {
        let variants = all(node, Rule::name).map(|name| self.name(name)).collect();
        Ok(Arm { variants, value: children.take(self.tree(child(node, Rule::expr))?), span: self.span(node) })
    }

    fn key(&self, node: &Node, children: &mut Children) -> Result<CurveKey> {
        let mut numbers = all(node, Rule::signed).map(|number| self.signed(&number));
        let mut next = || numbers.next().expect("a key has a time and a value");
        let (time, value) = (next()?, next()?);
        let mode = find(node, Rule::mode).map(|mode| {
            let args = self.args(&mode, children)?;
            Ok(Call { name: self.name(child(&mode, Rule::name)), args, span: self.span(&mode) })
        });
        Ok(CurveKey { time, value, mode: mode.transpose()?, span: self.span(node) })
    }

    fn signed(&self, node: &Node) -> Result<Number> {
        let span = self.span(node);
        let size = match literal::number(self.word(&child(node, Rule::number)), span)? {
            ExprKind::Int(value) => value as f32,
            ExprKind::Float(value) => value,
            ExprKind::Duration(seconds) => seconds as f32,
            _ => unreachable!("a number is one of those three"),
        };
        Ok(Number { value: if self.word(node) == "-" { -size } else { size }, span })
    }

    fn args(&self, parent: &Node, children: &mut Children) -> Result<Option<Args>> {
        let Some(node) = find(parent, Rule::args) else { return Ok(None) };
        Ok(Some(Args { items: self.arg_list(&node, Rule::arg, children)?, span: self.span(&node) }))
    }

    fn arg_list(&self, node: &Node, rule: Rule, children: &mut Children) -> Result<Vec<Arg>> {
        let arg = |arg: Node| {
            let (name, span) = (find(&arg, Rule::name).map(|name| self.name(name)), self.span(&arg));
            let value = self.tree(arg.into_inner().next_back().expect("an argument ends in its value"))?;
            Ok(Arg { name, value: children.take(value), span })
        };
        build(all(node, rule), arg)
    }
}
