//! Builds declarations from the grammar's nodes.

use super::reader::{Reader, all, child, find};
use super::{Node, Result, Rule};
use crate::syntax::{Field, Item, ItemKind, Type, TypeKind, Variant};
use crate::token::{DECLARATIONS, OPENERS, TokenKind};

impl Reader<'_> {
    pub fn item(&self, node: Node) -> Result<Item> {
        let (doc, span) = (self.doc(&node), self.span(&node));
        let override_word = (node.as_rule() == Rule::replacement).then(|| self.source.tokens[self.index(&node)].span);
        let node = override_word.and_then(|_| node.clone().into_inner().next()).unwrap_or(node);
        let name = || self.name(child(&node, Rule::name));
        let value = || self.expr(child(&node, Rule::expr));
        let text = || self.text(child(&node, Rule::text));
        let kind = match node.as_rule() {
            Rule::graph => ItemKind::Graph(name()),
            Rule::import => ItemKind::Use(text()?),
            Rule::binding => ItemKind::Let { name: name(), params: self.fields(&node)?, value: value()? },
            Rule::blackboard => ItemKind::Blackboard(self.fields(&node)?),
            Rule::named_enum => ItemKind::Enum { name: name(), variants: self.variants(&node).skip(1).collect() },
            Rule::target_list => ItemKind::Targets { name: name(), fields: self.fields(&node)? },
            Rule::factor => ItemKind::Factor {
                name: name(),
                of: all(&node, Rule::name).nth(1).map(|list| self.name(list)),
                value: self.optional_expr(&node)?,
            },
            Rule::curve => ItemKind::Curve { name: name(), value: value()? },
            Rule::task => ItemKind::Task { name: name(), params: self.fields(&node)? },
            Rule::root => ItemKind::Root(self.chain(&child(&node, Rule::chain))?),
            Rule::sequence => ItemKind::Sequence {
                name: name(),
                params: self.fields(&node)?,
                body: self.body(&child(&node, Rule::body))?,
            },
            Rule::event => {
                ItemKind::Event { name: name(), options: self.optional_args(&node)?, fields: self.fields(&node)? }
            }
            Rule::extension => ItemKind::Extension(self.extension(&node)?),
            Rule::choice => ItemKind::Choice(self.choice(&node)?),
            Rule::test => ItemKind::Test { name: text()?, statements: self.statements(&node)? },
            rule => unreachable!("{rule:?} is not a declaration"),
        };
        Ok(Item { doc, override_word, kind, span })
    }

    pub fn broken_item(&self) -> Item {
        let (first, tokens) = (self.range.start, &self.source.tokens[self.range.clone()]);
        let keyword = DECLARATIONS.iter().chain(OPENERS).find(|keyword| **keyword == self.source.word(first));
        let is_named = keyword
            .is_some_and(|keyword| !matches!(*keyword, "use" | "blackboard" | "root" | "test" | "extend" | "override"))
            && tokens.get(1).is_some_and(|token| token.kind == TokenKind::Word);
        let kind = ItemKind::Broken {
            keyword: keyword.copied().unwrap_or_default().to_owned(),
            name: is_named.then(|| self.name_at(first + 1)),
        };
        Item {
            doc: self.source.doc_before(first),
            override_word: None,
            kind,
            span: tokens[0].span.to(tokens[tokens.len() - 1].span),
        }
    }

    fn optional_expr(&self, node: &Node) -> Result<Option<crate::syntax::Expr>> {
        find(node, Rule::expr).map(|value| self.expr(value)).transpose()
    }

    fn fields(&self, node: &Node) -> Result<Vec<Field>> {
        let field = |node: Node| {
            Ok(Field {
                doc: self.doc(&node),
                name: self.name(child(&node, Rule::name)),
                ty: self.field_type(&child(&node, Rule::field_type))?,
                default: self.optional_expr(&node)?,
                span: self.span(&node),
            })
        };
        all(node, Rule::field).map(field).collect()
    }

    fn field_type(&self, node: &Node) -> Result<Type> {
        let kind = if self.word(node) == "enum" {
            TypeKind::Enum(self.variants(node).collect())
        } else {
            let args = all(node, Rule::expr).map(|arg| self.expr(arg)).collect::<Result<_>>()?;
            TypeKind::Named { name: self.name(child(node, Rule::type_name)), args }
        };
        Ok(Type { kind, span: self.span(node) })
    }

    fn variants(&self, node: &Node) -> impl Iterator<Item = Variant> {
        all(node, Rule::name).map(|name| Variant { doc: self.doc(&name), name: self.name(name) })
    }
}
