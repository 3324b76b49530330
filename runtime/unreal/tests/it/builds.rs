//! The builds that a game makes: unity and file by file, for development and for shipping.

use std::path::PathBuf;

use crate::project::{PROOF, Project, files, path, proof_graphs, succeed};

const MODULES: [&str; 2] = ["Usgraph", "UsgraphStateTree"];

fn graphs_of_scenes() -> Vec<PathBuf> {
    [files(&[path("tests/game")], "usl"), proof_graphs()].concat()
}

#[test]
fn life_cycles_pass_under_sanitizers() {
    let project = Project::new(&MODULES, &graphs_of_scenes(), &[path("tests/game"), path(PROOF).join("Scenes")]);
    let written = project.sources.iter().map(|file| std::fs::read_to_string(file).unwrap().matches("\nSCENE(").count());
    assert_eq!(project.run_sanitized(&[]), format!("{} scenes passed\n", written.sum::<usize>()));
}

/// Unity builds hide missing includes.
#[test]
fn each_file_compiles_alone() {
    let mut graphs = files(&[path("../../examples/virtual-mine/ai")], "usl");
    graphs.extend(["plugin/Proof/AI/awkward.usl", "../../tests/cases/bare.usl"].map(path));
    let project = Project::new(&MODULES, &graphs, &[path(PROOF)]).for_editor();
    assert!(project.sources.iter().any(|file| file.ends_with("Usgraph_Miner.cpp")));
    project.compile_each_file(&[]);
}

#[test]
fn the_manual_s_subclass_compiles_with_its_graph() {
    let (manual, folder) = (include_str!("../../../../docs/unreal.md"), tempfile::tempdir().unwrap());
    for (fence, name) in [("```usl\n", "guard.usl"), ("```cpp\n", "MyGuard.h")] {
        assert_eq!(manual.matches(fence).count(), 1, "every block is compiled");
        let block = manual.split_once(fence).unwrap().1.split_once("```").unwrap().0;
        std::fs::write(folder.path().join(name), block).unwrap();
    }
    let project = Project::new(&["Usgraph"], &[folder.path().join("guard.usl")], &[folder.path().into()]);
    // This source includes each reflected header.
    let events = project.sources.last().unwrap();
    assert!(std::fs::read_to_string(events).unwrap().contains("MyGuard.h"));
    succeed(project.compiler("g++").arg("-fsyntax-only").arg(events));
}

#[test]
fn the_manual_s_guard_of_parts_is_the_one_that_the_scenes_play() {
    let manual = include_str!("../../../../docs/unreal-parts.md");
    let block = manual.split_once("```usl\n").unwrap().1.split_once("```").unwrap().0;
    assert!(include_str!("../game/watchman.usl").ends_with(block));
}

#[test]
fn shipping_builds_hold_no_debugging() {
    let project = Project::new(&MODULES, &graphs_of_scenes(), &[]);
    let assembly =
        succeed(project.compiler("clang++").args(["-DUE_BUILD_SHIPPING=1", "-S", "-o-"]).arg(project.unity()));
    assert!(assembly.contains("TickBrain"));
    for debugging in ["Describe", "explain", "Explain", "Debugger", "VisualLogger", "Live", "Tape", "reload", "socket"]
    {
        assert!(!assembly.contains(debugging), "{debugging}");
    }
}

#[test]
fn an_editor_build_can_leave_tuning_out() {
    let project = Project::new(&["Usgraph"], &proof_graphs()[..1], &[]).for_editor();
    let source = project.sources.iter().find(|it| it.ends_with("Usgraph_Guard.cpp")).unwrap();
    let flags = ["-DUSGRAPH_LIVE_GRAPHS=0", "-fsyntax-only", "-MD", "-MF-"];
    let included = succeed(project.compiler("clang++").args(flags).arg(source));
    assert!(included.contains("UsgraphLive.h") && !included.contains("reload") && !included.contains("recorder"));
}

#[test]
fn the_descriptor_names_each_module_and_this_version() {
    let (_, text) = usgraph_unreal::FILES.iter().find(|(name, _)| *name == "Usgraph.uplugin").unwrap();
    let descriptor: serde_json::Value = serde_json::from_str(text).unwrap();
    assert_eq!(descriptor["VersionName"], env!("CARGO_PKG_VERSION"));
    for module in descriptor["Modules"].as_array().unwrap() {
        let rules = format!("Source/{0}/{0}.Build.cs", module["Name"].as_str().unwrap());
        assert!(usgraph_unreal::FILES.iter().any(|(name, _)| *name == rules), "{rules}");
    }
}

/// `RunUAT BuildPlugin` keeps the descriptor and a few folders, and then what `FilterPlugin.ini` lists.
#[test]
fn a_packaged_plugin_keeps_all_its_files_and_its_library() {
    let (_, filter) = usgraph_unreal::FILES.iter().find(|(name, _)| *name == "Config/FilterPlugin.ini").unwrap();
    let listed = filter.lines().filter_map(|line| line.strip_prefix('/')?.strip_suffix("..."));
    let kept: Vec<&str> = listed.chain(["Usgraph.uplugin", "Source/", "Resources/", "Content/"]).collect();
    for name in usgraph_unreal::FILES.iter().map(|(name, _)| *name).chain(["ThirdParty/Win64/usgraph_ffi.lib"]) {
        assert!(kept.iter().any(|start| name.starts_with(start)), "{name}");
    }
}

#[test]
fn pins_show_the_graph_s_names() {
    let project = Project::new(&["Usgraph"], &[path("tests/game/scout.usl")], &[]);
    let header =
        std::fs::read_to_string(project.headers.iter().find(|it| it.ends_with("Usgraph_Scout.h")).unwrap()).unwrap();
    assert_eq!(header.matches(r#"UPARAM(DisplayName = "speed") float In_Speed"#).count(), 2);
}

#[test]
fn a_class_with_a_default_is_refused() {
    let text = r#"graph g blackboard { mount: class = "/Game/Horse.Horse_C" } root -> wait(1s)"#;
    let checked = usgraph_compiler::check::check("g.usl", text, &mut usgraph_compiler::build::DiskLoader::default());
    let program = usgraph_compiler::lower::lower(checked.graph.as_ref().unwrap(), &checked.sources);
    let description = usgraph_compiler::record::Description::new(&checked, &program);
    assert!(
        usgraph_compiler::unreal::files(&[(program, description)], "Game")
            .unwrap_err()
            .contains("`mount` cannot have a default")
    );
}
