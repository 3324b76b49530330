//! Copies nodes or evaluators as USL text, with the declarations that they read.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::Serialize;
use usgraph_dsl::syntax::Span;
use usgraph_dsl::token::{TokenKind, tokens};

use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{Kind, Part, Port};

#[derive(Serialize)]
pub struct Copied {
    text: String,
    /// The declarations that `text` names and does not hold, and those that they name.
    needs: String,
    moves: BTreeMap<String, String>,
}

impl Work<'_> {
    pub fn copy(mut self, ids: &[String]) -> Result<Copied, Refusal> {
        let rows = ids.iter().filter_map(|id| self.find(id)).filter(|&row| self.outline[row].kind == Kind::Evaluator);
        let rows: BTreeSet<usize> = rows.collect();
        if rows.len() == ids.len() {
            let text: Vec<&str> = rows.iter().map(|&row| self.at(self.remarked(&self.outline[row]))).collect();
            let text = text.join("\n    ");
            return Ok(Copied { needs: self.needs(&text), text, moves: BTreeMap::new() });
        }
        let whole = Work::new(self.text.clone(), self.tree.clone(), self.libraries);
        self.keep_only(ids)?;
        Ok(Copied { needs: whole.needs(&self.text), moves: self.moves(), text: self.text })
    }

    /// A part with the comments above it, and the remark at the end of its line.
    pub(super) fn remarked(&self, part: &Part) -> Span {
        let remark = self.after_remark(part.span.end);
        let end = if self.text[part.span.end..remark].trim_start().starts_with("//") { remark } else { part.span.end };
        Span { start: self.commented(part).start, end }
    }

    /// Reduces the text to these nodes, the links among them, and the tasks that they run.
    fn keep_only(&mut self, ids: &[String]) -> Result<(), Refusal> {
        // A step leaves a block that is not copied with it.
        let wanted = |work: &Self| -> HashSet<usize> { ids.iter().filter_map(|id| work.find(id)).collect() };
        loop {
            let wanted = wanted(self);
            let outermost = |&step: &usize| {
                let mut around = self.outline.around(step);
                around.next().filter(|_| !around.any(|block| wanted.contains(&block)))
            };
            let Some(arm) = wanted.iter().filter(|&&it| self.outline[it].kind.is_step()).filter_map(outermost).min()
            else {
                break;
            };
            self.disconnect(arm, Port::Next)?;
        }
        let (wanted, drafts) = (wanted(self), self.outline.drafts());
        let others = self.outline.own().filter(|&(index, part)| {
            let kept =
                drafts.contains(&index) || self.outline.around(index).chain([index]).any(|it| wanted.contains(&it));
            (part.kind.is_shared() || part.kind.is_step()) && !kept
        });
        self.delete(others.map(|(index, _)| index).collect())?;
        if let Some(root) = self.outline.find("root").filter(|&root| self.outline[root].kind == Kind::Root) {
            self.disconnect(root, Port::Next)?;
        }
        let run: HashSet<&str> =
            self.outline.own().filter(|(_, part)| part.kind.is_step()).map(|(_, part)| &*part.name).collect();
        let kept = self
            .outline
            .own()
            .filter(|(_, part)| part.kind.is_shared() || (part.kind == Kind::Task && run.contains(&*part.name)));
        let everything = Span { start: 0, end: self.text.len() };
        let copy = kept.fold(Splice::replace(everything, ""), |copy, (_, part)| {
            copy.then_splice(self.carry(self.documented(part))).then("\n")
        });
        self.apply(vec![copy])
    }

    pub(super) fn documented(&self, part: &Part) -> Span {
        self.doc_lines(part).last().map_or(part.span, |first| first.to(part.span))
    }

    /// By their words alone, so that it works for a graph with errors. A word that is something else's name too brings
    /// one declaration too many.
    fn needs(&self, text: &str) -> String {
        let mut declared: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, part) in self.outline.parts.iter().enumerate().filter(|(_, part)| part.kind.is_declaration()) {
            declared.entry(&part.name).or_default().push(index);
        }
        let source = |part: &Part| match part.library {
            Some(_) => &self.source_of(part)[part.span.range()],
            None => self.at(self.documented(part)),
        };
        let held = Work::alone(text.to_owned());
        let (mut found, mut pending) = (BTreeSet::new(), vec![text]);
        while let Some(text) = pending.pop() {
            let words =
                tokens(text).filter(|word| word.kind == TokenKind::Word && !text[..word.span.start].ends_with('.'));
            for index in words.filter_map(|word| declared.remove(&text[word.span.range()])).flatten() {
                if held.outline.find(&self.outline[index].id).is_none() {
                    found.insert(index);
                    pending.push(source(&self.outline[index]));
                }
            }
        }
        let written = |part: &Part| match part.kind {
            Kind::Key => format!("blackboard {{\n    {}\n}}\n", source(part)),
            _ => format!("{}\n", source(part)),
        };
        found.into_iter().map(|index| written(&self.outline[index])).collect()
    }
}
