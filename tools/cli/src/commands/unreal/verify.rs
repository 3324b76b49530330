//! `usl unreal verify`: builds the plugin's `Proof` project in an installed engine, and runs its automation tests there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde_json::Value;
use usgraph_compiler::build;

use super::Install;
use super::module::files_under;
use super::step::Host;
use crate::error::{Error, Result};
use crate::files;
use crate::terminal::{self, counted};

const NAME: &str = "UsgraphProof";
const PROJECT: &str = r#"{
	"FileVersion": 3,
	"Modules": [{ "Name": "UsgraphProof", "Type": "Runtime", "LoadingPhase": "Default" }]
}
"#;

/// From the folder `Engine`.
const BUILD_AND_EDITOR: [&str; 2] = match Host::THIS {
    Host::Win64 => ["Build/BatchFiles/Build.bat", "Binaries/Win64/UnrealEditor-Cmd.exe"],
    Host::Linux => ["Build/BatchFiles/Linux/Build.sh", "Binaries/Linux/UnrealEditor"],
    Host::Mac => ["Build/BatchFiles/Mac/Build.sh", "Binaries/Mac/UnrealEditor.app/Contents/MacOS/UnrealEditor"],
};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds `Engine`
    #[arg(value_name = "ENGINE")]
    engine: PathBuf,
    /// Test this copy of the plugin, such as a project's Plugins/Usgraph with your changes [default: a new one]
    #[arg(long, value_name = "DIR")]
    plugin: Option<PathBuf>,
    /// The folder for the project that it builds, which each run makes anew
    #[arg(long, value_name = "DIR", default_value = NAME)]
    out: PathBuf,
}

/// Each file's path inside the plugin's folder, and its bytes.
type Plugin = BTreeMap<PathBuf, Vec<u8>>;

pub fn run(args: &Args) -> Result {
    let [build, editor] = BUILD_AND_EDITOR.map(|program| build::absolute(&args.engine).join("Engine").join(program));
    if !build.is_file() {
        return Err(Error::in_file(&build, "there is no such file; name the folder that holds `Engine`"));
    }
    let plugin = match &args.plugin {
        Some(folder) => read_plugin(folder)?,
        None => usgraph_unreal::FILES.iter().map(|&(name, text)| (name.into(), text.into())).collect(),
    };
    let folder = build::absolute(&args.out);
    let project = folder.join(format!("{NAME}.uproject"));
    let tests = write_project(&folder, &project, &plugin)?;

    let target = [&format!("{NAME}Editor"), Host::THIS.name(), "Development"];
    if !succeeds(Command::new(&build).args(target).arg(format!("-Project={}", project.display())))? {
        return Err(Error::in_file(&project, "the engine could not build it; its messages are above"));
    }
    let (reports, log) = (folder.join("Report"), folder.join("Report").join("Tests.log"));
    let mut play = Command::new(editor);
    play.arg(&project).args(["-ExecCmds=Automation RunTests Usgraph", "-TestExit=Automation Test Queue Empty"]);
    play.args(["-unattended", "-nullrhi", "-nosound", "-nosplash", "-nop4"]);
    play.args([format!("-ReportExportPath={}", reports.display()), format!("-abslog={}", log.display())]);
    // Its exit code does not tell of failed tests.
    succeeds(&mut play)?;
    judge(&reports.join("index.json"), &tests, &log)
}

fn read_plugin(folder: &Path) -> Result<Plugin> {
    if !folder.join("Proof").is_dir() {
        return Err(Error::in_file(folder, "this is not the plugin with its tests; `usl unreal install` updates one"));
    }
    let read = |path: PathBuf| {
        let bytes = build::read_bytes(&path, files::MAX_BYTES)?;
        Ok((path.strip_prefix(folder).expect("it is under the folder").into(), bytes))
    };
    ["Usgraph.uplugin", "Source", "Proof"].iter().flat_map(|part| files_under(&folder.join(part))).map(read).collect()
}

/// Gives the full name of each test.
fn write_project(folder: &Path, project: &Path, plugin: &Plugin) -> Result<Vec<String>> {
    if !project.exists() && fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::in_file(folder, "this folder holds other files; name an empty one with --out"));
    }
    files::write(project, PROJECT)?;
    for old in ["AI", "Cases", "Plugins", "Report", "Source"].map(|part| folder.join(part)) {
        match fs::remove_dir_all(&old) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(Error::in_file(&old, error)),
            _ => {}
        }
    }
    let mut tests = Vec::new();
    for (name, bytes) in plugin {
        let Ok(inner) = name.strip_prefix("Proof") else { continue };
        files::write(&folder.join(inner), bytes)?;
        let text = String::from_utf8_lossy(bytes);
        let scenes = text.lines().filter_map(|line| line.strip_prefix("SCENE(")?.split(')').next());
        tests.extend(scenes.map(|scene| format!("Usgraph.Scenes.{scene}")));
    }
    let sources = folder.join("Source").join(NAME).join("Private").join("Cases");
    let cases = usgraph_tests::unreal::write_cases(&folder.join("Cases"), &sources)?;
    tests.extend(cases.iter().map(|case| format!("Usgraph.Cases.{case}")));

    let project = project.into();
    super::install(&Install { project, module: None, graphs: None, force: false, bundle: true, parts: false })?;
    for (name, bytes) in plugin {
        let path = folder.join("Plugins").join("Usgraph").join(name);
        if fs::read(&path).ok().as_ref() != Some(bytes) {
            files::write(&path, bytes)?;
        }
    }
    Ok(tests)
}

fn succeeds(command: &mut Command) -> Result<bool> {
    terminal::flush()?;
    let status = command.status().map_err(|error| Error::in_file(Path::new(command.get_program()), error))?;
    Ok(status.success())
}

/// A test that the report lacks has failed too.
fn judge(report: &Path, tests: &[String], log: &Path) -> Result {
    if !report.exists() {
        return Err(Error::in_file(log, "the editor ended without a report of the tests; this log may say why"));
    }
    let found: Value =
        serde_json::from_str(&files::read_text(report)?).map_err(|error| Error::in_file(report, error))?;
    let rows = |array: &Value| array.as_array().cloned().unwrap_or_default();
    let (results, mut failed) = (rows(&found["tests"]), 0);
    for test in tests {
        let result = results.iter().find(|result| result["fullTestPath"] == **test).unwrap_or(&Value::Null);
        if result["state"] != "Success" {
            failed += 1;
            outln!("{test}: {}", result["state"].as_str().unwrap_or("not run"))?;
            for entry in rows(&result["entries"]).iter().filter(|entry| entry["event"]["type"] == "Error") {
                outln!("  {}", entry["event"]["message"].as_str().unwrap_or_default())?;
            }
        }
    }
    let all = counted(tests.len(), "test");
    if failed > 0 {
        return Err(Error::fault(format!("{failed} of {all} did not pass; the engine's log is {}", log.display())));
    }
    outln!("all {all} passed in the engine")
}
