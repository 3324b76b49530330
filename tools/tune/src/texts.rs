//! Checks a graph again with parts of its text replaced.

use std::collections::BTreeMap;

use usgraph_compiler::check::{Checked, Loaded, Loader, Origin, check, relative_to};
use usgraph_compiler::ids::{FileId, Id};
use usgraph_compiler::source::Span;

/// The new text of each file that has a replacement. They do not overlap.
pub fn replaced(checked: &Checked, mut replacements: Vec<(Span, String)>) -> BTreeMap<FileId, String> {
    replacements.sort();
    let file = |ours: &[(Span, String)]| {
        let (old, mut text, mut done) = (&checked.sources[ours[0].0.file].text, String::new(), 0);
        for (span, new) in ours {
            text.extend([&old[done..span.start], new]);
            done = span.end;
        }
        (ours[0].0.file, text + &old[done..])
    };
    replacements.chunk_by(|a, b| a.0.file == b.0.file).map(file).collect()
}

pub fn recheck(checked: &Checked, replacements: Vec<(Span, String)>) -> Checked {
    let mut files = Files { checked, changed: replaced(checked, replacements) };
    check(&checked.sources[FileId(0)].name, &files.text(FileId(0)), &mut files)
}

struct Files<'a> {
    checked: &'a Checked,
    changed: BTreeMap<FileId, String>,
}

impl Files<'_> {
    fn text(&self, file: FileId) -> String {
        self.changed.get(&file).unwrap_or(&self.checked.sources[file].text).clone()
    }
}

impl Loader for Files<'_> {
    fn identify(&mut self, _: &str) -> String {
        self.checked.identities[0].clone()
    }

    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        let name = relative_to(&from.name, path);
        let file = self.checked.sources.ids().find(|&file| self.checked.sources[file].name == name);
        // Any other name is a second path to a library that has been read, and adds nothing.
        let identity = file.map_or_else(|| name.clone(), |file| self.checked.identities[file.index()].clone());
        Ok(Loaded { origin: Origin { identity, name }, text: file.map(|file| self.text(file)).unwrap_or_default() })
    }
}
