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

const WORKLOADS: [(&str, &str, &[Edit]); 6] = [
    ("standard", "standard", &[]),
    ("sensed", "standard", &[sensed]),
    ("listed", "standard", &[listed]),
    ("weighted", "standard", &[weighted]),
    ("mixed", "mixed", &[]),
    ("real", "mixed", &[sensed, listed]),
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    for (name, base, edits) in WORKLOADS {
        println!("cargo::rerun-if-changed={base}.usl");
        let head = format!("graph {name}\nfactor heard\ntargets threats {{ near: float, weak: float }}");
        let text = fs::read_to_string(format!("{base}.usl"))?.replacen(&format!("graph {base}"), &head, 1);
        let path = out.join(format!("{name}.usl"));
        fs::write(&path, edits.iter().fold(text, |text, edit| edit(text)))?;
        for (target, folder) in [(Target::Rust, "rust"), (Target::Cpp, "cpp")] {
            Generator::new(target).input(&path).out_dir(out.join(folder)).cargo_metadata(false).run()?;
        }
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
