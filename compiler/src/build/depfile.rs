//! The dependency rule that Make, Ninja and CMake read.

use std::path::{Path, PathBuf};

pub fn rule<'a>(outputs: impl Iterator<Item = PathBuf>, inputs: impl Iterator<Item = &'a PathBuf>) -> String {
    let outputs: Vec<String> = outputs.map(|path| escape(&path)).collect();
    let inputs: String = inputs.map(|path| format!(" \\\n  {}", escape(path))).collect();
    format!("{}:{inputs}\n", outputs.join(" "))
}

/// Whether a text is one rule without a recipe.
pub fn is_rule(text: &str) -> bool {
    let joined = text.replace("\r\n", "\n").replace("\\\n", " ");
    joined.trim_end().lines().count() == 1 && joined.replace('\n', " ").contains(": ")
}

fn escape(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace(['\r', '\n'], " ");
    text.replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ")
}

#[test]
fn a_path_stays_one_word() {
    let inputs = [PathBuf::from("my ai/#1 $a.usl"), PathBuf::from("b.usl")];
    let text = rule([PathBuf::from("a.rs")].into_iter(), inputs.iter());
    assert_eq!(text, "a.rs: \\\n  my\\ ai/\\#1\\ $$a.usl \\\n  b.usl\n");
    assert!(is_rule(&text) && !is_rule("all: a.rs\n\tmake it\n") && !is_rule("graph miner\n"));
}
