//! The compiler's diagnostics, each on the part that it is about.

use std::collections::HashSet;

use serde::Serialize;
use usgraph_compiler::check::Checked;
use usgraph_compiler::diagnostic::Diagnostic;
use usgraph_compiler::source::Span;

use crate::outline::{Kind, Outline, Port};
use crate::utf16::Utf16Offsets;

#[derive(Serialize)]
pub struct Problem<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    hint: Option<&'a str>,
    line: usize,
    /// Set if it lies in a library, and then `span` is not.
    library: Option<&'a str>,
    span: Option<[usize; 2]>,
    part: Option<&'a str>,
    fix: Option<([usize; 2], &'a str)>,
}

pub fn list<'a>(
    checked: &'a Checked,
    outline: &'a Outline,
    drafts: &HashSet<usize>,
    offsets: &Utf16Offsets,
) -> Vec<Problem<'a>> {
    let own = |span: Span| (span.file.0 == 0).then(|| [span.start, span.end].map(|at| offsets.at(at)));
    let mut by_start: Vec<usize> =
        outline.own().filter(|(_, part)| part.is_written()).map(|(index, _)| index).collect();
    by_start.sort_by_key(|&index| outline[index].span.start);
    let innermost = |at: usize| {
        let last = *by_start[..by_start.partition_point(|&index| outline[index].span.start <= at)].last()?;
        std::iter::successors(Some(last), |&index| outline[index].parent).find(|&index| at <= outline[index].span.end)
    };
    // Neither a draft nor the `graph` line is drawn, so a node stands in for each.
    let drawn = |index: usize| match outline[index].link(Port::Next) {
        Some(first) if drafts.contains(&index) => first.target,
        _ if outline[index].kind == Kind::Graph => outline.find("root").unwrap_or(index),
        _ => index,
    };
    let problem = |diagnostic: &'a Diagnostic| {
        let span = diagnostic.span();
        Problem {
            severity: diagnostic.severity.as_str(),
            code: diagnostic.code.as_str(),
            message: &diagnostic.message,
            hint: diagnostic.hint.as_deref(),
            line: checked.sources[span.file].line(span.start),
            library: (span.file.0 != 0).then(|| &*checked.sources[span.file].name),
            span: own(span),
            part: own(span).and_then(|_| innermost(span.start)).map(|index| &*outline[drawn(index)].id),
            fix: diagnostic.suggestion.as_ref().and_then(|fix| Some((own(fix.span)?, &*fix.replacement))),
        }
    };
    checked.diagnostics.iter().chain(&checked.advice).map(problem).collect()
}
