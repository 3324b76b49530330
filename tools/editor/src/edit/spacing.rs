//! Puts text in and takes it out so that the lines, commas and comments around it stay as they were.

use usgraph_dsl::syntax::Span;

use super::{Splice, Work};
use crate::outline::{Kind, Part};

const BLANKS: [char; 3] = [' ', '\t', '\r'];

impl Work<'_> {
    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    pub(super) fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..at].trim().is_empty()
    }

    /// The `///` lines in front of a part, nearest first.
    pub(super) fn doc_lines(&self, part: &Part) -> Vec<Span> {
        let (mut lines, mut start) = (Vec::new(), part.span.start);
        let comments = &self.tree.file.comments;
        for &comment in comments[..comments.partition_point(|comment| comment.end <= start)].iter().rev() {
            if !self.text[comment.end..start].trim().is_empty() {
                break;
            }
            if self.at(comment).starts_with("///") && !self.at(comment).starts_with("////") {
                lines.push(comment);
            }
            start = comment.start;
        }
        lines
    }

    /// A part with its doc comment, and with the comments on the lines just above it.
    pub(super) fn commented(&self, part: &Part) -> Span {
        let mut span = self.doc_lines(part).last().map_or(part.span, |first| first.to(part.span));
        let comments = &self.tree.file.comments;
        for &comment in comments[..comments.partition_point(|comment| comment.end <= span.start)].iter().rev() {
            let gap = &self.text[comment.end..span.start];
            if !gap.trim().is_empty() || gap.matches('\n').count() > 1 || !self.starts_line(comment.start) {
                break;
            }
            span.start = comment.start;
        }
        span
    }

    /// The spans to erase to remove a part: itself, its doc comment, and the comma that set it off.
    pub(super) fn whole(&self, part: &Part) -> Vec<Span> {
        let mut spans = if part.kind == Kind::Box { Vec::new() } else { self.doc_lines(part) };
        spans.push(part.span);
        spans.extend(self.comma(part.span));
        spans
    }

    /// The comma after an entry of a list, or else one just before it on its line.
    pub(super) fn comma(&self, entry: Span) -> Option<Span> {
        let rest = &self.text[entry.end..];
        let mut tokens = usgraph_dsl::token::tokens(rest);
        let next = tokens.find(|token| token.kind != usgraph_dsl::token::TokenKind::Comment);
        if let Some(comma) = next.filter(|token| &rest[token.span.range()] == ",") {
            return Some(Span { start: entry.end + comma.span.start, end: entry.end + comma.span.end });
        }
        let before = self.text[..entry.start].trim_end_matches(BLANKS);
        before.ends_with(',').then(|| Span { start: before.len() - 1, end: before.len() })
    }

    /// Removes spans, with the white space that they would leave over.
    pub(super) fn erase(&self, mut spans: Vec<Span>) -> Vec<Splice> {
        spans.sort();
        let mut runs: Vec<Span> = Vec::new();
        for span in spans {
            match runs.last_mut() {
                Some(run) if span.start <= run.end || self.text[run.end..span.start].trim().is_empty() => {
                    run.end = run.end.max(span.end);
                }
                _ => runs.push(span),
            }
        }
        runs.into_iter().map(|run| Splice::replace(self.with_spare_space(run), "")).collect()
    }

    fn with_spare_space(&self, span: Span) -> Span {
        let before = self.text[..span.start].trim_end_matches(BLANKS);
        let after = self.text[span.end..].trim_start_matches(BLANKS);
        let (start, end) = (before.len(), self.text.len() - after.len());
        if !self.starts_line(span.start) {
            return if before.ends_with('(') { Span { start: span.start, end } } else { Span { start, end: span.end } };
        }
        let Some(below) = after.strip_prefix('\n').or(after.is_empty().then_some("")) else {
            return Span { start: span.start, end };
        };
        let closes = below.is_empty() || below.starts_with('\n') || below.trim_start().starts_with('}');
        let spare_line = usize::from(before.ends_with("\n\n") && closes);
        Span { start: start - spare_line, end: self.text.len() - below.len() }
    }

    /// The end of the line, unless more than a comment follows `at` there.
    pub(super) fn after_remark(&self, at: usize) -> usize {
        let rest = self.text[at..].split('\n').next().unwrap_or_default().trim_end_matches('\r');
        let remark = rest.trim_start_matches([' ', '\t', ',']);
        if remark.is_empty() || remark.starts_with("//") { at + rest.len() } else { at }
    }

    /// Adds a declaration after the last of its kind, or else where its kind usually stands.
    pub(super) fn declare(&self, kind: Kind, declaration: Splice) -> Splice {
        let items =
            || self.outline.own().map(|(_, part)| part).filter(|part| part.parent.is_none() && part.is_written());
        let last = items().rfind(|part| part.kind == kind);
        let Some(last) = last.or_else(|| items().rfind(|part| part.kind < kind)) else {
            let gap = if self.text.is_empty() { "" } else { "\n" };
            return Splice::insert(self.text.len(), gap).then_splice(declaration).then("\n");
        };
        let tight = last.kind == kind && !matches!(kind, Kind::Choice | Kind::Targets);
        Splice::insert(self.after_remark(last.span.end), if tight { "\n" } else { "\n\n" }).then_splice(declaration)
    }

    /// The same as `enlist`, for entries that may begin or end with a comment, and so need lines of their own.
    pub(super) fn enlist_lines(&self, body: Span, previous: Option<Span>, entries: Splice) -> Splice {
        if previous.is_none() && self.text[body.start + 1..body.end - 1].trim().is_empty() {
            return self.enlist(body, None, entries, true);
        }
        let indent = match previous {
            Some(previous) if self.starts_line(previous.start) => self.indent(previous.start).to_owned(),
            _ => format!("{}    ", self.indent(body.start)),
        };
        let after = previous.map_or(body.start + 1, |previous| {
            self.comma(previous).map_or(previous.end, |comma| comma.end.max(previous.end))
        });
        let end = self.after_remark(after);
        let rest = if self.text[end..].starts_with(['\r', '\n']) { "" } else { "\n" };
        Splice::insert(end, format!("\n{indent}")).then_splice(entries).then(rest)
    }

    /// Adds an entry to a list in brackets, after `previous` or as the first.
    pub(super) fn enlist(&self, body: Span, previous: Option<Span>, entry: Splice, own_line: bool) -> Splice {
        let parenthesized = self.at(body).starts_with('(');
        if let Some(previous) = previous {
            let has_comma = self.comma(previous).is_some_and(|comma| comma.start >= previous.end);
            let end = self.after_remark(previous.end);
            if !self.starts_line(previous.start)
                || (parenthesized && !has_comma)
                || !self.text[end..].starts_with(['\r', '\n'])
            {
                return Splice::insert(previous.end, ", ").then_splice(entry);
            }
            let line = Splice::insert(end, "\n").then(self.indent(previous.start)).then_splice(entry);
            return line.then(if has_comma { "," } else { "" });
        }
        let inside = Span { start: body.start + 1, end: body.end - 1 };
        let indent = self.indent(body.start);
        if !self.at(inside).trim().is_empty() {
            let comma = if self.text[inside.range()].trim_start().starts_with('/') { "" } else { "," };
            return Splice::insert(inside.start, if parenthesized { "" } else { " " }).then_splice(entry).then(comma);
        }
        let (open, close) = match (own_line, parenthesized) {
            (true, _) => (format!("\n{indent}    "), format!("\n{indent}")),
            (false, true) => (String::new(), String::new()),
            (false, false) => (" ".to_owned(), " ".to_owned()),
        };
        Splice::replace(inside, open).then_splice(entry).then(&close)
    }
}
