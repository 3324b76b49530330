//! The files as the designer sees them: the page's unsaved texts, over what is in the folder.

use std::collections::{BTreeMap, HashSet, VecDeque};

use serde::Deserialize;
use usgraph_compiler::check::{self, Checked, Loaded, Loader, Origin, relative_to};
use usgraph_dsl::syntax::{ItemKind, Text};
use usgraph_dsl::token::{TokenKind, tokens};

use crate::Refusal;
use crate::folder::Folder;
use crate::outline::{Libraries, Library, Outline};

/// A text that the page holds, and the other texts that it has not saved.
#[derive(Deserialize)]
pub struct Document {
    pub path: String,
    pub text: String,
    #[serde(default)]
    pub unsaved: BTreeMap<String, String>,
}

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

    pub fn libraries(self, path: &str, text: &str) -> Libraries {
        let mut libraries = Libraries::default();
        let mut seen = HashSet::from([path.to_owned()]);
        let paths = |path: &str, text: &str| -> Vec<String> {
            uses(text).iter().map(|used| relative_to(path, &used.value)).collect()
        };
        let mut pending = VecDeque::from(paths(path, text));
        while let Some(path) = pending.pop_front() {
            if !seen.insert(path.clone()) {
                continue;
            }
            libraries.named.push(path.clone());
            let Ok(text) = self.text(&path) else { continue };
            pending.extend(paths(&path, &text));
            let outline = Outline::new(&text, &usgraph_dsl::parse(&text).file, &[]);
            libraries.read.push(Library { path, text, outline });
        }
        libraries
    }
}

/// The paths that a file uses. Only its `use` lines are parsed, since this runs at every edit.
pub fn uses(text: &str) -> Vec<Text> {
    let (mut paths, mut keyword) = (Vec::new(), None::<usize>);
    for token in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
        let items = keyword.into_iter().flat_map(|start| usgraph_dsl::parse(&text[start..token.span.end]).file.items);
        paths.extend(items.filter_map(|item| match item.kind {
            ItemKind::Use(used) => Some(Text { span: token.span, ..used }),
            _ => None,
        }));
        keyword = (&text[token.span.range()] == "use").then_some(token.span.start);
    }
    paths
}

impl Loader for Sources<'_> {
    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        let name = relative_to(&from.identity, path);
        let text = self.text(&name).map_err(|refusal| refusal.message)?;
        Ok(Loaded { origin: Origin { identity: name.clone(), name }, text })
    }
}
