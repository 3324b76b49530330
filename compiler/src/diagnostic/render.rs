//! Diagnostics as text.

use codespan_reporting::diagnostic as report;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor};

use super::{Diagnostic, Severity};
use crate::ids::FileId;
use crate::source::{Sources, Span};

/// A snippet of a longer line would bury the message.
const LONGEST_SHOWN_LINE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// With snippets of the source.
    Plain,
    /// The same, with a terminal's colour codes.
    Coloured,
    /// One line each, as `file(line,column): error E0012: …`, which Visual Studio and Rider jump to.
    Short,
}

/// All of the diagnostics, in order. The text is empty, or ends in a line break.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources, style: Style) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.render(sources, style)).collect()
}

impl Diagnostic {
    /// Ends in a line break.
    pub fn render(&self, sources: &Sources, style: Style) -> String {
        let text = match style {
            Style::Short => self.short(sources),
            Style::Plain => self.snippet(sources, termcolor::Buffer::no_color()),
            Style::Coloured => self.snippet(sources, termcolor::Buffer::ansi()),
        };
        // The graph's own control characters must not drive a terminal. Only the colour codes of `snippet` may.
        text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\x1b'), " ")
    }

    fn short(&self, sources: &Sources) -> String {
        let Span { file, start, .. } = self.span();
        let source = &sources[file];
        let severity = self.severity.as_str();
        let hint = self.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
        let (line, column) = (source.line(start), source.column(start));
        let text = format!("{}({line},{column}): {severity} {}: {}{hint}", source.name, self.code, self.message);
        text.replace(char::is_control, " ") + "\n"
    }

    fn snippet(&self, sources: &Sources, mut buffer: termcolor::Buffer) -> String {
        let showable = |span: Span| {
            let source = &sources[span.file];
            let (first, last) = (source.line(span.start), source.line(span.end));
            let around = &source.text[source.line_range(first).start..source.line_range(last).end];
            around.lines().all(|line| line.len() <= LONGEST_SHOWN_LINE) && !around.contains('\x1b')
        };
        if !self.labels.iter().all(|label| showable(label.span)) {
            return self.short(sources);
        }
        let inert = |text: &str| text.replace('\x1b', " ");
        let labels = self.labels.iter().enumerate().map(|(index, label)| {
            let style = if index == 0 { report::LabelStyle::Primary } else { report::LabelStyle::Secondary };
            report::Label::new(style, label.span.file, label.span.start..label.span.end)
                .with_message(inert(&label.message))
        });
        let severity = match self.severity {
            Severity::Error => report::Severity::Error,
            Severity::Warning => report::Severity::Warning,
            Severity::Advice => report::Severity::Help,
        };
        let diagnostic = report::Diagnostic::new(severity)
            .with_code(self.code)
            .with_message(inert(&self.message))
            .with_labels(labels.collect())
            .with_notes(self.hint.iter().map(|hint| format!("help: {}", inert(hint))).collect());
        match term::emit_to_write_style(&mut buffer, &term::Config::default(), &Shown(sources), &diagnostic) {
            // The library has no such severity.
            Ok(()) if self.severity == Severity::Advice => {
                String::from_utf8_lossy(buffer.as_slice()).replacen("help", "advice", 1)
            }
            Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
            Err(_) => self.short(sources),
        }
    }
}

struct Shown<'a>(&'a Sources);

impl<'a> Files<'a> for Shown<'a> {
    type FileId = FileId;
    type Name = String;
    type Source = &'a str;

    fn name(&self, file: FileId) -> Result<String, Error> {
        Ok(self.0[file].name.replace(char::is_control, " "))
    }

    fn source(&'a self, file: FileId) -> Result<&'a str, Error> {
        Ok(&self.0[file].text)
    }

    fn line_index(&self, file: FileId, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].line(offset) - 1)
    }

    fn line_range(&self, file: FileId, index: usize) -> Result<std::ops::Range<usize>, Error> {
        Ok(self.0[file].line_range(index + 1))
    }
}
