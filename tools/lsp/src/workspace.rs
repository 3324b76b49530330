//! The open documents and the folders around them. The text in the editor stands in for the file on the disk.

use crate::analysis::{Analysis, View};
use crate::client::Client;
use crate::position::Lines;
use lsp_types::{DidChangeTextDocumentParams, Location, TextDocumentItem, Url};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use usgraph_compiler::build::{self, DiskLoader};
use usgraph_compiler::check::{Checked, Loaded, Loader, Origin, check, relative_to};
use usgraph_compiler::rename::Drafts;
use usgraph_compiler::source::Span;
use usgraph_dsl::limits::MAX_BYTES;
use usgraph_dsl::token::{TokenKind, tokens};

pub struct Document {
    /// As the editor spells it.
    pub uri: Url,
    pub version: i32,
    text: String,
}

/// Files are known by their identity: the loader's for a file, and otherwise the URI.
///
/// A keystroke costs the checks of the open documents, however large the folders are. It never searches them.
#[derive(Default)]
pub struct Workspace {
    pub client: Client,
    pub documents: BTreeMap<String, Document>,
    folders: Vec<PathBuf>,
    /// By the identity of the file that was checked.
    analyses: RefCell<BTreeMap<String, Rc<Analysis>>>,
    /// The `.usl` files that the last search of the disk found.
    listing: RefCell<Option<BTreeSet<String>>>,
    /// For a library, the first graph that uses it, or that none does.
    users: RefCell<BTreeMap<String, Option<String>>>,
}

fn identity_of(path: &Path) -> String {
    DiskLoader::default().identify(&path.to_string_lossy())
}

