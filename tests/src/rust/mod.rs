//! Builds the generated Rust of many trials into one program, runs it, and compares its logs with the interpreter's.
//!
//! The graphs are built in a `no_std` library that forbids `unsafe` and warnings.

mod glue;

use std::path::{Path, PathBuf};
use std::process::Command;

use usgraph_compiler::rust::{self, names};

use crate::{Trial, log};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// With overflow checks.
    Debug,
    /// Optimised, like the next two, so that loops become vector instructions.
    Release,
    /// Run under qemu.
    Aarch64,
    /// Run under Node.
    Wasm32,
}

const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/drivers/rust");
const WAYS: [&str; 4] = ["tick", "tick_all", "tick_all with AVX2", "tick_all with AVX-512"];

/// Builds in a folder of its own under `scratch`, which is left for a look after a failure.
///
/// # Panics
/// If a log differs from the one that comes with its trial, or a tick allocates.
pub fn assert_same(trials: &[(Trial, Vec<log::Line>)], build: Build, scratch: &Path) {
    let folder = scratch.join(format!("rust-{build:?}").to_lowercase());
    write_crate(trials.iter().map(|(trial, _)| trial), &folder);
    let output = build.run(&build.compile(&folder));
    let words: Vec<u64> = output.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect();
    let (mut rest, mut runs, mut last_good) = (words.as_slice(), 0, (usize::MAX, &[][..]));
    while let Some((&[trial, way, allocations, length], after)) = rest.split_first_chunk() {
        let (index, found);
        (index, (found, rest)) = (trial as usize, after.split_at(length as usize));
        let ((trial, expected), name) = (&trials[index], format!("{} ({build:?})", WAYS[way as usize]));
        assert_eq!(allocations, 0, "{name} allocates in {}", trial.name);
        if way == 0 {
            trial.assert_log(&name, expected, &log::split(found));
        } else if last_good != (index, found) {
            trial.assert_log(&name, &log::without(log::STATUS, expected), &log::split(found));
            last_good = (index, found);
        }
        runs += usize::from(way < 2);
    }
    assert_eq!(runs, 2 * trials.len(), "every trial is played with `tick` and with `tick_all`");
}

fn write_crate<'a>(trials: impl Iterator<Item = &'a Trial>, folder: &Path) {
    let write = |name: &str, bytes: &[u8]| {
        // An unchanged file keeps its time, so that Cargo builds nothing again.
        if std::fs::read(folder.join(name)).ok().as_deref() != Some(bytes) {
            std::fs::write(folder.join(name), bytes).expect("the scratch folder can be written");
        }
    };
    std::fs::create_dir_all(folder.join("src")).expect("the scratch folder can be made");
    let (mut modules, mut entries) = (String::new(), String::new());
    for Trial { name, program, script, checked } in trials {
        let interface = &program.interface;
        let counts = [interface.factors.len(), interface.lists.len(), interface.tasks.len()].map(|count| count as u64);
        let words: Vec<[u8; 8]> = counts.into_iter().chain(script.words()).map(u64::to_le_bytes).collect();
        write(&format!("src/{name}.script"), words.as_flattened());
        write(
            &format!("src/{name}.usl"),
            checked.sources.iter().map(|source| &*source.text).collect::<String>().as_bytes(),
        );
        let (module, graph) =
            (rust::module(program).replace(rust::RUNTIME, "crate::runtime"), names::value(&interface.name));
        let module = module.replacen("mod machine {", &format!("mod machine {{ {}", glue::slots(program)), 1);
        let glue = glue::glue(interface);
        let imports = format!(
            "use alloc::{{boxed::Box, vec::Vec}}; use core::any::Any; use crate::game::*; use super::{graph} as graph;"
        );
        write(
            &format!("src/{name}.rs"),
            format!("{module}\n#[allow(unused)]\npub mod glue {{\n{imports}\n{glue}}}\n").as_bytes(),
        );
        modules += &format!("pub mod {name};\n");
        entries += &format!("(|| Box::<{name}::glue::Agents>::default(), include_bytes!(\"{name}.script\")),\n");
    }
    let library = format!(
        "#![no_std]\n#![forbid(unsafe_code)]\n#![deny(warnings)]\n#![allow(uncommon_codepoints, confusable_idents)]
        extern crate alloc;\nuse alloc::boxed::Box;\n#[macro_use]\n#[path = \"{DRIVER}/game.rs\"]\npub mod game;
        #[path = \"{DRIVER}/runtime.rs\"]\npub mod runtime;\n{modules}
        pub const ALL: &[(fn() -> Box<dyn game::Crowd>, &[u8])] = &[\n{entries}];\n"
    );
    write("src/lib.rs", library.as_bytes());
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let manifest = format!(
        "[package]\nname = 'trials'\nedition = '2024'\n[workspace]\n[[bin]]\nname = 'play'\npath = '{DRIVER}/main.rs'
        [dependencies]\nallocation-counter = '0.8'\nusgraph-runtime = {{ path = '{root}/runtime/core' }}
        [features]\nstd = ['usgraph-runtime/std']
        [profile.dev]\ndebug = false\nincremental = false\n"
    );
    write("Cargo.toml", manifest.as_bytes());
    std::fs::copy(format!("{root}/Cargo.lock"), folder.join("Cargo.lock")).expect("the workspace has a lock file");
}

impl Build {
    fn target(self) -> Option<&'static str> {
        match self {
            Build::Debug | Build::Release => None,
            Build::Aarch64 => Some("aarch64-unknown-linux-gnu"),
            Build::Wasm32 => Some("wasm32-unknown-unknown"),
        }
    }

    /// Gives the program's path.
    fn compile(self, folder: &Path) -> PathBuf {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(folder).args(["build", "--quiet", "--target-dir", "target"]);
        if self != Build::Debug {
            // The debug build goes without, and so tests the runtime's own square root.
            cargo.args(["--release", "--features", "std"]);
        }
        if let Some(target) = self.target() {
            cargo
                .args(["--target", target])
                .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
            cargo.envs(cross_rustc().map(|rustc| ("RUSTC", rustc)));
        }
        run(&mut cargo);
        let profile = if self == Build::Debug { "debug" } else { "release" };
        let program = folder.join("target").join(self.target().unwrap_or_default()).join(profile).join("play");
        program.with_extension(if self == Build::Wasm32 { "wasm" } else { std::env::consts::EXE_EXTENSION })
    }

    fn run(self, program: &Path) -> Vec<u8> {
        match self {
            Build::Debug | Build::Release => run(&mut Command::new(program)),
            Build::Aarch64 => run(Command::new("qemu-aarch64").args(["-L", "/usr/aarch64-linux-gnu"]).arg(program)),
            Build::Wasm32 => run(Command::new("node").arg(format!("{DRIVER}/run.mjs")).arg(program)),
        }
    }
}

/// The compiler that `scripts/setup` installs where the usual one lacks the other processors' libraries.
fn cross_rustc() -> Option<PathBuf> {
    let cache =
        std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(std::env::home_dir().map(|home| home.join(".cache")));
    cache.map(|cache| cache.join("usgraph/cross-rust/bin/rustc")).filter(|rustc| rustc.exists())
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}; run scripts/setup"));
    let errors: String = String::from_utf8_lossy(&output.stderr).chars().take(6000).collect();
    assert!(output.status.success(), "{command:?} ended with {}:\n{errors}", output.status);
    output.stdout
}
