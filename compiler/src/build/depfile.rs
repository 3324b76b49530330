//! The dependency rules that Make, Ninja and CMake read, and the times by which they judge them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Error, manifest};

/// No escape for these suits all three tools.
const AWKWARD: [char; 10] = ['=', ':', ';', '%', '|', '[', '\\', '\t', '\r', '\n'];

/// One rule by which the targets depend on the inputs. An empty rule for each input lets Make go on once it is gone.
pub fn rules(targets: &[PathBuf], inputs: &BTreeSet<PathBuf>) -> String {
    let here = manifest::resolved(Path::new("."));
    let targets: Vec<String> = targets.iter().map(|path| escape(&slashed(path))).collect();
    let inputs: Vec<String> = inputs.iter().map(|path| input(path, &here)).collect();
    let listed: String = inputs.iter().map(|path| format!(" \\\n  {path}")).collect();
    let empty: String = inputs.iter().map(|path| format!("{path}:\n")).collect();
    format!("{}:{listed}\n{empty}", targets.join(" "))
}

/// Whether a text is one rule without a recipe, and then only empty rules.
pub fn is_rules(text: &str) -> bool {
    let joined = text.replace("\r\n", "\n").replace("\\\n", " ");
    let mut lines = joined.trim_end().lines();
    lines.next().is_some_and(|rule| format!("{rule} ").contains(": ")) && lines.all(|line| line.ends_with(':'))
}

/// Makes each target no older than the inputs, or the build would run again and again.
pub fn freshen(targets: &[PathBuf], inputs: &BTreeSet<PathBuf>) -> Result<(), Error> {
    let time = |path: &PathBuf| fs::metadata(path).and_then(|file| file.modified()).ok();
    let newest = inputs.iter().filter_map(time).max();
    targets.iter().filter(|target| time(target) < newest).try_for_each(|target| touch(target))
}

pub fn touch(path: &Path) -> Result<(), Error> {
    let touched = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    touched.map_err(|error| Error::io(path, "set its time", &error))
}

/// An absolute path, or else a relative one that avoids an awkward name. Failing that, a wildcard stands for each such
/// character: Make finds the file by it, and a tool that does not takes the output to be stale.
fn input(path: &Path, here: &Path) -> String {
    let whole = slashed(path);
    let (drive, rest) = whole.split_at(whole.find('/').unwrap_or(0));
    if !rest.contains(AWKWARD) {
        return escape(&whole);
    }
    match manifest::relative(path, here) {
        relative if relative.is_empty() => ".".into(),
        relative if !relative.contains(AWKWARD) && !rest.contains(['\r', '\n']) => escape(&relative),
        _ => escape(&format!("{drive}{}", rest.replace(AWKWARD, "?"))),
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn escape(path: &str) -> String {
    path.replace(['\r', '\n'], " ").replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ")
}

#[test]
fn a_path_stays_one_word() {
    let text = rules(&["a.rs".into()], &["/my ai/#1 $a.usl".into(), "/x=y/b.usl".into()].into());
    let (a, b) = ("/my\\ ai/\\#1\\ $$a.usl", "/x?y/b.usl");
    assert_eq!(text, format!("a.rs: \\\n  {a} \\\n  {b}\n{a}:\n{b}:\n"));
    assert!(is_rules(&text) && !is_rules("all: a.rs\n\tmake it\n") && !is_rules("graph miner\n"));
}
