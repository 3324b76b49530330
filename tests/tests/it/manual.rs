//! Every graph in the manual is checked, and its tests are run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_compiler::diagnostic::{Code, Style, render};
use usgraph_compiler::{lower::lower, play::testing};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

pub fn all_pages() -> impl Iterator<Item = PathBuf> {
    let readme = Some(Path::new(ROOT).join("README.md")).filter(|path| path.exists());
    pages(&Path::new(ROOT).join("docs")).into_iter().chain(readme)
}

/// Each block in a language, after as many empty lines as put it on its own lines of the page.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let mut lines = page.lines().enumerate();
    let mut blocks = Vec::new();
    while let Some((number, _)) = lines.find(|(_, line)| line.trim().strip_prefix("```") == Some(language)) {
        let body: Vec<&str> = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```").collect();
        blocks.push("\n".repeat(number + 1) + &body.join("\n"));
    }
    blocks
}

/// A block that opens with the comment `// NAME.usl` is a library for the other blocks of its page.
fn library_name(block: &str) -> Option<&str> {
    block.trim_start().lines().next()?.strip_prefix("// ").filter(|name| name.ends_with(".usl"))
}

fn is_graph(block: &str) -> bool {
    let mut code = block.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    code.next().is_some_and(|line| line.starts_with("graph "))
}

#[test]
fn graphs_in_the_manual_are_clean_and_pass_their_tests() {
    let (mut faults, mut tests) = (String::new(), 0);
    for path in all_pages() {
        let blocks = blocks(&std::fs::read_to_string(&path).unwrap(), "usl");
        let libraries = blocks.iter().filter_map(|block| Some((library_name(block)?, block)));
        let mut loader = libraries.fold(MemoryLoader::default(), |loader, (name, text)| loader.with(name, text));
        for block in blocks.iter().filter(|block| is_graph(block)) {
            let checked = check(&path.file_name().unwrap().to_string_lossy(), block, &mut loader);
            faults += &(checked.render(Style::Plain) + &render(&checked.advice, &checked.sources, Style::Plain));
            let Some(graph) = &checked.graph else { continue };
            let program = Arc::new(lower(graph, &checked.sources));
            tests += checked.tests.len();
            let failures = checked.tests.iter().filter_map(|test| testing::run(graph, &program, test).err());
            faults.extend(failures.map(|failure| failure.render(&checked.sources, Style::Plain)));
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(tests > 0, "the manual's graphs are found");
}

#[test]
fn the_reference_lists_every_code() {
    let page = std::fs::read_to_string(Path::new(ROOT).join("docs/language.md")).unwrap();
    for code in Code::ALL {
        assert!(page.contains(&format!("| {code} |")), "{code}");
    }
}

/// The tutorial's game is a doctest, whose macro reads this file.
#[test]
fn the_tutorial_is_built_with_the_graph_that_it_shows() {
    let graphs = blocks(include_str!("../../../docs/tutorial.md"), "usl");
    assert_eq!(graphs.last().unwrap().trim(), include_str!("../../ai/guard.usl").trim());
}
