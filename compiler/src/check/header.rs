//! The two declarations of which a graph has exactly one: `graph` and `root`.

use usgraph_dsl::syntax::{self, ItemKind};

use super::checker::Checker;
use super::files::{MAIN, place};
use crate::diagnostic::Code;
use crate::graph::Chain;
use crate::index::DefinitionKind;
use crate::source::Span;

impl Checker<'_> {
    /// Names the graph, and gives the place of its name; none for a library.
    pub fn header(&mut self) -> Option<syntax::Span> {
        self.file = MAIN;
        let items = || self.files.items.iter().filter(|(file, _)| *file == MAIN).map(|(_, item)| item);
        let first = items().next()?;
        let mut header: Option<syntax::Span> = None;
        for item in items() {
            let ItemKind::Graph(name) = &item.kind else { continue };
            if let Some(header) = header {
                let error = self.at(Code::Header, item.span, "a file holds only one graph", "a second graph");
                self.add(error.label(self.place(header), "the first").hint("move this graph to a file of its own"));
                continue;
            }
            if item.span != first.span && !matches!(first.kind, ItemKind::Broken { .. }) {
                let error = self.at(Code::Header, item.span, "`graph` must come first", "after another declaration");
                self.add(error.hint("move this line to the top of the file"));
            }
            header = Some(name.span);
            self.define(DefinitionKind::Graph, name, &item.doc, item.span, None);
            (self.interface.name, self.interface.doc) = (name.text.clone(), item.doc.clone());
        }
        header
    }

    /// The root's chain, and the place of its keyword.
    pub fn root(&mut self, header: Option<syntax::Span>) -> Option<(Chain, Span)> {
        let mut root: Option<(Chain, Span)> = None;
        for (file, item) in &self.files.items {
            let ItemKind::Root(written) = &item.kind else { continue };
            self.file = *file;
            let keyword = syntax::Span { end: item.span.start + "root".len(), ..item.span };
            let chain = self.chain(written);
            match root {
                Some((_, first)) => {
                    let error = self.at(Code::Root, keyword, "a graph has only one root", "a second root");
                    self.add(
                        error.label(first, "the first").hint("remove one; to decide between them, lead to a `choice`"),
                    );
                }
                None => root = Some((chain, place(*file, keyword))),
            }
        }
        self.file = MAIN;
        let excused = |word: &str| self.files.incomplete || self.doubtful.contains(word);
        let misspelt =
            |word: &str| self.doubtful.iter().any(|other| other.len() < 8 && strsim::osa_distance(word, other) < 2);
        match (header, &root) {
            (Some(header), None) if !excused("root") && !misspelt("root") => {
                let error = self.at(Code::Root, header, "this graph has no root", "no pass can start");
                self.add(error.hint("say where each pass starts, as in `root -> decide`"));
            }
            (None, Some((_, span))) if span.file == MAIN && !excused("graph") && !misspelt("graph") => {
                let keyword = syntax::Span { start: span.start, end: span.end };
                let error =
                    self.at(Code::Header, keyword, "this file has a root, but no `graph` line", "a graph's root");
                self.add(error.hint("begin the file with `graph NAME`; without it, the file is a library"));
            }
            _ => {}
        }
        root
    }
}
