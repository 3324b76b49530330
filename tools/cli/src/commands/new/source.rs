//! Where a new game gets the `usgraph` crate from.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

#[derive(Debug, PartialEq)]
pub enum Source {
    Git { url: String, commit: Option<String> },
    Folder(PathBuf),
    Registry,
}

impl Source {
    /// `folder` is a checkout of usgraph, or the `usgraph` crate itself.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let is_the_crate = |folder: &PathBuf| {
            std::fs::read_to_string(folder.join("Cargo.toml"))
                .is_ok_and(|manifest| manifest.contains("name = \"usgraph\""))
        };
        let found = [folder.join("runtime").join("usgraph"), folder.to_owned()].into_iter().find(is_the_crate);
        let found = found.and_then(|found| std::path::absolute(found).ok());
        found.map(Self::Folder).ok_or_else(|| Error::in_file(folder, "this is not a checkout of usgraph"))
    }

    /// Wherever this program came from, so that the two are of one version.
    pub fn of_this_program() -> Result<Self> {
        let installed = || {
            let list = std::env::current_exe().ok()?.parent()?.with_file_name(".crates.toml");
            Self::of_install(&std::fs::read_to_string(list).ok()?)
        };
        let built_in = || Self::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)?).ok();
        installed()
            .or_else(built_in)
            .ok_or_else(|| Error::usage("say where usgraph is, with --git URL or --path FOLDER"))
    }

    /// `cargo install` lists each package as `"NAME VERSION (KIND+URL?QUERY#COMMIT)" = [PROGRAMS]`.
    fn of_install(list: &str) -> Option<Self> {
        let entry = list.lines().find_map(|line| line.strip_prefix(concat!("\"", env!("CARGO_PKG_NAME"), " ")))?;
        match entry.split_once('(')?.1.split_once(")\"")?.0.split_once('+')? {
            ("git", place) => {
                let (url, commit) = place.rsplit_once('#')?;
                Some(Self::Git { url: url.split('?').next()?.to_owned(), commit: Some(commit.to_owned()) })
            }
            ("registry" | "sparse", _) => Some(Self::Registry),
            _ => None,
        }
    }

    /// The value of the dependency in `Cargo.toml`.
    pub fn dependency(&self) -> String {
        // A JSON string is a TOML string too.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Git { url, commit: None } => format!("{{ git = {} }}", quoted(url)),
            Self::Git { url, commit: Some(commit) } => format!("{{ git = {}, rev = {} }}", quoted(url), quoted(commit)),
            Self::Folder(folder) => format!("{{ path = {} }}", quoted(&folder.to_string_lossy())),
            Self::Registry => quoted(env!("CARGO_PKG_VERSION")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn an_install_from_git_leads_back_to_its_commit() {
        let list = "[v1]\n\"usgraph-cli 0.1.0 (git+file:///usgraph?branch=main#1a2b)\" = [\"usl\"]\n";
        assert_eq!(Source::of_install(list).unwrap().dependency(), r#"{ git = "file:///usgraph", rev = "1a2b" }"#);
        assert_eq!(Source::of_install(&list.replace("git+", "path+")), None);
    }
}
