//! `usl lsp`, over the protocol. The stand-in editor spells URIs in the Unix way.
#![cfg(unix)]

mod assistance;
mod capabilities;
mod editor;
mod lifecycle;
mod names;

/// Wide characters stand before names, so that a column counted in the wrong unit shows.
const GUARD: &str = r#"graph guard
use "shared parts.usl"
enum role { scout, medic }
blackboard {
    /// How tired the guard is.
    /* 😀é */ müde: float
    job: role
    victim: entity
}
targets threats { distance: float }
root -> watch
choice watch(rethink: 1s) {
    evaluator rest { /* 😀😀 */ müde: alarm, when job == scout } -> walk(speed: müde)
    evaluator fight(each: threats, into: victim) { threats.distance: falling } -> walk(speed: 2)
}
test "rests" { set(müde: 1) tick expect picked watch.rest expect running walk }
"#;

const SHARED: &str = "/// Rises steeply.\r\ncurve alarm = power(exponent: 2)\r\ntask walk(speed: float)\r\n";

fn editor() -> editor::Editor {
    let other = "graph other\nuse \"../shared parts.usl\"\nroot -> walk(speed: 1)\n";
    let unrelated = "graph unrelated\ntask walk\nroot -> walk\n";
    editor::Editor::with(&[
        ("guard.usl", GUARD),
        ("shared parts.usl", SHARED),
        ("more/other.usl", other),
        ("unrelated.usl", unrelated),
    ])
}

fn each(list: &serde_json::Value, show: impl FnMut(&serde_json::Value) -> String) -> Vec<String> {
    list.as_array().unwrap().iter().map(show).collect()
}

fn texts(list: &serde_json::Value, field: &str) -> Vec<String> {
    each(list, |item| item[field].as_str().unwrap().to_owned())
}
