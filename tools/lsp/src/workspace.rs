//! The open documents and the folders around them. The text in the editor stands in for the file on the disk.

use crate::analysis::{Analysis, View};
use crate::names::Drafts;
use crate::position::Lines;
use crate::protocol::Params;
use crate::uri;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use usgraph_compiler::build::{self, DiskLoader};
use usgraph_compiler::check::{Checked, Loaded, Loader, Origin, check, relative_to};
use usgraph_compiler::source::Span;
use usgraph_dsl::limits::MAX_BYTES;

pub struct Document {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    text: String,
}

/// Files are known by their identity: the loader's for a file, and otherwise the URI.
#[derive(Default)]
pub struct Workspace {
    pub folders: Vec<PathBuf>,
    pub documents: BTreeMap<String, Document>,
    /// By the identity of the file that was checked.
    analyses: RefCell<BTreeMap<String, Rc<Analysis>>>,
}

fn identity_of(path: &Path) -> String {
    DiskLoader::default().identify(&path.to_string_lossy())
}

impl Workspace {
    fn identity(&self, uri: &str) -> String {
        // A file that is open keeps its identity, even if it is since deleted or saved for the first time.
        let open =
            self.documents.iter().find(|(_, document)| document.uri == uri).map(|(identity, _)| identity.clone());
        open.or_else(|| Some(identity_of(&uri::to_path(uri)?))).unwrap_or_else(|| uri.to_owned())
    }

    pub fn uri(&self, identity: &str) -> String {
        self.documents.get(identity).map_or_else(|| uri::from_path(identity), |document| document.uri.clone())
    }

    pub fn location(&self, analysis: &Analysis, span: Span) -> Value {
        json!({ "uri": self.uri(analysis.identity(span.file)), "range": analysis.range(span) })
    }

    pub fn open(&mut self, Params { text_document: document, .. }: Params) {
        let identity = self.identity(&document.uri);
        self.documents.insert(identity, Document { uri: document.uri, version: document.version, text: document.text });
        self.forget();
    }

    pub fn change(&mut self, params: Params) {
        let identity = self.identity(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&identity) else { return };
        document.version = params.text_document.version;
        for change in params.content_changes {
            let replaced = change.range.map_or(0..document.text.len(), |range| {
                let lines = Lines::new(&document.text);
                let [start, end] = [range.start, range.end].map(|position| lines.offset(&document.text, position));
                start..end.max(start)
            });
            document.text.replace_range(replaced, &change.text);
        }
        self.analyses.get_mut().retain(|_, analysis| analysis.file(&identity).is_none());
    }

    pub fn close(&mut self, uri: &str) {
        self.documents.remove(&self.identity(uri));
        self.forget();
    }

    /// For when the disk may have changed.
    pub fn forget(&self) {
        self.analyses.borrow_mut().clear();
    }

    /// Checks a file as it would be with these drafts. None if it cannot be read.
    pub fn check(&self, identity: &str, drafts: &Drafts) -> Option<Checked> {
        let mut loader = Overlay { documents: &self.documents, drafts, main: identity };
        let text = loader.text(identity).or_else(|| build::read_text(Path::new(identity), 2 * MAX_BYTES).ok())?;
        let name = Path::new(identity).file_name().map_or(identity.into(), |name| name.to_string_lossy());
        Some(check(&name, &text, &mut loader))
    }

    fn analysis(&self, identity: &str) -> Option<Rc<Analysis>> {
        if !self.analyses.borrow().contains_key(identity) {
            let analysis = Rc::new(Analysis::new(self.check(identity, &Drafts::new())?));
            self.analyses.borrow_mut().insert(identity.to_owned(), analysis);
        }
        self.analyses.borrow().get(identity).cloned()
    }

    /// A document as the checks see it. A library that leans on what its graph declares is seen through that graph.
    pub fn view(&self, uri: &str) -> Result<View, String> {
        let identity = self.identity(uri);
        let view = |analysis: Rc<Analysis>| Some(View { file: analysis.file(&identity)?, analysis });
        let alone = self.analysis(&identity).and_then(view).ok_or_else(|| format!("cannot read {uri}"))?;
        if !alone.analysis.is_library() || !alone.analysis.checked.has_errors() {
            return Ok(alone);
        }
        let graphs = self.everything().unwrap_or_default().into_iter().filter(|analysis| !analysis.is_library());
        Ok(graphs.filter_map(view).next().unwrap_or(alone))
    }

    /// The analysis of each open document, and of each `.usl` file in the folders or beside a document outside them.
    pub fn everything(&self) -> Result<Vec<Rc<Analysis>>, String> {
        let mut paths: Vec<_> = self.folders.iter().filter(|folder| folder.is_dir()).cloned().collect();
        for path in self.documents.values().filter_map(|document| uri::to_path(&document.uri)) {
            if !self.folders.iter().any(|folder| path.starts_with(folder)) {
                let beside = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
                paths.extend(beside.map(|entry| entry.path()).filter(|path| path.extension() == Some("usl".as_ref())));
            }
        }
        let found = build::find_sources(&paths).map_err(|error| error.to_string())?.files;
        let files = found.iter().filter(|path| path.is_file()).map(|path| identity_of(path));
        let identities: BTreeSet<_> = files.chain(self.documents.keys().cloned()).collect();
        Ok(identities.iter().filter_map(|identity| self.analysis(identity)).collect())
    }

    /// The same with the analysis of a view, whose file may be neither open nor in a folder.
    pub fn everything_with(&self, view: &View) -> Result<Vec<Rc<Analysis>>, String> {
        let mut analyses = self.everything()?;
        if !analyses.iter().any(|analysis| Rc::ptr_eq(analysis, &view.analysis)) {
            analyses.push(view.analysis.clone());
        }
        Ok(analyses)
    }
}

/// The identity of the file that a `use` in the file `from` names.
pub fn used_by(from: &str, path: &str) -> String {
    identity_of(&Path::new(from).with_file_name(path.replace('\\', "/")))
}

struct Overlay<'a> {
    documents: &'a BTreeMap<String, Document>,
    drafts: &'a Drafts,
    main: &'a str,
}

impl Overlay<'_> {
    fn text(&self, identity: &str) -> Option<String> {
        self.drafts.get(identity).or_else(|| Some(&self.documents.get(identity)?.text)).cloned()
    }
}

impl Loader for Overlay<'_> {
    fn identify(&mut self, _: &str) -> String {
        self.main.to_owned()
    }

    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        let identity = used_by(&from.identity, path);
        match self.text(&identity) {
            Some(text) => Ok(Loaded { origin: Origin { identity, name: relative_to(&from.name, path) }, text }),
            None => DiskLoader::default().load(from, path),
        }
    }
}
