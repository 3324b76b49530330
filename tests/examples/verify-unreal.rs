//! Builds the plugin in an installed Unreal Engine, and there runs the shared cases and the life-cycle scenes.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use usgraph_tests::cases;
use usgraph_tests::unreal::{MODULE, write_project};

/// The platform's name, its build script and its editor, from the folder `Engine`.
const HOST: [&str; 3] = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => ["Win64", "Build/BatchFiles/Build.bat", "Binaries/Win64/UnrealEditor-Cmd.exe"],
    (_, true) => ["Mac", "Build/BatchFiles/Mac/Build.sh", "Binaries/Mac/UnrealEditor.app/Contents/MacOS/UnrealEditor"],
    _ => ["Linux", "Build/BatchFiles/Linux/Build.sh", "Binaries/Linux/UnrealEditor"],
};

fn main() -> ExitCode {
    match verify() {
        Ok(tests) => println!("all {tests} tests passed in the engine"),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn verify() -> Result<usize, Box<dyn Error>> {
    let [platform, build, editor] = HOST;
    let engine =
        std::path::absolute(env::args_os().nth(1).ok_or("give the folder that holds `Engine`")?)?.join("Engine");
    if !engine.join(build).is_file() {
        return Err(format!("there is no {}; give the folder that holds `Engine`", engine.join(build).display()).into());
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("the tests are in a checkout")?;
    let folder = root.join("target").join(MODULE);
    let (project, log) = (folder.join(format!("{MODULE}.uproject")), folder.join("Tests.log"));
    let tests = write_project(&folder, &cases::all())?;

    let install = ["run", "-q", "-p", "usgraph-cli", "--", "unreal", "install", "--bundle", "--force"];
    run(Command::new(env!("CARGO")).current_dir(root).args(install).arg(&project))?;
    let target = [&format!("{MODULE}Editor"), platform, "Development", &format!("-Project={}", project.display())];
    run(Command::new(engine.join(build)).args(target))?;

    // The editor's exit code does not tell of failed tests, and an earlier run's log must not.
    fs::write(&log, "")?;
    let mut play = Command::new(engine.join(editor));
    play.arg(&project).args(["-ExecCmds=Automation RunTests Usgraph", "-TestExit=Automation Test Queue Empty"]);
    play.args(["-unattended", "-nullrhi", "-nosound", "-nosplash", "-nop4"]).arg(format!("-abslog={}", log.display()));
    play.status()?;
    let passed = String::from_utf8_lossy(&fs::read(&log)?).matches("Test Completed. Result={Success}").count();
    if passed == tests {
        Ok(tests)
    } else {
        Err(format!("{passed} of {tests} tests passed; see {}", log.display()).into())
    }
}

fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}
