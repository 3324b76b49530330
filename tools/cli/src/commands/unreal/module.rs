//! The game's module that compiles the graphs, as it lies on the disk.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::step::can_quote;

pub struct Module {
    pub name: String,
    /// From the project's folder, with `/` between its parts.
    pub folder: String,
    /// Its `.Build.cs`, or where we would expect that.
    pub rules: PathBuf,
}

impl Module {
    /// A module's folder is the one that holds its rules, anywhere under `Source`.
    pub fn find(root: &Path, name: String) -> Result<Self, String> {
        let file = format!("{name}.Build.cs");
        let mut found: Vec<PathBuf> = files_under(&root.join("Source")).collect();
        found.retain(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(&file)));
        if let [first, second, ..] = &found[..] {
            return Err(format!("both {} and {} define its module; remove one", first.display(), second.display()));
        }
        let rules = found.pop().unwrap_or_else(|| root.join("Source").join(&name).join(file));
        let inner = rules.parent().and_then(|folder| folder.strip_prefix(root).ok()).expect("it is under the root");
        match inner.to_str().map(|inner| inner.replace(std::path::MAIN_SEPARATOR, "/")) {
            Some(folder) if can_quote(&folder) => Ok(Self { name, folder, rules }),
            _ => Err(format!("a build step cannot safely name the folder {}; rename it", inner.display())),
        }
    }

    pub fn default_out(&self) -> String {
        format!("{}/Public/Usl", self.folder)
    }

    /// The build tool puts `Public` on the include path only if it holds a file before the step runs. Generated files
    /// do not count, since a clean checkout may lack them.
    pub fn placeholder(&self, root: &Path, out: &str) -> Option<(PathBuf, &'static str)> {
        const TEXT: &str = "Each build generates the classes of the usgraph graphs into this folder. Keep this file under\n\
            version control: Unreal leaves an empty Public folder off the include path.\n";
        let (public, out) = (root.join(&self.folder).join("Public"), root.join(out));
        let needed = out.starts_with(&public) && files_under(&public).all(|file| file.starts_with(&out));
        let path = public.join("Usgraph.txt");
        (needed && !path.exists()).then_some((path, TEXT))
    }
}

pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}
