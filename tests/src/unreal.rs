//! The shared cases as automation tests, for the project in the Unreal plugin's `Proof` folder.

use std::path::{Path, PathBuf};

use usgraph_compiler::build::{Error, write_atomically};
use usgraph_compiler::cpp::files;

use crate::{cases, cpp};

const CASES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// Writes each case with its script and the interpreter's log into `data`, which must hold no other graph, and the C++ that
/// plays them into `sources`. Gives their names.
///
/// # Errors
/// If a file cannot be written.
pub fn write_cases(data: &Path, sources: &Path) -> Result<Vec<String>, Error> {
    let write = |path: PathBuf, contents: &[u8]| write_atomically(&path, contents);
    CASES.iter().try_for_each(|(name, bytes)| write(data.join(name), bytes))?;
    let trials = cases::in_folder(data);

    let (games, plays) = cpp::games(&trials);
    let mut source =
        format!("#include \"Case.h\"\n\n#ifdef _MSC_VER\n#pragma warning(disable : 4702)\n#endif\n{games}");
    let bytes = |words: Vec<u64>| words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>();
    let mut headers = std::collections::BTreeMap::new();
    for (trial, play) in trials.iter().zip(plays) {
        source += &format!("SHARED_CASE({}, {})\n", trial.name, play.trim());
        let lines = trial.expected().into_iter().chain([Vec::new()]);
        let log = lines.flat_map(|line| [line.len() as u64].into_iter().chain(line));
        write(data.join(format!("{}.log", trial.name)), &bytes(log.collect()))?;
        write(data.join(format!("{}.script", trial.name)), &bytes(trial.script.words()))?;
        headers.extend(files(&trial.program));
    }
    headers.iter().try_for_each(|(name, text)| write(sources.join(name), text.as_bytes()))?;
    write(sources.join("Cases.cpp"), source.as_bytes())?;
    write(sources.join("driver.hpp"), include_bytes!("../drivers/driver.hpp"))?;
    Ok(trials.into_iter().map(|trial| trial.name).collect())
}
