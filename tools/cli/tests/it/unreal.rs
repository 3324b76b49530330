//! `usl unreal install`.

use serde_json::{Value, json};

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
/// As the first release wrote it.
const RELEASED_STEP: &str = "usl gen \"$(ProjectDir)/AI\" --target unreal --module Game \
    --out \"$(ProjectDir)/Source/Game/Public/Usl\" --message-format short";

fn with_steps(steps: &Value) -> String {
    PROJECT.replace("{ \"Win64\": [\"echo first\"] }", &steps.to_string())
}

fn project(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("Game.uproject")).unwrap()
}

#[test]
fn it_only_adds_and_can_be_run_twice() {
    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    assert!(folder.usl(INSTALL).success().contains("now add \"Usgraph\" and \"AIModule\""));
    let edited = folder.read("Game.uproject");
    assert!(edited.starts_with(PROJECT.split_once("\"PreBuildSteps").unwrap().0), "{edited}");
    assert!(edited.contains(
        ",\n\t\"Plugins\": [\n\t\t{\n\t\t\t\"Name\": \"Usgraph\",\n\t\t\t\"Enabled\": true\n\t\t}\n\t]\n}\n"
    ));
    assert_eq!(project(&folder)["PreBuildSteps"]["Win64"][1], "echo first");
    assert!(folder.read("Plugins/Usgraph/Usgraph.uplugin").contains("FileVersion"));

    folder.write("Source/Game/Game.Build.cs", "PublicDependencyModuleNames.Add(\"Usgraph\");");
    assert_eq!(folder.usl(INSTALL).success(), "Game.uproject is up to date\n");
    assert_eq!(folder.read("Game.uproject"), edited);
}

/// Runs this host's lines as the build tool does, as one script of which only the exit code counts.
#[cfg(target_os = "linux")]
fn builds(folder: &Folder, usl_is_installed: bool) -> bool {
    let lines: Vec<String> = serde_json::from_value(project(folder)["PreBuildSteps"]["Linux"].take()).unwrap();
    let script = lines.join("\n").replace("$(ProjectDir)", folder.path("").to_str().unwrap());
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_usl")).parent().unwrap();
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", &script]).current_dir(folder.path(""));
    shell.env("PATH", if usl_is_installed { programs.into() } else { folder.path("") });
    shell.output().unwrap().status.success()
}

