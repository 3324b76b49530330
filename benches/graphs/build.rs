//! Derives the `shapes` workloads from `standard.usl` and `mixed.usl`, and compiles each to Rust and to C++.
//! Compiles the C++ of `targets` too.

mod edits;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use usgraph_compiler::build::{Generator, Target};

use self::edits::{Edit, derived, listed, sensed};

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
const WORKLOADS: [(&str, &str, &[Edit]); 11] = [
    ("standard", "standard", &[]),
    ("grouped", "standard", &[]),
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
        let text = derived(name, base, &fs::read_to_string(format!("{base}.usl"))?, edits);
        fs::write(out.join(format!("{name}.usl")), (0..8).fold(text, |text, task| format!("{text}\ntask u{task}")))?;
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
    Generator::new(Target::Cpp).input("targets.usl").out_dir(out.join("cpp")).run()?;
    let sources = ["src/shapes.cpp", "src/targets.cpp"];
    sources.iter().for_each(|source| println!("cargo::rerun-if-changed={source}"));
    for (name, compiler) in [("gcc", "g++"), ("clang", "clang++")] {
        let mut build = cc::Build::new();
        build.cpp(true).compiler(compiler).std("c++17").opt_level(2).warnings_into_errors(true);
        // Namespaces of its own keep the linker from taking one compiler's inline functions for the other's.
        build.define("usl", &*format!("usl_{name}")).define("usgraph", &*format!("usgraph_{name}"));
        build.define("WORKLOADS", &*format!("workloads_{name}"));
        build.define("TARGETS", &*format!("targets_{name}"));
        build.include(out.join("cpp")).files(sources).try_compile(name)?;
    }
    Ok(())
}