/// None for a document that is not a file, such as one that was never saved.
fn path_of(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

/// The words that decide which graphs reach which libraries.
fn links(text: &str) -> Vec<String> {
    let words = tokens(text).filter(|token| token.kind != TokenKind::Comment).map(|token| &text[token.span.range()]);
    let with_last = words.scan("", |last, word| Some((std::mem::replace(last, word), word)));
    with_last.filter(|(last, _)| matches!(*last, "graph" | "use")).map(|(_, word)| word.to_owned()).collect()
}

impl Workspace {
    pub fn new(client: Client) -> Self {
        Self { client, ..Self::default() }
    }

    fn identity(&self, uri: &Url) -> String {
        // A file that is open keeps its identity, even if it is since deleted or saved for the first time.
        let open =
            self.documents.iter().find(|(_, document)| document.uri == *uri).map(|(identity, _)| identity.clone());
        open.or_else(|| Some(identity_of(&path_of(uri)?))).unwrap_or_else(|| uri.to_string())
    }

    pub fn uri(&self, identity: &str) -> Url {
        let open = self.documents.get(identity).map(|document| document.uri.clone());
        open.unwrap_or_else(|| Url::from_file_path(identity).expect("a file that is not open has an absolute path"))
    }

    pub fn location(&self, analysis: &Analysis, span: Span) -> Location {
        Location::new(self.uri(analysis.identity(span.file)), analysis.range(span))
    }

    pub fn add_folder(&mut self, uri: &Url) {
        self.folders.extend(path_of(uri));
        self.forget_listing();
    }

    pub fn remove_folder(&mut self, uri: &Url) {
        self.folders.retain(|folder| Some(folder) != path_of(uri).as_ref());
        self.forget_listing();
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        self.touch(&uri);
        self.documents.insert(self.identity(&uri), Document { uri, version, text });
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let identity = self.identity(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&identity) else { return };
        let old_links = links(&document.text);
        document.version = params.text_document.version;
        for change in params.content_changes {
            let replaced = change.range.map_or(0..document.text.len(), |range| {
                let lines = Lines::new(&document.text, self.client.columns);
                let [start, end] = [range.start, range.end].map(|position| lines.offset(&document.text, position));
                start..end.max(start)
            });
            document.text.replace_range(replaced, &change.text);
        }
        if links(&document.text) != old_links {
            self.users.get_mut().clear();
        }
        self.analyses.get_mut().retain(|_, analysis| analysis.file(&identity).is_none());
    }

    pub fn close(&mut self, uri: &Url) {
        self.touch(uri);
        self.documents.remove(&self.identity(uri));
    }

    /// For a document that is opened, saved or closed. An editor that watches no files gives no other sign of the disk.
    pub fn touch(&mut self, uri: &Url) {
        let is_watched = self.client.watches_files && path_of(uri).is_none_or(|path| self.is_in_folders(&path));
        if is_watched { self.forget_file(uri) } else { self.forget() }
    }

    /// For a file that has changed, come or gone.
    pub fn forget_file(&mut self, uri: &Url) {
        let identity = self.identity(uri);
        // An error may be that this file was missing.
        self.analyses.get_mut().retain(|_, it| it.file(&identity).is_none() && !it.checked.has_errors());
        self.users.get_mut().clear();
        let is_listed = self.listing.get_mut().as_ref().is_some_and(|listing| listing.contains(&identity));
        if is_listed != Path::new(&identity).is_file() {
            self.forget_listing();
        }
    }

    /// For when anything on the disk may have changed.
    pub fn forget(&self) {
        self.analyses.borrow_mut().clear();
        self.forget_listing();
    }

    fn forget_listing(&self) {
        self.listing.take();
        self.users.take();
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
            let analysis = Rc::new(Analysis::new(self.check(identity, &Drafts::new())?, self.client.columns));
            self.analyses.borrow_mut().insert(identity.to_owned(), analysis);
        }
        self.analyses.borrow().get(identity).cloned()
    }

    /// A document as the checks see it. A library that leans on what its graph declares is seen through that graph.
    pub fn view(&self, uri: &Url) -> Result<View, String> {
        let identity = self.identity(uri);
        let through =
            |file: &str| self.analysis(file).and_then(|it| Some(View { file: it.file(&identity)?, analysis: it }));
        let alone = through(&identity).ok_or_else(|| format!("cannot read {uri}"))?;
        if !alone.analysis.is_library() || !alone.analysis.checked.has_errors() {
            return Ok(alone);
        }
        let mut users = self.users.borrow_mut();
        let user = users.entry(identity.clone()).or_insert_with(|| {
            let is_user = |file: &String| through(file).is_some_and(|view| !view.analysis.is_library());
            self.files().unwrap_or_default().into_iter().find(is_user)
        });
        Ok(user.as_deref().and_then(through).unwrap_or(alone))
    }

    fn is_in_folders(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(folder))
    }

    /// Each open document, and each `.usl` file in the folders or beside a document outside them.
    fn files(&self) -> Result<BTreeSet<String>, String> {
        let mut listing = self.listing.borrow_mut();
        if listing.is_none() {
            let mut paths: Vec<_> = self.folders.iter().filter(|folder| folder.is_dir()).cloned().collect();
            let open = self.documents.values().filter_map(|document| path_of(&document.uri));
            for path in open.filter(|path| !self.is_in_folders(path)) {
                let beside = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
                paths.extend(beside.map(|entry| entry.path()).filter(|path| path.extension() == Some("usl".as_ref())));
            }
            let found = build::find_sources(&paths).map_err(|error| error.to_string())?.files;
            *listing = Some(found.iter().filter(|path| path.is_file()).map(|path| identity_of(path)).collect());
        }
        Ok(listing.iter().flatten().chain(self.documents.keys()).cloned().collect())
    }

    /// The analysis of every file.
    pub fn everything(&self) -> Result<Vec<Rc<Analysis>>, String> {
        if !self.client.watches_files {
            self.forget_listing();
        }
        Ok(self.files()?.iter().filter_map(|identity| self.analysis(identity)).collect())
    }

    /// The same with the analysis of a view, whose file may be neither open nor in a folder. It searches the disk
    /// again, since editors do not report the files of a folder that is moved.
    pub fn everything_with(&self, view: &View) -> Result<Vec<Rc<Analysis>>, String> {
        self.forget_listing();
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
