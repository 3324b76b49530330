//! Parses a file and the libraries that it uses into one list of declarations.

use std::collections::{HashMap, HashSet};

use usgraph_dsl::Parsed;
use usgraph_dsl::syntax::{self, Item, ItemKind, Text};

use super::census::Census;
use super::limits::{MAX_LIBRARIES, MAX_TOTAL_BYTES, MAX_USE_DEPTH};
use super::loader::{Loaded, Loader, Origin};
use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::ids::{FileId, Table};
use crate::source::{Source, Sources, Span};

/// The file that is being checked.
pub const MAIN: FileId = FileId(0);

#[derive(Default)]
pub struct Files {
    pub sources: Sources,
    pub identities: Vec<String>,
    pub comments: Table<FileId, Vec<syntax::Span>>,
    /// A library's declarations stand where its first `use` does.
    pub items: Vec<(FileId, Item)>,
    /// The libraries that each file names in a `use`.
    pub uses: Table<FileId, Vec<FileId>>,
    /// Some text could not be read at all, so any name may have been declared there.
    pub incomplete: bool,
}

struct Reader<'a> {
    files: Files,
    loader: &'a mut dyn Loader,
    report: &'a mut Report,
    /// The files that are being read, outermost first, each with the `use` that is being followed.
    open: Vec<(Origin, Span)>,
    seen: HashMap<String, FileId>,
    bytes: usize,
    census: Census,
}

pub fn read(name: &str, text: &str, loader: &mut dyn Loader, report: &mut Report) -> Files {
    let origin = Origin { identity: loader.identify(name), name: name.to_owned() };
    let mut reader = Reader {
        files: Files::default(),
        loader,
        report,
        open: vec![],
        seen: HashMap::new(),
        bytes: 0,
        census: Census::default(),
    };
    reader.file(Loaded { origin, text: text.to_owned() });
    reader.files
}

pub fn place(file: FileId, span: syntax::Span) -> Span {
    Span { file, start: span.start, end: span.end }
}

impl Reader<'_> {
    fn file(&mut self, Loaded { origin, text }: Loaded) {
        let excess = self.census.add(self.files.sources.next_id(), &text);
        let parsed = if excess.is_some() { Parsed::default() } else { usgraph_dsl::parse(&text) };
        self.files.incomplete |= excess.is_some();
        excess.into_iter().for_each(|error| self.report.add(error));
        self.bytes += text.len();
        self.seen.insert(origin.identity.clone(), self.files.uses.push(Vec::new()));
        self.files.identities.push(origin.identity.clone());
        self.files.comments.push(parsed.file.comments);
        let file = self.files.sources.push(Source::new(origin.name.clone(), text));
        self.files.incomplete |= parsed.errors.len() >= usgraph_dsl::limits::MAX_ERRORS
            || (parsed.file.items.is_empty() && !parsed.errors.is_empty());
        for error in parsed.errors {
            self.report.add(Diagnostic::from_syntax(file, error));
        }
        for item in parsed.file.items {
            match &item.kind {
                ItemKind::Use(path) => {
                    self.open.push((origin.clone(), place(file, path.span)));
                    if let Err(error) = self.follow(&origin, path, place(file, path.span)) {
                        self.files.incomplete |= error.code != Code::UseCycle;
                        self.report.add(*error);
                    }
                    self.open.pop();
                }
                ItemKind::Broken { keyword, .. } if keyword == "use" => self.files.incomplete = true,
                _ => {}
            }
            self.files.items.push((file, item));
        }
    }

    fn follow(&mut self, from: &Origin, path: &Text, span: Span) -> Result<(), Box<Diagnostic>> {
        let limit = |message: String| {
            Diagnostic::new(Code::Limit, message, span, "the limit is passed here")
                .hint("use fewer or smaller libraries")
        };
        if self.report.is_full() || self.census.is_past_a_limit() {
            self.files.incomplete = true;
            return Ok(());
        }
        let loaded = self.loader.load(from, &path.value).map_err(|cause| {
            Diagnostic::new(Code::UseFailed, format!("cannot use `{}`: {cause}", path.value), span, "not read")
                .hint("the path is relative to the file that holds the `use`")
        })?;
        if let Some(first) = self.open.iter().position(|(open, _)| open.identity == loaded.origin.identity) {
            return Err(self.cycle(first).into());
        }
        if let Some(&known) = self.seen.get(&loaded.origin.identity) {
            self.files.uses[span.file].push(known);
            return Ok(());
        }
        if self.open.len() > MAX_USE_DEPTH {
            return Err(limit(format!("libraries use one another deeper than the limit of {MAX_USE_DEPTH}")).into());
        }
        if self.seen.len() > MAX_LIBRARIES {
            return Err(limit(format!("the graph uses more than the limit of {MAX_LIBRARIES} libraries")).into());
        }
        if self.bytes + loaded.text.len() > MAX_TOTAL_BYTES {
            let mebibytes = MAX_TOTAL_BYTES >> 20;
            return Err(
                limit(format!("the graph and its libraries hold more than the limit of {mebibytes} MiB")).into()
            );
        }
        let (file, start) = (self.files.sources.next_id(), self.files.items.len());
        self.file(loaded);
        self.files.uses[span.file].push(file);
        let header = self.files.items[start..]
            .iter()
            .find(|(owner, item)| *owner == file && matches!(item.kind, ItemKind::Graph(_)));
        if let Some((_, header)) = header {
            let message = format!("cannot use `{}`: it is a graph, not a library", path.value);
            let error = Diagnostic::new(Code::UseFailed, message, span, "used here")
                .label(place(file, header.span), "this makes it a graph")
                .hint("move what the two graphs share into a file without `graph`, and use that from both");
            self.files.items.truncate(start);
            return Err(error.into());
        }
        Ok(())
    }

    fn cycle(&self, first: usize) -> Diagnostic {
        let path = &self.open[first..];
        let (last, span) = &path[path.len() - 1];
        let closing = match path {
            [_] => format!("`{}` uses itself", last.name),
            _ => format!("and `{}` uses `{}` again", last.name, path[0].0.name),
        };
        let error = Diagnostic::new(Code::UseCycle, "these files use one another in a cycle", *span, closing);
        path.windows(2)
            .fold(error, |error, pair| {
                error.label(pair[0].1, format!("`{}` uses `{}`", pair[0].0.name, pair[1].0.name))
            })
            .hint("remove this `use`, and move what both files need into another library")
    }
}

impl Files {
    /// The libraries that a file uses, directly or not.
    pub fn used_by(&self, file: FileId) -> HashSet<FileId> {
        let (mut found, mut pending) = (HashSet::new(), vec![file]);
        while let Some(next) = pending.pop() {
            pending.extend(self.uses[next].iter().filter(|&&used| found.insert(used)));
        }
        found
    }

    /// A part of a file on one line, without its comments.
    pub fn one_line(&self, span: Span) -> String {
        usgraph_dsl::one_line(&self.sources[span.file].text[span.start..span.end])
    }
}
