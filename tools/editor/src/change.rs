//! The page's main call: applies edits to a text, and tells what the text is then.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde::{Deserialize, Serialize};
use usgraph_compiler::check::Checked;

use crate::Refusal;
use crate::edit::{Edit, Work};
use crate::folder::Folder;
use crate::model::{Memory, Model};
use crate::rename::rename;
use crate::sources::{Document, Sources};

#[derive(Deserialize)]
pub struct Change {
    document: Document,
    /// The revision of the model that the page holds.
    since: Option<u64>,
    #[serde(default)]
    edits: Vec<Edit>,
    /// A part and its new name.
    rename: Option<(String, String)>,
}

#[derive(Serialize)]
struct Changed<'a> {
    text: &'a str,
    model: Model<'a>,
    moves: BTreeMap<String, String>,
    /// By path, the text of another file before and after.
    others: BTreeMap<String, [String; 2]>,
}

/// Applies all the edits or none, and gives the answer as JSON.
pub fn answer(folder: &Folder, memory: &Memory, change: Change) -> Result<String, Refusal> {
    let Document { path, text, unsaved } = change.document;
    let sources = Sources { folder, unsaved: &unsaved };
    thread::scope(|scope| {
        // Checking a text takes about as long as making its outline, so the two run side by side.
        let (watcher, texts) = mpsc::channel();
        let checker = thread::Builder::new().spawn_scoped(scope, || check_last(sources, &path, texts));
        if change.edits.is_empty() && change.rename.is_none() {
            let _ = watcher.send(text.clone());
        }
        let (libraries, tree) = (sources.libraries(&path, &text), memory.parse(&text));
        let mut work = Work::new(text, tree, &libraries);
        work.watcher = Some(watcher);
        for edit in &change.edits {
            work.edit(edit)?;
        }
        let others = change.rename.map(|(target, name)| rename(sources, &path, &mut work, &target, &name));
        let others = others.transpose()?.unwrap_or_default();
        work.watcher = None;
        let moves = work.moves();
        let checked = checker.ok().and_then(|checker| checker.join().expect("the checks do not panic"));
        let checked = checked.unwrap_or_else(|| sources.check(&path, &work.text));
        let model = Model::new(&work, &checked, memory, change.since);
        serde_json::to_string(&Changed { text: &work.text, model, moves, others }).map_err(Refusal::new)
    })
}

/// Passes over a text that another has already followed.
fn check_last(sources: Sources, path: &str, texts: Receiver<String>) -> Option<Checked> {
    texts.iter().fold(None, |_, text| Some(sources.check(path, &texts.try_iter().last().unwrap_or(text))))
}
