//! A text under edit. It follows each part through the changes, so that a node keeps its place when its id changes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use usgraph_dsl::Parsed;
use usgraph_dsl::syntax::Span;

use crate::Refusal;
use crate::outline::{Kind, Libraries, Outline, Part};

/// Replaces a span.
#[derive(Clone, Debug, Default)]
pub struct Splice {
    pub span: Span,
    pub text: String,
    /// Ranges of the old text that `text` holds, each with its offset there. Their parts move along.
    pub carries: Vec<(Span, usize)>,
    /// Parts that `text` makes: an id to know each by, and the offset of its anchor.
    pub creates: Vec<(String, usize)>,
}

impl Splice {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), ..Self::default() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(Span { start: at, end: at }, text)
    }

    /// A replacement after which the part that is anchored at its start is still the same part.
    pub fn reword(span: Span, text: impl Into<String>) -> Self {
        Self { carries: vec![(Span { start: span.start, end: span.start + 1 }, 0)], ..Self::replace(span, text) }
    }

    pub fn then(mut self, text: &str) -> Self {
        self.text.push_str(text);
        self
    }

    pub fn then_splice(mut self, more: Splice) -> Self {
        let offset = self.text.len();
        self.carries.extend(more.carries.into_iter().map(|(span, at)| (span, at + offset)));
        self.creates.extend(more.creates.into_iter().map(|(id, at)| (id, at + offset)));
        self.then(&more.text)
    }
}

pub struct Work<'a> {
    pub text: String,
    pub outline: Outline,
    pub tree: Arc<Parsed>,
    pub libraries: &'a Libraries,
    /// Is sent each new text as soon as there is one.
    pub watcher: Option<Sender<String>>,
    /// By first id, where each part's anchor is now.
    marks: HashMap<String, usize>,
    anchors: HashMap<usize, usize>,
}

impl<'a> Work<'a> {
    /// `tree` is that of `text`.
    pub fn new(text: String, tree: Arc<Parsed>, libraries: &'a Libraries) -> Self {
        let mut work = Self::unmarked(text, tree, libraries);
        work.marks = work.anchors.iter().map(|(&at, &index)| (work.outline[index].id.clone(), at)).collect();
        work
    }

    /// A text without its libraries.
    pub fn alone(text: String) -> Self {
        static NONE: Libraries = Libraries { read: Vec::new(), named: Vec::new() };
        let tree = usgraph_dsl::parse(&text).into();
        Self::new(text, tree, &NONE)
    }

    fn unmarked(text: String, tree: Arc<Parsed>, libraries: &'a Libraries) -> Self {
        let outline = Outline::new(&text, &tree.file, &libraries.read);
        let written = outline.own().filter(|(_, part)| part.is_written());
        let anchors = written.map(|(index, part)| (part.anchor.start, index)).collect();
        Self { text, outline, tree, libraries, watcher: None, marks: HashMap::new(), anchors }
    }

    /// The part that had this id at the start.
    pub fn find(&self, id: &str) -> Option<usize> {
        let unwritten =
            |&index: &usize| self.outline[index].library.is_some() || self.outline[index].kind == Kind::Root;
        let marked = self.marks.get(id).and_then(|at| self.anchors.get(at).copied());
        marked.or_else(|| self.outline.find(id).filter(unwritten))
    }

    pub fn any(&self, id: &str) -> Result<usize, Refusal> {
        self.find(id).ok_or_else(|| Refusal::new(format!("`{id}` is no longer in the file.")))
    }

    /// The same, if it can be edited here.
    pub fn own(&self, id: &str) -> Result<usize, Refusal> {
        let index = self.any(id)?;
        match &self.outline[index].library {
            None => Ok(index),
            Some(path) => {
                Err(Refusal::new(format!("`{}` is declared in {path}. Edit it there.", self.outline[index].name)))
            }
        }
    }

    /// The id now of each part that was added or whose id changed, by its first id.
    pub fn moves(&self) -> BTreeMap<String, String> {
        let now = |id: &String| Some((id.clone(), self.outline[self.find(id)?].id.clone()));
        self.marks.keys().filter_map(now).filter(|(first, now)| first != now).collect()
    }

    /// The text that a part's spans are in.
    pub fn source_of(&self, part: &Part) -> &str {
        let library = self.libraries.read.iter().find(|library| Some(&library.path) == part.library.as_ref());
        library.map_or(&self.text, |library| &library.text)
    }

    pub(super) fn at(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The text of `span`, to be put elsewhere with the parts in it.
    pub(super) fn carry(&self, span: Span) -> Splice {
        Splice { carries: vec![(span, 0)], ..Splice::insert(0, self.at(span)) }
    }

    /// Makes all the changes, or none if they would add a syntax error. Only deletions may overlap.
    pub fn apply(&mut self, mut splices: Vec<Splice>) -> Result<(), Refusal> {
        if splices.is_empty() {
            return Ok(());
        }
        splices.sort_by_key(|splice| splice.span);
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        // Each range of the old text that survives, with its new start.
        let (mut kept, mut created) = (Vec::new(), Vec::new());
        for splice in splices.into_iter().chain([Splice::insert(self.text.len(), "")]) {
            if splice.span.start > done {
                kept.push((Span { start: done, end: splice.span.start }, text.len()));
                text.push_str(&self.text[done..splice.span.start]);
            }
            kept.extend(splice.carries.iter().map(|&(span, at)| (span, text.len() + at)));
            created.extend(splice.creates.into_iter().map(|(id, at)| (id, text.len() + at)));
            text.push_str(&splice.text);
            done = done.max(splice.span.end);
        }
        if let Some(watcher) = &self.watcher {
            let _ = watcher.send(text.clone());
        }
        let tree = usgraph_dsl::parse(&text);
        if tree.errors.len() > self.tree.errors.len() {
            let known =
                |error: &&usgraph_dsl::SyntaxError| self.tree.errors.iter().any(|old| old.message == error.message);
            let error = tree.errors.iter().find(|error| !known(error)).unwrap_or(&tree.errors[0]);
            return Err(Refusal::new(format!("That would not be valid here: {error}.")));
        }
        let mut next = Self::unmarked(text, tree.into(), self.libraries);
        // A range that was copied lies inside one that stayed, which goes on after it.
        kept.sort();
        let moved = |(id, at): (String, usize)| {
            let earlier = &kept[..kept.partition_point(|(span, _)| span.start <= at)];
            let (span, start) = earlier.iter().rev().take(2).find(|(span, _)| at < span.end)?;
            Some((id, start + at - span.start))
        };
        next.marks = std::mem::take(&mut self.marks).into_iter().filter_map(moved).chain(created).collect();
        next.watcher = self.watcher.take();
        *self = next;
        Ok(())
    }

    /// `base`, or else `base_2`, `base_3`…, whichever no declaration has.
    pub(super) fn fresh(&self, base: &str, also_taken: impl Fn(&str) -> bool) -> String {
        let names = self.outline.parts.iter().filter(|part| part.parent.is_none() || part.kind == Kind::Key);
        let names: std::collections::HashSet<&str> =
            names.filter(|part| part.kind != Kind::Graph).map(|part| &*part.name).collect();
        unused(base, |name| names.contains(name) || also_taken(name))
    }
}

pub(super) fn unused(base: &str, taken: impl Fn(&str) -> bool) -> String {
    if !taken(base) {
        return base.to_owned();
    }
    let stem = base.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(base, |(stem, _)| stem);
    (2..).map(|number| format!("{stem}_{number}")).find(|name| !taken(name)).expect("only so many names are taken")
}
