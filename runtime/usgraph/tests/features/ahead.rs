//! A module from `usl gen` or a build script reloads, by the attribute that they put on it.

#[usgraph::__generated::reloadable("../features/generated.usl")]
pub mod generated {}

#[usgraph::__generated::reloadable("left behind.usl")]
mod kept {
    pub const AS_IT_WAS: u8 = 7;
}

impl generated::Tasks for () {}

#[test]
fn its_graph_is_found_from_its_own_file() {
    let (mut brain, mut blackboard) = (generated::Brain::new(0), generated::Blackboard::default());
    brain.tick(&mut blackboard, &mut (), 0.1);
    assert_eq!(blackboard.mood, 1);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.usl"), include_str!("generated.usl").replace('1', "2")).unwrap();
    generated::reloader().watch(folder.path().join("g.usl"));
    brain.tick(&mut blackboard, &mut (), 0.1);
    assert_eq!((blackboard.mood, kept::AS_IT_WAS), (2, 7));
}
