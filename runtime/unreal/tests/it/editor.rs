//! The editor's module, for the oldest engine and for one whose browser can show our page.

use crate::project::{PROOF, Project, path, proof_graphs, usl};

const MODULES: [&str; 2] = ["Usgraph", "UsgraphEditor"];

#[test]
fn a_designer_s_session_passes_under_sanitizers() {
    let folders = [path("tests/editor"), path(PROOF).join("Scenes")];
    let project = Project::new(&MODULES, &proof_graphs(), &folders).for_editor();
    let places = [format!("-DUSL_PROGRAM={:?}", usl()), format!("-DGRAPHS={:?}", path("plugin/Proof/AI"))];
    let printed = project.run_sanitized(&["-DSTANDIN_MINOR=7", &places[0], &places[1]]);
    assert_eq!(printed, "the session passed\n");
}

#[test]
fn each_file_compiles_alone() {
    let mut project = Project::new(&MODULES, &[], &[]).for_editor();
    project.sources.retain(|file| file.components().any(|part| part.as_os_str() == "UsgraphEditor"));
    project.headers.retain(|file| file.components().any(|part| part.as_os_str() == "UsgraphEditor"));
    project.compile_each_file(&["-DSTANDIN_MINOR=3"]);
}

#[test]
fn no_game_holds_it() {
    let (_, text) = usgraph_unreal::FILES.iter().find(|(name, _)| *name == "Usgraph.uplugin").unwrap();
    assert!(text.contains(r#""Name": "UsgraphEditor", "Type": "Editor""#));
    let others =
        usgraph_unreal::FILES.iter().filter(|(name, _)| name.starts_with("Source/") && !name.contains("Editor/"));
    others.for_each(|(name, text)| assert!(!text.contains("UsgraphEditor") && !text.contains("UnrealEd"), "{name}"));
}
