//! What must change in the plugin's folder. A record of what was installed tells an old file from an edited one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::files;

const RECORD: &str = ".usgraph-installed";
const HEADING: &str = "usgraph-installed 1";

/// A file to write, or without contents to remove.
pub type Change = (PathBuf, Option<Vec<u8>>);

pub fn changes(folder: &Path, force: bool) -> Result<Vec<Change>> {
    let record_path = folder.join(RECORD);
    let old_record =
        if record_path.exists() { files::read_text(&record_path)?.replace('\r', "") } else { HEADING.into() };
    if old_record.lines().next() != Some(HEADING) {
        return Err(Error::in_file(
            &record_path,
            "another version of usgraph wrote this; update usgraph, or delete it",
        ));
    }
    let inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let entries = old_record.lines().skip(1).filter_map(|line| line.split_once(' '));
    let installed: BTreeMap<&str, &str> = entries.map(|(sum, name)| (name, sum)).filter(|it| inside(it.0)).collect();

    let mut wanted: BTreeMap<&str, Option<&str>> = installed.keys().map(|&name| (name, None)).collect();
    wanted.extend(usgraph_unreal::FILES.iter().map(|&(name, text)| (name, Some(text))));
    let (mut changes, mut record) = (Vec::new(), format!("{HEADING}\n"));
    for (name, text) in wanted {
        let path = folder.join(name);
        let found = path.exists().then(|| fs::read(&path)).transpose().map_err(|error| Error::in_file(&path, error))?;
        let (found, sum) = (found.as_deref().map(checksum), text.map(|text| checksum(text.as_bytes())));
        record.extend(sum.iter().map(|sum| format!("{sum} {name}\n")));
        if found == sum {
            continue;
        }
        if !force && found.is_some_and(|found| installed.get(name) != Some(&&*found)) {
            return Err(Error::in_file(
                &path,
                "this is not as usl installed it; move it away, or pass --force to lose it",
            ));
        }
        changes.push((path, text.map(Into::into)));
    }
    if record != old_record {
        changes.push((record_path, Some(record.into())));
    }
    Ok(changes)
}

/// FNV-1a, blind to the line ends that version control may have changed.
fn checksum(bytes: &[u8]) -> String {
    let kept = bytes.iter().filter(|&&byte| byte != b'\r');
    let sum = kept.fold(0xcbf2_9ce4_8422_2325_u64, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{sum:016x}")
}
