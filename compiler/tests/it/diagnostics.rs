//! Each graph in `faults/` has a snapshot of its diagnostics beside it.

use std::collections::BTreeSet;
use std::path::Path;

use usgraph_compiler::check::{Checked, MemoryLoader, check};
use usgraph_compiler::diagnostic::{Code, Style, render};

const FAULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults");

/// The name and the text of each graph or library in a folder.
fn files(folder: &str) -> Vec<(String, String)> {
    let paths = std::fs::read_dir(Path::new(FAULTS).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let graphs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "usl"));
    graphs
        .map(|path| {
            (format!("{folder}{}", path.file_name().unwrap().display()), std::fs::read_to_string(&path).unwrap())
        })
        .collect()
}

fn faulty_graphs() -> Vec<(String, Checked)> {
    let all = files("").into_iter().chain(files("libraries/"));
    let mut loader = all.fold(MemoryLoader::default(), |loader, (name, text)| loader.with(&name, text));
    files("").iter().map(|(name, text)| (name.replace(".usl", ""), check(name, text, &mut loader))).collect()
}

pub fn checked(text: &str) -> Checked {
    check("guard.usl", text, &mut MemoryLoader::default())
}

#[test]
fn snapshots() {
    for (name, checked) in faulty_graphs() {
        assert_eq!(checked.graph.is_none(), checked.has_errors(), "{name}");
        assert!(
            checked.diagnostics.iter().all(|it| it.hint.is_some() || it.code == Code::Syntax),
            "{name} lacks a hint"
        );
        insta::with_settings!({ snapshot_path => FAULTS, prepend_module_to_snapshot => false, omit_expression => true }, {
            let advice = if name == "advice" { render(&checked.advice, &checked.sources, Style::Plain) } else { String::new() };
            insta::assert_snapshot!(name, checked.render(Style::Plain) + &advice);
        });
    }
}

#[test]
fn every_code_has_a_snapshot() {
    let seen: BTreeSet<Code> =
        faulty_graphs().iter().flat_map(|(_, it)| it.diagnostics.iter().chain(&it.advice)).map(|it| it.code).collect();
    let elsewhere = [Code::FailedTest, Code::MoreWarnings];
    assert_eq!(Code::ALL.iter().filter(|code| !seen.contains(code)).collect::<Vec<_>>(), elsewhere.each_ref());
}

#[test]
fn the_short_form_is_one_line_that_editors_jump_to() {
    let checked = checked("graph guard\r\ntask größe\r\nroot -> größe -> gröse\r\n");
    let expected =
        "guard.usl(3,18): error E0003: there is no task, sequence or choice `gröse` (did you mean `größe`?)\n";
    assert_eq!(checked.render(Style::Short), expected);
}

#[test]
fn suggestions_mend_their_faults() {
    let mut text = "graph guard blackboard { gas: float(0, 5), speed: f32 } task walk sequence rest = wait(speeed)
        root -> rest -> do walk -> watch choice watch(pick: frist) { evaluator go { gas: risign } -> wlak }"
        .to_owned();
    for _ in 0..10 {
        let Some(fault) = checked(&text).diagnostics.pop() else { return };
        let edit = fault.suggestion.expect("each of these faults has one");
        text.replace_range(edit.span.start..edit.span.end, &edit.replacement);
    }
    panic!("not mended: {text}");
}

#[test]
fn advice_is_mended_by_its_fixes_or_turned_off() {
    let mut text = include_str!("../faults/advice.usl").to_owned();
    let codes = |text: &str| checked(text).advice.iter().map(|it| it.code.as_str()).collect::<Vec<_>>();
    assert_eq!(codes(&text), ["A0004", "A0002", "A0003", "A0001"]);
    assert_eq!(codes(&format!("// allow(A0001, A0004)\n{text}")), ["A0002", "A0003"]);
    assert!(!checked(&text).has_warnings());
    for _ in 0..4 {
        let edit = checked(&text).advice.remove(0).suggestion.unwrap();
        text.replace_range(edit.span.start..edit.span.end, &edit.replacement);
    }
    assert!(checked(&text).diagnostics.is_empty() && codes(&text).is_empty(), "{text}");
    assert!(text.contains("retry: 5s, remember: 8) { trees.appeal: rising } -> within(9s) { chop }"), "{text}");
}

#[test]
fn a_graph_cannot_send_codes_to_the_terminal() {
    let checked = checked("graph guard\nuse \"\\x1b[2J\"\nlet a = 1 + true // \x1b[31m\u{9b}\nroot -> wait(1s)");
    assert_eq!(checked.diagnostics.len(), 2);
    for style in [Style::Plain, Style::Short] {
        assert!(!checked.render(style).contains(['\x1b', '\u{9b}']));
    }
    let coloured = checked.render(Style::Coloured);
    assert!(coloured.contains("\x1b[0m") && !coloured.contains("\x1b[2J"));
}

/// Deleting or doubling any one token gives a graph or diagnostics that can be shown, and never a panic.
#[test]
fn damaged_graphs_do_no_harm() {
    for (name, text) in files("") {
        let gaps: Vec<usize> = text.match_indices([' ', '\n', '(', ')', ',', ':']).map(|(at, _)| at).collect();
        for (index, ends) in gaps.windows(2).enumerate().step_by(3) {
            let (before, after) = if index % 2 == 0 { (ends[0], ends[1]) } else { (ends[1], ends[0]) };
            let checked = checked(&[&text[..before], &text[after..]].concat());
            assert!(
                checked.diagnostics.iter().all(|it| !it.render(&checked.sources, Style::Plain).is_empty()),
                "{name}"
            );
        }
    }
}
