//! The files as the designer sees them: the page's unsaved texts, over what is in the folder.

use std::collections::{BTreeMap, HashSet};

use usgraph_compiler::check::{self, Checked, Loaded, Loader, Origin, relative_to};
use usgraph_dsl::token::{TokenKind, tokens};

use crate::Refusal;
use crate::folder::Folder;
use crate::outline::{Kind, Library, Outline};

#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub folder: &'a Folder,
    pub unsaved: &'a BTreeMap<String, String>,
}

impl Sources<'_> {
    pub fn text(self, path: &str) -> Result<String, Refusal> {
        self.unsaved.get(path).map_or_else(|| self.folder.text(path), |text| Ok(text.clone()))
    }

    pub fn check(mut self, path: &str, text: &str) -> Checked {
        check::check(path, text, &mut self)
    }

    /// The libraries that can be read. The checks report the others.
    pub fn libraries(self, path: &str, text: &str) -> Vec<Library> {
        if !tokens(text).any(|token| token.kind == TokenKind::Word && &text[token.span.range()] == "use") {
            return Vec::new();
        }
        let read = |path: String, text: String| {
            let outline = Outline::new(&text, &usgraph_dsl::parse(&text).file, &[]);
            Library { path, text, outline }
        };
        let mut files = vec![read(path.to_owned(), text.to_owned())];
        let mut seen = HashSet::from([path.to_owned()]);
        let mut next = 0;
        while let Some(file) = files.get(next) {
            let uses = file.outline.own().filter(|(_, part)| part.kind == Kind::Use);
            let paths: Vec<String> = uses.map(|(_, part)| relative_to(&file.path, &part.name)).collect();
            let unseen = paths.into_iter().filter(|path| seen.insert(path.clone()));
            files.extend(unseen.filter_map(|path| self.text(&path).ok().map(|text| read(path, text))));
            next += 1;
        }
        files.split_off(1)
    }
}

impl Loader for Sources<'_> {
    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        let name = relative_to(&from.identity, path);
        let text = self.text(&name).map_err(|refusal| refusal.message)?;
        Ok(Loaded { origin: Origin { identity: name.clone(), name }, text })
    }
}
