//! `usl unreal install`.

use serde_json::Value;

use crate::folder::Folder;

const PROJECT: &str = "{
\t\"FileVersion\": 3,
\t\"Description\": \"Caf\\u00e9 {1.50]\",
\t\"Modules\": [
\t\t{ \"Name\": \"Tools\", \"Type\": \"Editor\" },
\t\t{ \"Name\": \"Game\", \"Type\": \"Runtime\" }
\t],
\t\"PreBuildSteps\": { \"Win64\": [\"echo first\"] }
}
";
const INSTALL: &str = "unreal install Game.uproject";
const RULES: &str = "Plugins/Usgraph/Source/Usgraph/Usgraph.Build.cs";
const RECORD: &str = "Plugins/Usgraph/.usgraph-installed";

fn project(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("Game.uproject")).unwrap()
}

#[test]
fn it_only_adds_and_can_be_run_twice() {
    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    assert!(folder.usl(INSTALL).success().contains("now add \"Usgraph\" and \"AIModule\""));
    let edited = folder.read("Game.uproject");
    let mut characters = edited.chars();
    assert!(PROJECT.chars().all(|old| characters.any(|new| new == old)), "{edited}");
    assert!(edited.contains(
        ",\n\t\"Plugins\": [\n\t\t{\n\t\t\t\"Name\": \"Usgraph\",\n\t\t\t\"Enabled\": true\n\t\t}\n\t]\n}\n"
    ));
    assert_eq!(project(&folder)["PreBuildSteps"]["Win64"][0], "echo first");
    assert!(folder.read("Plugins/Usgraph/Usgraph.uplugin").contains("FileVersion"));

    folder.write("Source/Game/Game.Build.cs", "PublicDependencyModuleNames.Add(\"Usgraph\");");
    assert_eq!(folder.usl(INSTALL).success(), "Game.uproject is up to date\n");
    assert_eq!(folder.read("Game.uproject"), edited);
}

#[cfg(unix)]
#[test]
fn the_build_step_generates_the_graphs() {
    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    folder.command(INSTALL).args(["--graphs", "My AI\\Graphs"]).output().unwrap();
    let step = project(&folder)["PreBuildSteps"]["Linux"][0].as_str().unwrap().to_owned();
    let step = step.replacen("usl", "\"$0\"", 1).replace("$(ProjectDir)", folder.path("").to_str().unwrap());
    let run = || std::process::Command::new("sh").args(["-c", &step, env!("CARGO_BIN_EXE_usl")]).output().unwrap();
    assert!(run().status.success());
    folder.write("My AI/Graphs/cat.usl", "graph cat task nap root -> nap");
    assert!(run().status.success());
    assert!(folder.read("Source/Game/Public/Usl/Usgraph_Cat.h").contains("class GAME_API UUsgraph_Cat"));
}

#[test]
fn an_edited_step_changes_only_as_asked() {
    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    folder.usl(&format!("{INSTALL} --graphs Brains")).success();
    let edited = folder.read("Game.uproject").replace("\"usl gen", "\"/opt/usl gen");
    folder.write("Game.uproject", &edited);
    folder.usl(INSTALL).success();
    assert!(folder.read("Game.uproject") == edited && !folder.path("AI").exists());
    folder.usl(&format!("{INSTALL} --module Tools")).success();
    let moved = edited.replace("module Game", "module Tools").replace("Source/Game", "Source/Tools");
    assert_eq!(folder.read("Game.uproject"), moved);
}

#[test]
fn encoding_and_line_ends_are_kept() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let [plain, windows] = [(); 2].map(|()| Folder::with(&[("Game.uproject", PROJECT)]));
    windows.write("Game.uproject", utf16(PROJECT));
    plain.usl(INSTALL).success();
    windows.usl(INSTALL).success();
    assert_eq!(std::fs::read(windows.path("Game.uproject")).unwrap(), utf16(&plain.read("Game.uproject")));
}

#[test]
fn an_update_replaces_old_files_but_not_edited_ones() {
    // The published FNV-1a of `a`.
    let record =
        "usgraph-installed 1\naf63dc4c8601ec8c Old.h\naf63dc4c8601ec8c Usgraph.uplugin\naf63dc4c8601ec8c ../Keep.h\n";
    let folder = Folder::with(&[("Game.uproject", PROJECT), (RECORD, record), (RULES, "mine")]);
    ["Usgraph/Old.h", "Usgraph/Usgraph.uplugin", "Keep.h"]
        .iter()
        .for_each(|name| folder.write(&format!("Plugins/{name}"), "a"));
    assert!(folder.usl(INSTALL).failure(1).contains("Usgraph.Build.cs: this is not as usl installed it"));
    assert!(folder.read("Game.uproject") == PROJECT && folder.path("Plugins/Usgraph/Old.h").exists());
    std::fs::remove_file(folder.path(RULES)).unwrap();
    folder.usl(INSTALL).success();
    assert!(!folder.path("Plugins/Usgraph/Old.h").exists() && folder.path("Plugins/Keep.h").exists());

    folder.write(RULES, "mine");
    folder.usl(&format!("{INSTALL} --force")).success();
    assert!(folder.read(RULES).contains("ModuleRules"));
}

#[test]
fn a_project_that_cannot_take_it_is_left_alone() {
    let with = |member: &str| PROJECT.replace("\"FileVersion\": 3", member);
    for (text, message) in [
        ("{\n\"Modules\": [,]}".to_owned(), "not valid JSON: expected value at line 2"),
        ("[]".to_owned(), "no C++ runtime module"),
        (PROJECT.replace("\"Game\"", "\"Game; rm\""), "cannot name an Unreal module"),
        (with("\"Plugins\": 3"), "its `Plugins` is not a list"),
        (with("\"Plugins\": [{ \"Name\": \"Usgraph\", \"Enabled\": false }]"), "turns the plugin Usgraph off"),
        (PROJECT.replace("[\"echo first\"]", "\"echo\""), "its `Win64` is not a list"),
    ] {
        let folder = Folder::with(&[("Game.uproject", &text)]);
        assert!(folder.usl(INSTALL).failure(1).contains(message), "{message}");
        assert!(folder.read("Game.uproject") == text && !folder.path("Plugins").exists());
    }

    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    assert!(folder.usl(&format!("{INSTALL} --module Other")).failure(1).contains("no module `Other`"));
    assert!(folder.usl(&format!("{INSTALL} --graphs $HOME")).failure(2).contains("cannot safely hold"));
    let mut permissions = folder.path("Game.uproject").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("Game.uproject"), permissions).unwrap();
    assert!(folder.usl(INSTALL).failure(1).contains("read-only") && !folder.path("Plugins").exists());
}
