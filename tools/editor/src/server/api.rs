//! The calls that the page makes. Each takes JSON and gives JSON.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use usgraph_compiler::expr::FAMILIES;

use crate::Refusal;
use crate::debug::{self, Debugger};
use crate::edit::{Edit, Work};
use crate::folder::Folder;
use crate::layout::Positions;
use crate::model::Model;
use crate::rename::rename;
use crate::sources::Sources;

type Answer = Result<String, Refusal>;

pub struct Api {
    folder: Folder,
    /// The file that was named on the command line.
    first: Option<String>,
    debugger: Debugger,
}

/// A text that the page holds, and the other texts that it has not saved.
#[derive(Deserialize)]
struct Document {
    path: String,
    text: String,
    #[serde(default)]
    unsaved: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Change {
    document: Document,
    #[serde(default)]
    edits: Vec<Edit>,
    /// A part and its new name.
    rename: Option<(String, String)>,
    /// Gives only these nodes, as text for the clipboard.
    copy: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Changed<'a> {
    text: &'a str,
    model: Option<Model<'a>>,
    moves: BTreeMap<String, String>,
    others: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Save {
    path: String,
    text: String,
    positions: Option<Positions>,
    version: String,
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| Refusal::new(format!("the request is malformed: {error}")))
}

fn write(answer: impl Serialize) -> Answer {
    serde_json::to_string(&answer).map_err(Refusal::new)
}

impl Api {
    pub fn new(folder: Folder, first: Option<String>) -> Self {
        Self { folder, first, debugger: Debugger::default() }
    }

    pub fn call(&self, name: &str, body: &[u8]) -> Answer {
        match name {
            "folder" => self.describe(),
            "open" => write(self.folder.open(&read::<String>(body)?)?),
            "versions" => {
                let paths: Vec<String> = read(body)?;
                write(paths.iter().map(|path| (path, self.folder.version(path).ok())).collect::<BTreeMap<_, _>>())
            }
            "save" => {
                let Save { path, text, positions, version } = read(body)?;
                write(self.folder.save(&path, &text, positions.as_ref(), &version)?)
            }
            "change" => self.change(read(body)?),
            "what-if" => {
                let (Document { path, text, unsaved }, question) = read(body)?;
                let checked = Sources { folder: &self.folder, unsaved: &unsaved }.check(&path, &text);
                write(crate::what_if::answer(&checked, &question)?)
            }
            "debug/start" => write(self.debugger.start(&self.folder, read(body)?)?),
            "debug/view" => write(self.debugger.view(&read(body)?)),
            "debug/sources" => {
                write(json!({ "traces": debug::traces(&self.folder), "port": usgraph_live::trace::PORT }))
            }
            "format" => {
                let formatted = usgraph_dsl::format(&read::<String>(body)?);
                write(formatted.map_err(|_| Refusal::new("Mend the syntax errors before formatting."))?)
            }
            _ => Err(Refusal::new(format!("there is no call `{name}`"))),
        }
    }

    fn describe(&self) -> Answer {
        let families = FAMILIES
            .iter()
            .map(|family| json!({ "name": family.name, "params": family.params, "formula": family.formula }));
        write(json!({
            "name": self.folder.name(),
            "first": self.first,
            "graphs": self.folder.graphs(),
            "families": families.collect::<Vec<_>>(),
            "reserved": usgraph_dsl::RESERVED,
        }))
    }

    /// Applies all the edits or none. With no edits, it tells what the text is now.
    fn change(&self, change: Change) -> Answer {
        let Document { path, text, unsaved } = change.document;
        let sources = Sources { folder: &self.folder, unsaved: &unsaved };
        let libraries = sources.libraries(&path, &text);
        let mut work = Work::new(text, &libraries);
        for edit in &change.edits {
            work.edit(edit)?;
        }
        let others =
            change.rename.map(|(target, name)| rename(sources, &path, &mut work, &target, &name)).transpose()?;
        if let Some(nodes) = &change.copy {
            work.keep_only(nodes)?;
        }
        let checked = change.copy.is_none().then(|| sources.check(&path, &work.text));
        let model = checked.as_ref().map(|checked| Model::new(&work.text, &work.outline, &libraries, checked));
        write(Changed { text: &work.text, model, moves: work.moves(), others: others.unwrap_or_default() })
    }
}
