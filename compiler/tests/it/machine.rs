//! The machine that a graph is built into, as text.

use std::path::Path;

use usgraph_compiler::build::check_file;
use usgraph_compiler::{lower, machine};

fn text(path: &str) -> String {
    let checked = check_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let program = lower::lower(checked.graph.as_ref().unwrap(), &checked.sources);
    machine::text(&program, &machine::build(&program))
}

#[test]
fn each_graph_builds_the_machine_beside_it() {
    for name in ["senses", "steps", "weighted"] {
        insta::with_settings!({ snapshot_path => "../machines", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text(&format!("tests/machines/{name}.usl")));
        });
    }
}

/// `evacuate` reads nothing but its records, and whether to ask for one's factor is decided as the game visits it.
#[test]
fn the_mine_is_surveyed_in_lanes() {
    let machine = text("../examples/virtual-mine/ai/miner.usl");
    for choice in ["shift", "routine", "clear_gas", "emergency"] {
        assert!(machine.contains(&format!("fn batch_{choice}[")), "{choice}");
    }
}

#[test]
fn a_choice_that_is_named_like_an_event_has_functions_of_its_own() {
    let machine = text("tests/machines/names.usl");
    for function in ["take_event_2", "hold_event_2"] {
        assert_eq!(machine.matches(&format!("fn {function}[")).count(), 1, "{function}");
    }
}
