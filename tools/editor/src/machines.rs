//! Keeps each `FILE.usl.machine` in the folder up to date, so that a running C++ game follows what is saved.

use std::collections::BTreeMap;

use usgraph_compiler::build::write_machine;
use usgraph_compiler::reload::SUFFIX;

use crate::Refusal;
use crate::folder::{Folder, Save};
use crate::sources::Sources;

/// For the graphs that are among these files or use one. The save itself stands whatever happens here, so a failure
/// goes to the terminal.
pub fn refresh(folder: &Folder, saved: &[Save]) {
    let sources = Sources { folder, unsaved: &BTreeMap::new() };
    for machine in folder.list(|path| path.ends_with(SUFFIX)) {
        let path = &machine[..machine.len() - SUFFIX.len()];
        let Ok(text) = folder.text(path) else { continue };
        let is_saved = |path: &str| saved.iter().any(|file| file.path == path);
        if is_saved(path) || sources.libraries(path, &text).named.iter().any(|library| is_saved(library)) {
            let write = |file| write_machine(file, &sources.check(path, &text)).map_err(Refusal::new);
            if let Ok(file) = &folder.locate(&machine)
                && let Err(refusal) = write(file)
            {
                eprintln!("{}", refusal.message);
            }
        }
    }
}
