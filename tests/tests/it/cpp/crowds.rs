//! `tick_grouped`, a `Schedule` and a family against single ticks.

use usgraph_compiler::build::{Generator, Target};

use super::stress::graph;
use super::{Build, succeed};

const WALKER: &str = "blackboard { hunger: float } task eat task roam root -> live
    choice live(rethink: 200ms, momentum: 0.1) {
        evaluator dine(cooldown: 1s) { hunger: logistic } -> eat -> set(hunger: random(0, 0.4))
        evaluator stroll(weight: 0.5) { hunger: falling } -> roam
    } -> roam";

#[test]
fn each_agent_gets_the_calls_that_single_ticks_would_give_it() {
    let build = Build::new([&*graph("walker", WALKER).program]);
    build.write("main.cpp", include_str!("../../../drivers/crowds.cpp"));
    succeed(&mut build.compiler("g++ -O1 -fsanitize=address,undefined -fno-sanitize-recover=all main.cpp -o main"));
    succeed(&mut build.command("./main"));
}

#[test]
fn one_game_and_one_crowd_serve_a_family() {
    let build = Build::new([]);
    let people = concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime/usgraph/tests/it/people");
    let generator = Generator::new(Target::Cpp).input(people).family("people").cargo_metadata(false);
    generator.out_dir(build.0.path()).run().unwrap();
    build.write("main.cpp", include_str!("../../../drivers/family.cpp"));
    succeed(&mut build.compiler("clang++ -O1 main.cpp -o main"));
    succeed(&mut build.command("./main"));
    succeed(&mut build.compiler("g++ -fsyntax-only main.cpp"));
}
