//! Derives a workload from `standard.usl` or `mixed.usl`.

pub type Edit = fn(String) -> String;

/// The first option gains a factor from the game.
pub fn sensed(text: String) -> String {
    text.replacen("    } -> t0", "        heard: rising\n    } -> t0", 1)
}

/// The choice gains an option over a list.
pub fn listed(text: String) -> String {
    let option =
        "evaluator engage(each: threats) { threats.near: logistic(0.5, 8), threats.weak: linear(0.6, 0.1) } -> t0";
    format!("{}{option}\n}}", text.trim_end().trim_end_matches('}'))
}

/// `text`, which is the graph `base`, under another name and with these edits.
pub fn derived(name: &str, base: &str, text: &str, edits: &[Edit]) -> String {
    let head = format!("graph {name}\nfactor heard\ntargets threats {{ near: float, weak: float }}");
    edits.iter().fold(text.replacen(&format!("graph {base}"), &head, 1), |text, edit| edit(text))
}
