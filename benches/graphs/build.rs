//! Derives the `shapes` workloads from `standard.usl` and `mixed.usl`, and compiles each to Rust and to C++.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use usgraph_compiler::build::{Generator, Target};

type Edit = fn(String) -> String;

/// The first option gains a factor from the game.
fn sensed(text: String) -> String {
    text.replacen("    } -> t0", "        heard: rising\n    } -> t0", 1)
}

/// The choice gains an option over a list.
fn listed(text: String) -> String {
    let option =
        "evaluator engage(each: threats) { threats.near: logistic(0.5, 8), threats.weak: linear(0.6, 0.1) } -> t0";
    format!("{}{option}\n}}", text.trim_end().trim_end_matches('}'))
}

fn weighted(text: String) -> String {
    text.replacen("rethink: 0s", "rethink: 0s, pick: weighted, top: 0.9", 1)
}

/// The choice again, with other tasks and with its inputs in reverse, so that its picks say nothing of the first's.
fn twin(text: &str) -> String {
    let choice = text[text.find("choice decide").unwrap_or(0)..].replace("-> t", "-> u").replacen("decide", "twin", 1);
    (0..8).fold(choice, |text, key| text.replace(&format!("i{key}:"), &format!("I{}:", 7 - key))).replace(" I", " i")
}

fn arms(text: String) -> String {
    text.replacen("root -> decide", "root -> all { decide, twin }", 1) + &twin(&text)
}

fn mirrored(text: String) -> String {
    text[..text.find("choice decide").unwrap_or(0)].replacen("root -> decide", "root -> twin", 1) + &twin(&text)
}

/// The last three are also the family `kin`.
const WORKLOADS: [(&str, &str, &[Edit]); 10] = [
    ("standard", "standard", &[]),
    ("sensed", "standard", &[sensed]),
    ("listed", "standard", &[listed]),
    ("weighted", "standard", &[weighted]),
    ("mixed", "mixed", &[]),
    ("real", "mixed", &[sensed, listed]),
    ("arms", "standard", &[arms]),
    ("plain", "standard", &[]),
    ("mirrored", "standard", &[mirrored]),
    ("fickle", "standard", &[weighted]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    for (name, base, edits) in WORKLOADS {
        println!("cargo::rerun-if-changed={base}.usl");
        let head = format!("graph {name}\nfactor heard\ntargets threats {{ near: float, weak: float }}");
        let head = (0..8).fold(head, |head, task| format!("{head}\ntask u{task}"));
        let text = fs::read_to_string(format!("{base}.usl"))?.replacen(&format!("graph {base}"), &head, 1);
        let path = out.join(format!("{name}.usl"));
        fs::write(&path, edits.iter().fold(text, |text, edit| edit(text)))?;
    }
    for (target, folder) in [(Target::Rust, "rust"), (Target::Cpp, "cpp")] {
        let (alone, kin) = WORKLOADS.split_at(WORKLOADS.len() - 3);
        let of = |graphs: &[(&str, &str, &[Edit])]| {
            let paths = graphs.iter().map(|(name, ..)| out.join(format!("{name}.usl")));
            paths.fold(Generator::new(target.clone()), Generator::input).cargo_metadata(false)
        };
        of(alone).out_dir(out.join(folder)).run()?;
        of(kin).family("kin").out_dir(out.join(folder)).run()?;
    }
    println!("cargo::rerun-if-changed=src/shapes.cpp");
    for (name, compiler) in [("gcc", "g++"), ("clang", "clang++")] {
        let mut build = cc::Build::new();
        build.cpp(true).compiler(compiler).std("c++17").opt_level(2).warnings_into_errors(true);
        // Namespaces of its own keep the linker from taking one compiler's inline functions for the other's.
        build.define("usl", &*format!("usl_{name}")).define("usgraph", &*format!("usgraph_{name}"));
        build.define("WORKLOADS", &*format!("workloads_{name}"));
        build.include(out.join("cpp")).file("src/shapes.cpp").try_compile(name)?;
    }
    Ok(())
}
