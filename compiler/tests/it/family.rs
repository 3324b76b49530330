//! What the graphs of a family must agree on.

use usgraph_compiler::check::{MemoryLoader, check};
use usgraph_compiler::{family, lower};

/// The keys and tasks of the family, or why there is none.
fn union(name: &str, declarations: [&str; 2]) -> Result<String, String> {
    let checked = [("a", declarations[0]), ("b", declarations[1])].map(|(graph, text)| {
        check(
            &format!("{graph}.usl"),
            &format!("graph {graph}\n{text}\nroot -> wait(1s)"),
            &mut MemoryLoader::default(),
        )
    });
    let programs = checked.each_ref().map(|it| lower::lower(it.graph.as_ref().unwrap(), &it.sources));
    let all = family::interface(name, &[(&programs[0], &checked[0].sources), (&programs[1], &checked[1].sources)])?;
    Ok(all
        .keys
        .iter()
        .map(|key| &*key.name)
        .chain(all.tasks.iter().map(|task| &*task.name))
        .collect::<Vec<_>>()
        .join(" "))
}

#[test]
fn the_interface_has_each_declaration_once() {
    let texts =
        ["blackboard { x1: float(0, 5), x2: int } task go", "blackboard { x3: bool, x1: float } task stop task go"];
    assert_eq!(union("all", texts).unwrap(), "x1 x2 x3 go stop");
}

#[test]
fn one_name_with_two_meanings_is_refused_with_both_places() {
    for (texts, cause) in [
        (["blackboard { n: float }", "blackboard { n: int }"], "is `n: int` here, but `n: float`"),
        (["blackboard { n: float = 2 }", "blackboard { n: float }"], "but `n: float = 2`"),
        (["enum n { up, down }", "enum n { down, up }"], "is `enum { down, up }` here"),
        (["task n(to: vec3)", "task n"], "but `task(to: vec3)`"),
        (["factor n", "targets n { far: float }"], "but a factor"),
        (["event n { far: float }", "event n"], "but `event { far: float }`"),
    ] {
        let error = union("all", texts).unwrap_err();
        assert!(error.starts_with("b.usl:2: `n`") && error.contains(" at a.usl:2") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_family_needs_a_name_of_its_own() {
    assert!(union("B", ["", ""]).unwrap_err().contains("the name `b` twice"));
    assert!(union("../up", ["", ""]).unwrap_err().contains("\"../up\" is not"));
}
