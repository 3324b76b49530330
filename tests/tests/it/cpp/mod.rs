//! Generated C++, under the compilers and flags that games use.

mod agreement;
mod crowds;
mod promises;
mod recording;
mod released;
mod reloading;
mod saves;
mod stress;

use std::fs;
use std::path::Path;
use std::process::Command;

use usgraph_compiler::cpp;
use usgraph_compiler::program::Program;
use usgraph_tests::cpp as driver;

const FLAGS: &str = "-std=c++17 -Wall -Wextra -Wshadow -Wconversion -Wpedantic -Werror -fno-exceptions -fno-rtti";

/// A folder with generated headers.
struct Build(tempfile::TempDir);

impl Build {
    fn new<'a>(programs: impl IntoIterator<Item = &'a Program>) -> Self {
        let build = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(build.0.path().join("usgraph/detail")).unwrap();
        programs.into_iter().flat_map(cpp::files).for_each(|(name, text)| build.write(&name, text));
        build
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// A command line of plain words, to run in the folder.
    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap();
        let mut command =
            Command::new(program.strip_prefix("./").map_or(program.into(), |own| self.0.path().join(own)));
        command.current_dir(self.0.path()).args(words);
        command
    }

    fn compiler(&self, line: &str) -> Command {
        let mut command = self.command(&format!("{line} {FLAGS} -I. -I"));
        command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("drivers"));
        command
    }
}

/// What a command prints if it succeeds, or else its errors.
fn output(command: &mut Command) -> Result<Vec<u8>, String> {
    let output = command.output().unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program()));
    let errors = String::from_utf8_lossy(&output.stderr);
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{command:?}: {}\n{errors}", output.status)) }
}

fn succeed(command: &mut Command) -> Vec<u8> {
    output(command).unwrap_or_else(|errors| panic!("{errors}"))
}
