//! Advice: text that is legal, and usually a mistake. A comment such as `// allow(A0001)` turns a kind off.

use usgraph_dsl::syntax::{self, Arg, BinaryOp, Clause, ClauseKind, Expr, ExprKind};

use super::checker::Checker;
use super::files::{Files, MAIN};
use super::limits::MAX_DIAGNOSTICS;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{History, Leaf};
use crate::graph::{Action, Commit, Evaluator, Graph, Link, Node, Step};
use crate::ids::{ChoiceId, FileId};
use crate::source::Span;

impl Checker<'_> {
    pub fn advise(
        &mut self,
        evaluator: &Evaluator,
        written: &syntax::Evaluator,
        commit: Option<&Arg>,
        retry: Option<&Arg>,
    ) {
        if let Some(arg) = commit.filter(|_| evaluator.commit == Commit::Frozen && !evaluator.takes) {
            let message = "`commit: true` freezes the score, so a rival that rises with it breaks in";
            let advice = self.at(Code::FrozenCommit, arg.span, message, "its score cannot rise");
            let hint = "write `commit: soft`, whose score may rise but never falls";
            self.add(advice.hint(hint).suggest(self.place(arg.value.span), "soft"));
        }
        let Some(retry) = retry else { return };
        if evaluator.each.is_some() && !evaluator.takes && evaluator.remember.is_none() {
            let message =
                "`retry` bars only the record that failed last, so two that fail keep the rest from their turn";
            let advice = self.at(Code::ShortMemory, retry.span, message, "it bars one record");
            let after = self.place(syntax::Span { start: retry.span.end, ..retry.span });
            self.add(advice.hint("add `remember: 8` to bar each record that fails").suggest(after, ", remember: 8"));
        }
        for condition in &evaluator.whiles {
            let leaves = self.exprs.leaves([condition.holds], |id| self.exprs.reads(id).history);
            if !leaves.iter().any(|(_, leaf)| matches!(leaf, Leaf::History { value: History::Elapsed, .. })) {
                continue;
            }
            let message = "a branch that a `while` ends has not failed, so `retry` does not follow this time-out";
            let advice =
                Diagnostic::new(Code::SilentTimeout, message, condition.span, "it can be picked again at once")
                    .hint("put the chain in `within(DURATION) { … }`, which fails when the time has passed");
            let clause = written.clauses.iter().find(|clause| clause.span.start == condition.span.start);
            self.add(match clause.and_then(|clause| self.as_within(written, clause)) {
                Some((span, text)) => advice.suggest(span, text),
                None => advice,
            });
        }
    }

    /// The edit that turns `while elapsed < LIMIT` into a `within` around the chain.
    fn as_within(&self, written: &syntax::Evaluator, clause: &Clause) -> Option<(Span, String)> {
        let ClauseKind::While(Expr {
            kind: ExprKind::Binary { op: BinaryOp::Less | BinaryOp::LessOrEqual, left, right },
            ..
        }) = &clause.kind
        else {
            return None;
        };
        matches!(&left.kind, ExprKind::Name(name) if name.text == "elapsed").then_some(())?;
        let (text, chain) = (&self.files.sources[self.file].text, written.chain.as_ref()?.span);
        let rest = &text[clause.span.end..chain.start];
        // One comma goes with the clause: its own, or else the one before it.
        let (before, own) = (text[..clause.span.start].trim_end(), rest.trim_start().strip_prefix(','));
        let start = before
            .strip_suffix(',')
            .filter(|_| own.is_none() && rest.trim_start().starts_with('}'))
            .unwrap_or(before)
            .len();
        let (rest, limit) = (own.unwrap_or(rest), &text[right.span.range()]);
        let span = self.place(syntax::Span { start, end: chain.end });
        Some((span, format!("{rest}within({limit}) {{ {} }}", &text[chain.range()])))
    }
}

/// For an evaluator that leads straight to a choice for which `can_be_empty` holds.
pub fn dead_end(graph: &Graph, evaluator: &Evaluator, can_be_empty: impl Fn(ChoiceId) -> bool) -> Option<Diagnostic> {
    let link = match evaluator.chain.steps.first() {
        None => evaluator.chain.then.as_ref()?,
        Some(Step { action: Action::Do(link), tried: false, otherwise: None, .. }) => link,
        Some(_) => return None,
    };
    let &Link { node: Node::Choice(inner), span, .. } = link else { return None };
    if evaluator.retry.is_some() || evaluator.takes || !can_be_empty(inner) {
        return None;
    }
    let roots = evaluator.whens.iter().chain(&evaluator.whiles).map(|it| it.holds).chain([evaluator.raw]);
    if graph.exprs.leaves(roots, |id| graph.exprs.reads(id).history).iter().any(|&(_, leaf)| leaf == Leaf::Peek(inner))
    {
        return None;
    }
    let (name, choice) = (&evaluator.name, &graph.choices[inner]);
    let message =
        format!("`{name}` can win while `{}` has nothing eligible, and then nothing else gets a turn", choice.name);
    let advice = Diagnostic::new(Code::DeadEnd, message, span, "this can fail at every tick")
        .label(choice.span, "it has no fallback");
    if !evaluator.into.is_empty() || !evaluator.follow.is_empty() {
        // The inner choice may need what `into` writes, which a peek would not see.
        let first = Span { start: evaluator.options?.start + 1, end: evaluator.options?.start + 1, ..evaluator.span };
        let hint = "add `retry: 1s` and `remember: 8`, or give the choice a fallback";
        return Some(advice.hint(hint).suggest(first, "retry: 1s, remember: 8, "));
    }
    let first = Span { start: evaluator.body.start + 1, end: evaluator.body.start + 1, ..evaluator.body };
    let is_empty = evaluator.whens.is_empty() && evaluator.whiles.is_empty() && evaluator.pairs.is_empty();
    let condition = format!("when eligible({})", choice.name);
    let advice = advice.hint(format!("add `{condition}`, or give the choice a fallback"));
    Some(advice.suggest(first, format!(" {condition}{}", if is_empty { " " } else { "," })))
}

/// In the order of their places, without the kinds that their own file or the graph's turns off.
pub fn wanted(mut advice: Vec<Diagnostic>, files: &Files) -> Vec<Diagnostic> {
    let allowed = |file: FileId| -> Vec<&str> {
        let comments = files.comments[file].iter().map(|span| &files.sources[file].text[span.range()]);
        let lists = comments
            .filter_map(|text| text.trim_start_matches('/').trim_start().strip_prefix("allow(")?.split_once(')'));
        lists.flat_map(|(list, _)| list.split(',').map(str::trim)).collect()
    };
    let allowed: crate::ids::Table<FileId, _> = files.sources.ids().map(allowed).collect();
    advice.retain(|it| ![MAIN, it.span().file].iter().any(|&file| allowed[file].contains(&it.code.as_str())));
    advice.sort_by_key(Diagnostic::span);
    advice.truncate(MAX_DIAGNOSTICS);
    advice
}
