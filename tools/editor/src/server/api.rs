//! The calls that the page makes. Each takes JSON and gives JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use usgraph_compiler::expr::FAMILIES;

use crate::Refusal;
use crate::debug::{self, Debugger};
use crate::edit::Work;
use crate::folder::{Folder, Save};
use crate::model::{Memory, OneCurve};
use crate::sources::{Document, Sources};
use crate::what_if::{Question, why_not};

type Answer = Result<String, Refusal>;

pub struct Api {
    folder: Folder,
    /// The file that was named on the command line.
    first: Option<String>,
    pub debugger: Debugger,
    memory: Memory,
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|error| Refusal::new(format!("the request is malformed: {error}")))
}

fn write(answer: impl Serialize) -> Answer {
    serde_json::to_string(&answer).map_err(Refusal::new)
}

impl Api {
    pub fn new(folder: Folder, first: Option<String>) -> Self {
        Self { folder, first, debugger: Debugger::default(), memory: Memory::default() }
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
                let files: Vec<Save> = read(body)?;
                let statuses = self.folder.save(&files)?;
                crate::machines::refresh(&self.folder, &files);
                write(statuses)
            }
            "change" => crate::change::answer(&self.folder, &self.memory, read(body)?),
            "copy" => self.copy(read(body)?),
            "move" => {
                let (from, to): (String, String) = read(body)?;
                write(crate::relocate::relocate(&self.folder, &from, &to)?)
            }
            "delete" => {
                let (path, version): (String, String) = read(body)?;
                write(self.folder.delete(&path, &version)?)
            }
            "keys" => {
                let (document, id): (Document, String) = read(body)?;
                write(crate::fit::keys(self.curve(document, &id)?.sampler()))
            }
            "plot" => {
                let (document, id, range): (Document, String, [f32; 2]) = read(body)?;
                write(self.curve(document, &id)?.plot(range))
            }
            "tests" => {
                let Document { path, text, unsaved } = read(body)?;
                write(crate::testing::verdicts(
                    &Sources { folder: &self.folder, unsaved: &unsaved }.check(&path, &text),
                ))
            }
            "what-if" => {
                let (Document { path, text, unsaved }, question) = read(body)?;
                let checked = Sources { folder: &self.folder, unsaved: &unsaved }.check(&path, &text);
                write(crate::what_if::answer(&checked, &question)?)
            }
            "why-not" => self.why_not(read(body)?),
            "debug/start" => write(self.debugger.start(&self.folder, read(body)?)?),
            "debug/view" => write(self.debugger.view(&read(body)?)),
            "debug/host" => write(self.debugger.host(read(body)?)),
            "debug/feed" => write(self.debugger.feed(body)),
            "debug/log" => write(self.debugger.log(&read(body)?)),
            "debug/plots" => write(self.debugger.plots(&read(body)?)),
            "debug/save" => write(self.debugger.save(&self.folder)?),
            "debug/differences" => {
                let (Document { path, text, unsaved }, request) = read(body)?;
                let checked = Sources { folder: &self.folder, unsaved: &unsaved }.check(&path, &text);
                write(self.debugger.differences(&checked, &request))
            }
            "debug/condition" => {
                let (Document { path, text, unsaved }, wording): (Document, debug::Wording) = read(body)?;
                let sources = Sources { folder: &self.folder, unsaved: &unsaved };
                write(self.debugger.learn(wording, |more| sources.check(&path, &(text + more)))?)
            }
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

    fn why_not(&self, (Document { path, text, unsaved }, question, label): (Document, Question, String)) -> Answer {
        let recheck = |file: &str, new: &str| {
            let mut unsaved = unsaved.clone();
            unsaved.insert(file.to_owned(), new.to_owned());
            Sources { folder: &self.folder, unsaved: &unsaved }.check(&path, if file == path { new } else { &text })
        };
        write(why_not::answer(recheck(&path, &text), &recheck, &self.debugger, &question, &label)?)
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

    fn curve(&self, Document { path, text, unsaved }: Document, id: &str) -> Result<OneCurve, Refusal> {
        let sources = Sources { folder: &self.folder, unsaved: &unsaved };
        let (checked, libraries) = (sources.check(&path, &text), sources.libraries(&path, &text));
        let tree = self.memory.parse(&text);
        let work = Work::new(text, tree, &libraries);
        OneCurve::new(checked, &work.outline[work.any(id)?])
    }

    /// Some nodes or evaluators, as text for the clipboard.
    fn copy(&self, (Document { path, text, unsaved }, nodes): (Document, Vec<String>)) -> Answer {
        let libraries = Sources { folder: &self.folder, unsaved: &unsaved }.libraries(&path, &text);
        let tree = self.memory.parse(&text);
        let work = Work::new(text, tree, &libraries);
        write(work.copy(&nodes)?)
    }
}
