//! The text that a graph was compiled from, which generated code keeps under `trace` and `reload`.
#![allow(missing_docs, reason = "hidden")]

use std::path::Path;

use usgraph_compiler::check::{self, Checked, Loaded, Loader, Origin};

#[derive(Debug)]
pub struct Embedded {
    pub name: &'static str,
    /// The graph's own comes first.
    pub files: &'static [File],
    /// The index of the file that each `use` gave, in the order of the asking. Links make this more than the paths say.
    pub uses: &'static [usize],
    /// What the first file's name is relative to.
    pub base: &'static str,
    /// How many slots a brain can hold.
    pub room: usize,
    pub watched: bool,
}

#[derive(Debug)]
pub struct File {
    pub name: &'static str,
    /// None for a graph that is written inside the macro, and where nothing is watched.
    pub path: Option<&'static str>,
    pub text: &'static str,
}

impl Embedded {
    pub(super) fn check(&self) -> Checked {
        check::check(self.files[0].name, self.files[0].text, &mut Again { files: self.files, uses: self.uses.iter() })
    }

    /// Each path, and the text that it had.
    pub(super) fn on_disk(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().filter_map(|file| Some((Path::new(file.path?), file.text)))
    }
}

/// Answers as the disk did when the game was built.
struct Again {
    files: &'static [File],
    uses: std::slice::Iter<'static, usize>,
}

impl Loader for Again {
    fn identify(&mut self, _: &str) -> String {
        0.to_string()
    }

    fn load(&mut self, _: &Origin, _: &str) -> Result<Loaded, String> {
        let &index = self.uses.next().ok_or("it was not compiled in")?;
        let File { name, text, .. } = self.files[index];
        Ok(Loaded { origin: Origin { identity: index.to_string(), name: name.to_owned() }, text: text.to_owned() })
    }
}
