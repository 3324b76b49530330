//! Moves a file within the folder, and mends the `use` lines that this would break.

use usgraph_compiler::check::relative_to;

use crate::Refusal;
use crate::folder::Folder;
use crate::sources::uses;

/// How the file `from` names the file `to`.
fn way(from: &str, to: &str) -> String {
    let (mut folders, steps): (Vec<&str>, Vec<&str>) = (from.split('/').collect(), to.split('/').collect());
    folders.pop();
    let shared = folders.iter().zip(&steps[..steps.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(folders.len() - shared) + &steps[shared..].join("/")
}

/// Gives the other files that changed.
pub fn relocate(folder: &Folder, from: &str, to: &str) -> Result<Vec<String>, Refusal> {
    if to.contains(['"', '\\']) || to.contains(char::is_control) {
        return Err(Refusal::new("A file's name can hold no quote or backslash."));
    }
    let moved = |path: &str| if path == from { to.to_owned() } else { path.to_owned() };
    let mut texts = Vec::new();
    for path in folder.graphs() {
        // What cannot be read as text uses nothing.
        let Ok(old) = folder.text(&path) else { continue };
        let mut text = old.clone();
        for used in uses(&old).into_iter().rev() {
            let (now, library) = (moved(&path), moved(&relative_to(&path, &used.value)));
            if relative_to(&now, &used.value) != library {
                text.replace_range(used.span.range(), &format!("\"{}\"", way(&now, &library)));
            }
        }
        texts.extend((text != old).then_some((path, text)));
    }
    folder.relocate(from, to, &texts)?;
    Ok(texts.into_iter().map(|(path, _)| path).filter(|path| path != from).collect())
}
