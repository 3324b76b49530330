//! An Unreal project whose automation tests play the shared cases and the plugin's life-cycle scenes.

use std::fs;
use std::io;
use std::path::Path;

use usgraph_compiler::cpp::files;

use crate::{Trial, cpp};

pub const MODULE: &str = "UsgraphProof";

const PROJECT: &str = r#"{
	"FileVersion": 3,
	"Modules": [{ "Name": "UsgraphProof", "Type": "Runtime", "LoadingPhase": "Default" }]
}
"#;

/// Writes all but the plugin, which `usl unreal install` adds. Gives the number of tests.
///
/// # Errors
/// If a file cannot be read or written.
pub fn write_project(folder: &Path, trials: &[Trial]) -> io::Result<usize> {
    let write = |name: &str, contents: &[u8]| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents))
    };
    let own = |name: &str, text: &str| write(&format!("Source/{MODULE}/Private/{name}"), text.as_bytes());
    let read = |name: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    let game = |name: &str| read(&format!("../runtime/unreal/tests/{name}"));

    write(&format!("{MODULE}.uproject"), PROJECT.as_bytes())?;
    for (to, name) in [("Source", "Editor.Target.cs"), ("Source/UsgraphProof", ".Build.cs")] {
        write(&format!("{to}/{MODULE}{name}"), read(&format!("drivers/unreal/{MODULE}{name}"))?.as_bytes())?;
    }
    let module = format!("IMPLEMENT_PRIMARY_GAME_MODULE(FDefaultGameModuleImpl, {MODULE}, \"{MODULE}\")");
    own("Module.cpp", &format!("#include \"Modules/ModuleManager.h\"\n\n{module};\n"))?;

    // The project's build step compiles these. The second has the names that could upset the header tool.
    write("AI/guard.usl", game("game/guard.usl")?.as_bytes())?;
    write("AI/awkward.usl", game("graphs/awkward.usl")?.as_bytes())?;
    for name in ["graphs/GameTurret.h", "game/GameClasses.h", "game/Scene.h", "game/ComponentScenes.cpp"] {
        let text = game(name)?.replace("GAME_API", "USGRAPHPROOF_API").replace("\"Usgraph_", "\"Usl/Usgraph_");
        own(name.rsplit('/').next().unwrap_or(name), &text)?;
    }

    let (games, plays) = cpp::games(trials);
    let mut source =
        format!("#include \"Case.h\"\n\n#ifdef _MSC_VER\n#pragma warning(disable : 4702)\n#endif\n{games}");
    let bytes = |words: Vec<u64>| words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<u8>>();
    for (trial, play) in trials.iter().zip(plays) {
        source += &format!("SHARED_CASE({}, {})\n", trial.name, play.trim());
        let lines = trial.expected().into_iter().chain([Vec::new()]);
        let log = lines.flat_map(|line| [line.len() as u64].into_iter().chain(line));
        write(&format!("Cases/{}.log", trial.name), &bytes(log.collect()))?;
        write(&format!("Cases/{}.script", trial.name), &bytes(trial.script.words()))?;
        files(&trial.program).iter().try_for_each(|(name, text)| own(&format!("Cases/{name}"), text))?;
    }
    own("Cases/Cases.cpp", &source)?;
    own("Cases/Case.h", &read("drivers/unreal/Case.h")?)?;
    own("Cases/driver.hpp", &read("drivers/driver.hpp")?)?;
    Ok(trials.len() + game("game/ComponentScenes.cpp")?.matches("\nSCENE(").count())
}
