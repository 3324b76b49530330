//! A game project in a temporary folder: modules of the plugin, generated graphs, and the header tool's output.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use usgraph_compiler::{build, lower::lower, record::Description, unreal};

use crate::header_tool::{generated_header, generated_source, lint, parse};

/// What the engine gives Clang, and `-Wundef`, which it adds for its own switches.
const FLAGS: &str = "-std=c++20 -Wall -Wshadow -Wundef -Werror -fno-rtti -fno-exceptions";

pub const PROOF: &str = "plugin/Proof/Source/UsgraphProof/Private";

/// Those of the scenes that also run in the engine.
pub fn proof_graphs() -> Vec<PathBuf> {
    ["guard", "soldier"].map(|name| path(&format!("plugin/Proof/AI/{name}.usl"))).into()
}

pub struct Project {
    folder: tempfile::TempDir,
    flags: Vec<String>,
    /// The modules' and the generated `.cpp` files.
    pub sources: Vec<PathBuf>,
    pub headers: Vec<PathBuf>,
}

/// A path from this crate's folder.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The real program, which the tests of the whole workspace build.
pub fn usl() -> PathBuf {
    let program = std::env::current_exe().unwrap().parent().unwrap().with_file_name("usl");
    assert!(program.exists(), "run `cargo build -p usgraph-cli` first");
    program
}

impl Project {
    /// `modules` are the plugin's, `graphs` are generated into the module `Game`, and `game` has its other folders.
    /// It fails if the header tool finds a fault.
    pub fn new(modules: &[&str], graphs: &[PathBuf], game: &[PathBuf]) -> Self {
        let mut folder = tempfile::tempdir().unwrap();
        folder.disable_cleanup(std::env::var_os("USGRAPH_KEEP").is_some());
        let (generated, reflection) = (folder.path().join("Usl"), folder.path().join("Inc"));
        let compile = |graph: &PathBuf| {
            let checked = build::check_file(graph).unwrap();
            assert!(!checked.has_errors(), "{:?}", checked.diagnostics);
            let program = lower(checked.graph.as_ref()?, &checked.sources);
            let description = Description::new(&checked, &program);
            Some((program, description))
        };
        for (name, text) in unreal::files(&graphs.iter().filter_map(compile).collect::<Vec<_>>(), "Game").unwrap() {
            write(&generated.join(name), &text);
        }

        let parts =
            |module| ["Public", "Public/Detail", "Private"].map(|part| path(&format!("plugin/Source/{module}/{part}")));
        let folders: Vec<PathBuf> = modules.iter().flat_map(parts).chain([generated]).chain(game.to_vec()).collect();
        let (mut sources, headers) = (files(&folders, "cpp"), files(&folders, "h"));
        let read =
            |file: &PathBuf| parse(file.file_stem().unwrap().to_str().unwrap(), &fs::read_to_string(file).unwrap());
        let parsed: Vec<_> = headers.iter().map(read).collect();
        assert_eq!(lint(&parsed), [""; 0]);
        let mut events = String::new();
        for header in parsed.iter().filter(|header| !header.types.is_empty()) {
            write(&reflection.join(format!("{}.generated.h", header.stem)), &generated_header(header));
            events += &generated_source(header);
        }
        sources.push(reflection.join("Events.gen.cpp"));
        write(sources.last().unwrap(), &events);

        let searched = folders.into_iter().filter(|folder| !folder.ends_with("Detail"));
        let includes = searched.chain([folder.path().into(), reflection, path("stand-in"), path("stand-in/editor")]);
        let includes = includes.map(|it| format!("-I{}", it.display()));
        let exports = modules.iter().chain(&["Game"]).map(|module| format!("-D{}_API=", module.to_uppercase()));
        let flags = FLAGS.split(' ').map(String::from).chain(includes).chain(exports).collect();
        Self { folder, flags, sources, headers }
    }

    /// One file that includes every source, as the engine's unity builds do.
    pub fn unity(&self) -> PathBuf {
        let file = self.folder.path().join("Unity.cpp");
        write(&file, &self.sources.iter().map(|source| format!("#include {source:?}\n")).collect::<String>());
        file
    }

    /// The compiler, with the engine's flags and the project's include paths.
    pub fn compiler(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.folder.path()).args(&self.flags);
        if std::env::var_os("USGRAPH_KEEP").is_some() {
            eprintln!("{command:?}");
        }
        command
    }

    /// As the editor is built, and not a game.
    pub fn for_editor(mut self) -> Self {
        self.flags.push("-DWITH_EDITOR=1".into());
        self
    }

    /// Compiles each source and header by itself.
    pub fn compile_each_file(&self, defines: &[&str]) {
        // The stand-in's core takes most of the time, and every file of the engine sees it first too.
        succeed(
            self.compiler("clang++")
                .args(defines)
                .args(["-xc++-header", "-o", "core.pch"])
                .arg(path("stand-in/CoreMinimal.h")),
        );
        // Later engines make MSVC's warning of unreachable code an error.
        let warnings = ["-Wno-pragma-once-outside-header", "-Wunreachable-code-aggressive"];
        let flags = [&warnings[..], &["-fsyntax-only", "-include-pch", "core.pch", "-xc++"]].concat();
        succeed(self.compiler("clang++").args(defines).args(flags).args(&self.sources).args(&self.headers));
    }

    /// Builds the unity file under the address and undefined-behaviour sanitizers, and gives what it prints.
    pub fn run_sanitized(&self, libraries: &[&str]) -> String {
        let sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-o", "game"];
        succeed(self.compiler("g++").args(sanitizers).arg(self.unity()).args(libraries));
        succeed(Command::new(self.folder.path().join("game")).current_dir(self.folder.path()))
    }
}

/// Runs a command that must succeed, and gives what it prints.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program()));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(output.status.success(), "{:?} failed:\n{out}{err}", command.get_program());
    out
}

/// The files of one kind directly in these folders, in a fixed order.
pub fn files(folders: &[PathBuf], extension: &str) -> Vec<PathBuf> {
    let entries = folders.iter().filter(|folder| folder.exists()).flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files.sort();
    files
}

fn write(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}
