//! Generated C++ decides as the interpreter does, to the bit. Each build gets every case, and random graphs of its own.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use usgraph_compiler::build::DiskLoader;
use usgraph_tests::{Trial, cases, log, random};

use super::{Build, driver, stress, succeed};

/// How many builds share out the usual random graphs.
const BUILDS: usize = 5;

/// Chosen seeds are played alone, and by every build.
fn trials(build: usize) -> Box<dyn Iterator<Item = Trial>> {
    if let Some(seeds) = random::chosen_seeds() {
        return Box::new(seeds.map(random::trial));
    }
    let own = (0..40).skip(build).step_by(BUILDS);
    Box::new(cases::all().into_iter().chain(stress::all()).chain([miner()]).chain(own.map(random::trial)))
}

/// The largest graph that a game uses.
fn miner() -> Trial {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/virtual-mine/ai/miner.usl");
    let trial = Trial::new("miner", file, &std::fs::read_to_string(file).unwrap(), &mut DiskLoader::default());
    Trial { script: random::script(&trial.program.interface, 0, 8, 200, random::Inputs::Hostile), ..trial }
}

fn agree(trials: impl IntoIterator<Item = Trial>, compiler: &str, runner: &str) {
    agree_with(trials, compiler, |build| {
        succeed(&mut build.compiler(&format!("{compiler} main.cpp -o main")));
        build.command(&format!("{runner} ./main"))
    });
}

/// `compile` builds `main.cpp`, and gives the command that runs it.
fn agree_with(trials: impl IntoIterator<Item = Trial>, compiler: &str, compile: impl Fn(&Build) -> Command) {
    let mut trials = trials.into_iter().peekable();
    while trials.peek().is_some() {
        let batch: Vec<Trial> = trials.by_ref().take(50).collect();
        let build = Build::new(batch.iter().map(|trial| &*trial.program));
        build.write("main.cpp", format!("#define DRIVER_SLOTS\n{}", driver::main(&batch)));
        build.write(
            "script",
            batch.iter().flat_map(|it| it.script.words()).flat_map(u64::to_le_bytes).collect::<Vec<_>>(),
        );
        let script = File::open(build.0.path().join("script")).unwrap();
        let bytes = succeed(compile(&build).stdin(script));
        let lines = log::split(&bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect::<Vec<_>>());
        let mut logs = lines.split(Vec::is_empty);
        batch.iter().for_each(|trial| trial.assert_log(compiler, &trial.expected_with_slots(), logs.next().unwrap()));
        println!("{} to {} agree", batch[0].name, batch[batch.len() - 1].name);
    }
}

#[test]
fn gcc_unoptimized_and_sanitized() {
    agree(trials(0), "g++ -O0 -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all", "");
}

#[test]
fn gcc_optimized() {
    agree(trials(1), "g++ -O3 -march=native -ffp-contract=fast", "");
}

#[test]
fn clang_unoptimized() {
    agree(trials(2), "clang++ -O0", "");
}

#[test]
fn clang_optimized() {
    agree(trials(3), "clang++ -O3 -march=native -ffp-contract=fast", "");
}

/// Every such processor can fuse, and GCC does by default.
#[test]
fn gcc_on_aarch64() {
    agree(trials(4), "aarch64-linux-gnu-g++ -O2 -static -ffp-contract=fast", "qemu-aarch64");
}

/// No macro tells of these flags, so the headers turn them off.
#[test]
fn clang_with_unsafe_flags() {
    let flags = "-fassociative-math -freciprocal-math -fno-signed-zeros -fno-trapping-math -fno-honor-infinities";
    agree(stress::all(), &format!("clang++ -O3 -march=native {flags}"), "");
}

/// With the flags that Unreal gives clang-cl. `drivers/windows` stands in for Microsoft's headers and libraries.
#[test]
fn clang_cl_under_wine() {
    const FLAGS: &str = "--driver-mode=cl --target=x86_64-pc-windows-msvc /std:c++20 /O2 /fp:precise /W4 /WX /GR- /GS- \
        /Zl /Zc:threadSafeInit- /D__STRICT_ANSI__ -fuse-ld=lld /Femain.exe /I. msvcrt.lib ntdll.lib";
    let drivers = Path::new(env!("CARGO_MANIFEST_DIR")).join("drivers");
    let windows = drivers.join("windows");
    agree_with(cases::all().into_iter().chain(stress::all()), "clang-cl", |build| {
        for name in ["msvcrt", "ntdll"] {
            let mut import = build.command(&format!("llvm-dlltool -m i386:x86-64 -l {name}.lib -d"));
            succeed(import.arg(windows.join(format!("{name}.def"))));
        }
        let gcc = String::from_utf8(succeed(&mut build.command("g++ -dumpversion"))).unwrap();
        let library = format!("-imsvc /usr/include/c++/{gcc} -imsvc /usr/include/x86_64-linux-gnu/c++/{gcc}");
        let mut compiler = build.command(&format!("clang {FLAGS} -imsvc"));
        compiler.arg(&windows).args(library.split_whitespace()).arg("/I").arg(&drivers);
        succeed(compiler.args(["--", "main.cpp"]).arg(windows.join("start.cpp")));
        let mut wine = build.command("wine main.exe");
        wine.env("WINEPREFIX", Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine")).env("WINEDEBUG", "-all");
        // It would offer to download these two.
        wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        wine
    });
}