#[cfg(target_os = "linux")]
#[test]
fn the_build_step_generates_the_graphs() {
    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    folder.command(INSTALL).args(["--graphs", "My AI\\Graphs"]).output().unwrap();
    assert!(builds(&folder, true));
    folder.write("My AI/Graphs/cat.usl", "graph cat task nap root -> nap");
    assert!(builds(&folder, true));
    assert!(folder.read("Source/Game/Public/Usl/Usgraph_Cat.h").contains("class GAME_API UUsgraph_Cat"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_failure_of_either_step_fails_the_build() {
    let own = "test -e ready";
    for lines in [json!([own]), json!([own, RELEASED_STEP]), json!([RELEASED_STEP, own])] {
        let folder = Folder::with(&[("Game.uproject", &with_steps(&json!({ "Linux": lines, "Win64": lines })))]);
        folder.usl(INSTALL).success();
        assert!(!builds(&folder, true), "{lines}");
        folder.write("ready", "");
        assert!(builds(&folder, true), "{lines}");
        folder.write("AI/cat.usl", "graph cat root -> nap");
        assert!(!builds(&folder, true), "{lines}");
        assert!(folder.usl(INSTALL).success().starts_with("Game.uproject is up to date"));

        let windows = project(&folder)["PreBuildSteps"]["Win64"].take();
        let ours = format!("{RELEASED_STEP} || exit /b 1");
        assert!(windows == json!([ours, own]) || windows == json!([own, "if %errorlevel% neq 0 exit /b 1", ours]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_bundled_program_needs_no_installing_and_is_kept_up_to_date() {
    let copy = "Plugins/Usgraph/ThirdParty/Linux/usl";
    let folder = Folder::with(&[("Game.uproject", PROJECT), ("AI/cat.usl", "graph cat task nap root -> nap")]);
    folder.usl(INSTALL).success();
    assert!(!builds(&folder, false));
    assert!(folder.usl(&format!("{INSTALL} --bundle")).success().contains("copied usl to"));
    assert!(builds(&folder, false) && folder.path("Source/Game/Public/Usl/Usgraph_Cat.h").exists());
    assert!(project(&folder)["PreBuildSteps"]["Mac"][0].as_str().unwrap().starts_with("usl gen"));

    folder.write(copy, "an older release");
    folder.write("Plugins/Usgraph/ThirdParty/Win64/usl.exe", "an older release");
    std::fs::remove_file(folder.path(RULES)).unwrap();
    assert!(folder.usl(INSTALL).success().contains("run this command on Win64 too"));
    assert!(builds(&folder, false));
}

#[test]
fn a_step_with_backslashes_changes_whole() {
    let step = |graphs: &str, module: &str| {
        format!(
            r#"C:\Tools\usl.exe gen "$(ProjectDir)\{graphs}" --deny-warnings --target=unreal --module {module} --out "$(ProjectDir)\Source\{module}\Public\Usl" || exit /b 7"#
        )
    };
    let text = with_steps(&json!({ "Win64": [step("AI", "Game")] }));
    let folder = Folder::with(&[("Game.uproject", &text), ("Source/Game/Public/Usl/Usgraph_Cat.h", "")]);
    let said = folder.usl(&format!("{INSTALL} --graphs B --module Tools")).success();
    assert!(said.contains("each build compiles the graphs in B into the module Tools"), "{said}");
    assert!(said.contains("now delete the classes that were generated into Source/Game/Public/Usl"), "{said}");
    let steps = project(&folder)["PreBuildSteps"].take();
    assert_eq!(steps["Win64"], json!([step("B", "Tools")]));
    assert_eq!(steps["Mac"], json!([RELEASED_STEP.replace("/AI", "/B").replace("Game", "Tools") + " || exit 1"]));
}

#[test]
fn steps_that_cannot_be_changed_as_one_are_said_to_be_so() {
    let (other, both) = (RELEASED_STEP.replace("/AI", "/B"), RELEASED_STEP.replace("gen ", "gen \"$(ProjectDir)/B\" "));
    let folder = Folder::with(&[("Game.uproject", &with_steps(&json!({ "Win64": [other], "Linux": [both] })))]);
    assert!(folder.usl(&format!("{INSTALL} --graphs C")).failure(1).contains("names several places for graphs"));
    assert!(folder.usl(INSTALL).success().contains("each build on Linux compiles the graphs in B and AI into"));

    folder
        .write("Game.uproject", with_steps(&json!({ "Win64": [RELEASED_STEP.replace("$(ProjectDir)/AI", "D:/AI")] })));
    assert!(folder.usl(INSTALL).failure(1).contains("reads `D:/AI`, which other machines may lack"));
}

#[test]
fn it_reads_what_the_build_tool_reads_and_finds_the_module() {
    let text = r#"{ "EngineAssociation": "4.27", "modules": [ { "Name": "Game", "Type": "Runtime", }, ], }"#;
    for text in [text.to_owned(), with_steps(&json!({ "Linux": [RELEASED_STEP] }))] {
        let folder = Folder::with(&[("Game.uproject", &text), ("Source/Runtime/Core/Game.build.cs", "")]);
        let output = folder.usl(INSTALL);
        assert_eq!(output.stderr.contains("it is for Unreal Engine 4.27, and the plugin is"), text.contains("4.27"));
        assert!(output.success().contains("Game.build.cs"));
        assert_eq!(folder.read("Game.uproject").matches("/Source/Runtime/Core/Public/Usl").count(), 3);
        assert!(!folder.path("Source/Game").exists());
    }
}

#[test]
fn the_public_folder_holds_a_file_on_a_clean_checkout() {
    for (present, needed) in [("Game.Build.cs", true), ("Public/Usl/Usgraph_Cat.h", true), ("Public/AI/Cat.h", false)] {
        let folder = Folder::with(&[("Game.uproject", PROJECT), (&format!("Source/Game/{present}"), "")]);
        folder.usl(INSTALL).success();
        assert_eq!(folder.path("Source/Game/Public/Usgraph.txt").exists(), needed, "{present}");
    }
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
        ("{\n\"Modules\": [,]}".to_owned(), "on line 2"),
        ("[]".to_owned(), "does not hold an object"),
        ("{}".to_owned(), "no C++ runtime module"),
        (with("\"modules\": []"), "it has `Modules` twice"),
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
}

#[test]
fn every_file_to_check_out_is_named_at_once() {
    let folder = Folder::with(&[("Game.uproject", PROJECT), (RULES, "mine")]);
    for path in ["Game.uproject", RULES].map(|name| folder.path(name)) {
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
    }
    let said = folder.usl(&format!("{INSTALL} --force")).failure(1);
    assert!(["read-only", "Game.uproject", "Usgraph.Build.cs"].iter().all(|part| said.contains(part)), "{said}");
    assert!(!folder.path(RECORD).exists());
}

#[test]
fn the_library_of_parts_is_the_user_s_once_it_is_there() {
    let folder = Folder::with(&[("Game.uproject", PROJECT)]);
    folder.usl(&format!("{INSTALL} --parts")).success();
    folder.write("AI/guard.usl", "graph guard\nuse \"unreal.usl\"\nroot -> move_to(place: found_place)\n");
    let generate = "gen AI --target unreal --module Game --out Out";
    folder.usl(generate).success();
    assert!(folder.read("Out/Usgraph_Guard.h").contains("TaskClass_Move_To = UUsgraphTask_MoveTo::StaticClass();"));
    assert!(folder.read("AI/unreal_world.usl").contains("@unreal DeadlyArea"));

    let library = folder.read("AI/unreal.usl");
    for (edit, cause) in [
        (library.replace("MoveTo", "Move To"), "`move_to` asks for `@unreal Move To`; use one of MoveTo, RotateToFace"),
        (library.replace("hostile: bool", "hostile: int"), "`perceived` has the field `hostile`, and its part fills"),
    ] {
        folder.write("AI/unreal.usl", &edit);
        folder.usl(&format!("{INSTALL} --parts")).success();
        assert!(folder.usl(generate).failure(1).contains(cause));
    }
}

#[test]
fn renames_become_redirects_that_never_form_a_chain() {
    const SETTINGS: &str = "Config/DefaultEngine.ini";
    let folder = Folder::with(&[("Game.uproject", PROJECT), (SETTINGS, "[URL]\r\nGameName=Game")]);
    let rename = |key: &str, task: &str, names: &str| {
        let text = format!("graph guard\nblackboard {{ {key}: enum {{ a, b }} }}\ntask {task}\nroot -> {task}\n");
        folder.write("AI/guard.usl", &text);
        folder.usl(&format!("unreal redirect Game.uproject AI/guard.usl {names}"))
    };
    let line = |kind: &str, old: &str, new: &str| {
        format!("+{kind}Redirects=(OldName=\"/Script/Game.{old}\",NewName=\"/Script/Game.{new}\")\r\n")
    };
    let of_key = |old: &str, new: &str| {
        line("Property", &format!("Usgraph_Guard.Key_{old}"), &format!("Usgraph_Guard.Key_{new}"))
            + &line("Enum", &format!("EUsgraph_Guard_Enum_{old}"), &format!("EUsgraph_Guard_Enum_{new}"))
    };
    assert!(rename("temper", "walk", "mood temper").failure(1).contains("run `usl unreal install`"));
    folder.usl(INSTALL).success();
    assert!(rename("mood", "walk", "mood temper").failure(1).contains("it still has `mood`"));
    assert!(
        rename("temper", "walk", "mood tempre").failure(1).contains("no key, task, factor, list or event `tempre`")
    );

    let head = "[URL]\r\nGameName=Game\r\n\r\n[CoreRedirects]\r\n".to_owned();
    rename("temper", "walk", "mood temper").success();
    assert_eq!(folder.read(SETTINGS), head.clone() + &of_key("Mood", "Temper"));
    assert!(rename("temper", "walk", "mood temper").success().contains("up to date"));
    rename("humour", "walk", "temper humour").success();
    assert_eq!(folder.read(SETTINGS), head.clone() + &of_key("Mood", "Humour") + &of_key("Temper", "Humour"));
    rename("mood", "walk", "humour mood").success();
    assert_eq!(folder.read(SETTINGS), head + &of_key("Temper", "Mood") + &of_key("Humour", "Mood"));

    assert!(rename("mood", "stroll", "walk stroll").success().starts_with("added 5 redirects"));
    let event = line("Function", "Usgraph_Guard.Execute_Walk", "Usgraph_Guard.Execute_Stroll");
    assert!(folder.read(SETTINGS).contains(&event));
}
