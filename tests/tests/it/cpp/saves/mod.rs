//! C++ reads and writes the saves that Rust does, to the byte.

mod sides;

use std::path::Path;

use fastrand::Rng;
use serde_json::Value;
use usgraph_compiler::build::DiskLoader;
use usgraph_compiler::cpp;
use usgraph_compiler::expr::Word;
use usgraph_compiler::interface::Cell;
use usgraph_compiler::interpret::{Detail, Game as _, Interpreter};
use usgraph_runtime::Status;
use usgraph_runtime::save::Save;
use usgraph_tests::reference::Agent;
use usgraph_tests::script::{Behaviour, Order};
use usgraph_tests::{Trial, cases, random};

use self::sides::{Game, Graph};
use super::{Build, succeed};

const SANITIZED: &str = "g++ -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
const RELEASED: &str = include_str!("../../../../../runtime/usgraph/tests/features/stored/version-1.saves.json");

fn trial(text: &str) -> Trial {
    Trial::new("saved", "saved.usl", text, &mut DiskLoader::default())
}

fn everything() -> Graph {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/usgraph/tests/it/everything.usl");
    let text = std::fs::read_to_string(&path).unwrap();
    Graph::new((*Trial::new("everything", path.to_str().unwrap(), &text, &mut DiskLoader::default()).program).clone())
}

fn released() -> Vec<String> {
    let agents: Vec<&serde_json::value::RawValue> = serde_json::from_str(RELEASED).unwrap();
    agents.iter().map(ToString::to_string).collect()
}

/// The first agents of the trial after each turn, as `graph` saves them.
fn saves(trial: &Trial, graph: &Graph) -> Vec<Vec<u8>> {
    let (mut interpreter, interface, mut saves) =
        (Interpreter::new(trial.program.clone()), &trial.program.interface, Vec::new());
    for (number, &seed) in trial.script.seeds.iter().enumerate().take(2) {
        let (mut brain, mut agent) = (interpreter.brain(seed), Agent::new(interface, 0, Detail::Picks));
        for turn in trial.script.turns.iter().take(24) {
            turn.orders[number].iter().for_each(|order| agent.obey(order, &mut interpreter, &mut brain));
            let cells =
                interface.keys.entries().flat_map(|(key, it)| (0..it.ty.parts()).map(move |part| Cell { key, part }));
            let cells: Vec<u64> = cells.map(|cell| agent.read(cell).0).collect();
            saves.push(graph.save(&brain.iter().map(|word| word.0).collect::<Vec<_>>(), &cells).into_bytes());
            interpreter.tick(&mut brain, &mut agent, turn.dt);
            agent.flush(&mut Vec::new());
        }
    }
    saves
}

#[test]
fn every_state_of_every_case_loads_and_is_saved_again_unchanged() {
    let trials: Vec<Trial> = cases::all().into_iter().chain(random::seeds(12).map(random::trial)).collect();
    let game = Game::new(trials.iter().map(|trial| Graph::new((*trial.program).clone())).collect(), "clang++");
    let of = |(number, trial)| saves(trial, &game.graphs[number]).into_iter().map(move |text| (number, text));
    let texts: Vec<(usize, Vec<u8>)> = trials.iter().enumerate().flat_map(of).collect();
    for (line, (_, text)) in game.agree(&texts).iter().zip(&texts) {
        assert!(line.ends_with(&format!(" {}\t", String::from_utf8_lossy(text))), "{line}");
    }
}

/// With their names made alike, each random graph is a violent edit of the others.
#[test]
fn after_any_edit_both_sides_load_the_same() {
    let alike = |trial: &Trial| {
        let mut program = (*trial.program).clone();
        program.interface.keys.iter_mut().zip(0..).for_each(|(key, at)| key.name = format!("k{at}"));
        let declared = program.clone();
        program.steps.iter_mut().zip(0..).for_each(|(step, at)| step.path = format!("s{}", at % 2));
        program.choices.iter_mut().zip(0..).for_each(|(choice, at)| choice.name = format!("c{}", at % 2));
        program.evaluators.iter_mut().zip(0..).for_each(|(it, at)| it.name = format!("e{}", at % 2));
        let mut graph = Graph::new(program);
        graph.declared = declared;
        graph
    };
    let trials: Vec<Trial> = random::seeds(12).map(random::trial).collect();
    let game = Game::new(trials.iter().map(alike).collect(), "g++");
    let mut texts = Vec::new();
    for (to, new) in game.graphs.iter().enumerate() {
        for trial in trials.iter().cycle().skip(to + 1).take(4) {
            let mut old = alike(trial);
            old.layout.graph = new.layout.graph.clone();
            texts.extend(saves(trial, &old).into_iter().map(|text| (to, text)));
        }
    }
    let lines = game.agree(&texts);
    let count = |part: &str| lines.iter().filter(|line| line.contains(part)).count();
    assert_eq!(count("refused"), 0);
    assert!(count("\"step\":\"") > 20 && count("so the pass restarts") > 20 && count("takes its default") > 20);
}

#[test]
fn released_saves_load_and_damaged_ones_are_refused_with_the_cause() {
    let floats = trial("graph floats\nblackboard { at: vec3 }\ntask t\nroot -> t");
    let game = Game::new(vec![everything(), Graph::new((*floats.program).clone())], SANITIZED);
    let released = released();
    let whole: Vec<_> = released.iter().map(|text| (0, text.clone().into_bytes())).collect();
    assert!(game.agree(&whole).iter().all(|line| line.ends_with("]\t")));
    causes(&game, &released[0]);
    as_users_save_it(&game, &released[0]);
    mutations(&game, &released);
    every_kind_of_float(&game, 1);
}

fn causes(game: &Game, good: &str) {
    let at = |part: &str| format!("0 the save cannot be read at line 1, column {}", good.find(part).unwrap() + 1);
    let cases = [
        (good.replacen("\"version\":1", "\"version\":99", 1), "1 the save has format version 99, which".into()),
        (
            game.graphs[1].save(&vec![0; game.graphs[1].layout.slots], &[0; 3]),
            "2 the save is of the graph `floats`, not of `everything`".into(),
        ),
        (good.replace("\"ticket\":40", "\"ticket\":41"), "3 the save is damaged".into()),
        (good.replace("\"ticket\":40", "\"ticket\":-4"), at("40") + ": expected a whole number from 0 to 4294967295"),
        (good.replace("\"due\":false", "\"due\":0"), at("false") + ": expected true or false"),
        (good[..100].into(), "0 the save cannot be read at line 1, column 101: it is cut short".into()),
        (String::new(), "0 the save cannot be read at line 1, column 1: it is cut short".into()),
        ("[".repeat(1 << 20), "0 the save cannot be read at line 1, column 2: expected `{`".into()),
        (
            good.chars().flat_map(|c| [c, '\0']).collect(),
            "0 the save cannot be read at line 1, column 1: it is binary or UTF-16".into(),
        ),
    ];
    let lines = game.agree(&cases.clone().map(|(text, _)| (0, text.into_bytes())));
    for (line, (_, cause)) in lines.iter().zip(cases) {
        assert!(line.starts_with(&format!("refused {cause}")), "{line}");
    }
}

fn as_users_save_it(game: &Game, good: &str) {
    let mut value: Value = serde_json::from_str(good).unwrap();
    value.sort_all_objects();
    let pretty = serde_json::to_string_pretty(&value).unwrap().replace('\n', "\r\n");
    let escaped = good.replace('/', "\\/").replace("wake", "w\\u0061ke").replace("1.0", "10E-1");
    let lines = game.load(&[good.into(), format!("\u{feff}{pretty}\r\n"), escaped].map(|text| (0, text.into_bytes())));
    assert!(lines.iter().all(|line| *line == lines[0]), "{lines:#?}");
}

/// How many thousand damaged saves to try. `USGRAPH_MUTATIONS` makes it a longer search.
fn thousands(usual: usize) -> usize {
    std::env::var("USGRAPH_MUTATIONS").map_or(usual, |count| count.parse::<usize>().unwrap() / 1000)
}

fn mutations(game: &Game, released: &[String]) {
    const PARTS: &str = r#"" \ , : { } [ ] - 0 9 . e E+ e-400 e400 null true "NaN" "-inf" 4294967296 18446744073709551615
        \ud83d \ud83d\ude00 \u0000 \n é "int" "float" "vec3" "enum" "ammo":{"float":1e20}, "step":null,"#;
    let (mut rng, parts) = (Rng::with_seed(1), PARTS.split_whitespace().collect::<Vec<_>>());
    let good = released[2].as_bytes();
    let cuts: Vec<_> = (0..good.len()).map(|length| (0, good[..length].to_vec())).collect();
    assert!(game.agree(&cuts).iter().all(|line| line.ends_with("it is cut short")));
    for _ in 0..thousands(3) {
        let mut mutate = |_| {
            let mut text = released[rng.usize(..released.len())].clone().into_bytes();
            // Most changes to the brain only meet its checksum, so the keys get more.
            let from = if rng.bool() { 0 } else { text.len() - 170 };
            for _ in 0..rng.usize(1..3) {
                let at = rng.usize(from..text.len() - 4);
                let new = if rng.u8(..4) == 0 { vec![rng.u8(..)] } else { parts[rng.usize(..parts.len())].into() };
                text.splice(at..at + rng.usize(..4), new);
            }
            (0, text)
        };
        let lines = game.agree(&(0..1000).map(&mut mutate).collect::<Vec<_>>());
        assert!(lines.iter().any(|line| !line.starts_with("refused")));
    }
}

fn every_kind_of_float(game: &Game, number: usize) {
    let (graph, mut rng) = (&game.graphs[number], Rng::with_seed(2));
    let edges = (0..=255u32).flat_map(|exponent| [0, 1, 0x7f_ffff].map(|fraction| exponent << 23 | fraction));
    let tens = (-45..=38).map(|power| format!("1e{power}").parse::<f32>().unwrap().to_bits());
    let all = edges.chain(tens).chain([0x15ae_43fd]).chain((0..1000).map(|_| rng.u32(..)));
    let cells = |bits: u32| [bits, bits ^ 1 << 31, bits.wrapping_sub(2)].map(|bits| Word::from(f32::from_bits(bits)).0);
    let zeros = vec![0; graph.layout.slots];
    game.agree(&all.map(|bits| (number, graph.save(&zeros, &cells(bits)).into_bytes())).collect::<Vec<_>>());
}

/// Puts one part of `other` in the same place of `value`, or repeats or drops an item, or moves a number.
fn forge(value: &mut Value, other: &Value, rng: &mut Rng) {
    match value {
        Value::Object(members) if rng.u8(..8) > 0 => {
            let at = rng.usize(..members.len());
            let (name, member) = members.iter_mut().nth(at).unwrap();
            forge(member, &other[name], rng);
        }
        Value::Array(items) if !items.is_empty() => match (rng.u8(..6), rng.usize(..items.len())) {
            (0, at) => items.push(items[at].clone()),
            (1, at) => drop(items.remove(at)),
            (_, at) => forge(&mut items[at], &other[at], rng),
        },
        Value::Number(_) if rng.bool() => *value = [0, 1, 2, 255, u32::MAX.into(), u64::MAX][rng.usize(..6)].into(),
        _ => *value = other.clone(),
    }
}

/// The checksum is mended, as by someone who edits a save; otherwise it would hide all the code behind it.
#[test]
fn a_forged_save_loads_the_same_on_both_sides() {
    let mut soldier = trial(include_str!("../../../../../runtime/unreal/plugin/Proof/AI/soldier.usl"));
    soldier.script = random::script(&soldier.program.interface, 0, 2, 24, random::Inputs::Hostile);
    let trials: Vec<Trial> = [soldier].into_iter().chain((0..3).map(random::trial)).collect();
    let game = Game::new(trials.iter().map(|trial| Graph::new((*trial.program).clone())).collect(), SANITIZED);
    let parsed = |(trial, graph)| saves(trial, graph).iter().map(|it| serde_json::from_slice(it).unwrap()).collect();
    let (real, mut rng): (Vec<Vec<Value>>, _) =
        (trials.iter().zip(&game.graphs).map(parsed).collect(), Rng::with_seed(3));
    for _ in 0..thousands(1) {
        let mut forged = |number: usize| {
            let mut agent = rng.choice(&real[number]).unwrap().clone();
            (0..rng.usize(1..8)).for_each(|_| forge(&mut agent[0], &rng.choice(&real[number]).unwrap()[0], &mut rng));
            let brain = serde_json::from_value::<Save>(agent[0].take()).ok()?.sealed();
            Some((number, serde_json::to_vec(&(brain, &agent[1])).unwrap()))
        };
        let lines = game.agree(&(0..1000).filter_map(|at| forged(at % real.len())).collect::<Vec<_>>());
        assert!(lines.iter().filter(|line| line.contains(" restarts ")).count() > 10);
    }
}

/// Each chain is an edit of every other, in which steps have come, gone, moved or been retuned.
#[test]
fn twins_are_told_apart_the_same_on_both_sides() {
    let mut rng = Rng::with_seed(4);
    let mut chain = |number| {
        let steps = (0..rng.usize(2..6))
            .map(|_| ["walk(n: 1)", "walk(n: 2)", "walk(n: 3)", "look", "do inner"][rng.usize(..5)]);
        let steps = steps.collect::<Vec<_>>().join(" -> ");
        trial(&format!("graph g{number}\ntask walk(n: int)\ntask look\nsequence inner = look\nroot -> {steps}"))
    };
    let trials: Vec<Trial> = (0..30).map(&mut chain).collect();
    let game = Game::new(trials.iter().map(|trial| Graph::new((*trial.program).clone())).collect(), "clang++");
    let mut texts = Vec::new();
    for old in &trials {
        let (mut graph, mut interpreter) = (Graph::new((*old.program).clone()), Interpreter::new(old.program.clone()));
        let (mut brain, mut agent) = (interpreter.brain(0), Agent::new(&old.program.interface, 0, Detail::Picks));
        let slow = |task| Order::Behave(task, Behaviour { calls: 2, ..Behaviour::QUICK });
        let orders: Vec<Order> = old.program.interface.tasks.ids().map(slow).collect();
        orders.iter().for_each(|order| agent.obey(order, &mut interpreter, &mut brain));
        while interpreter.tick(&mut brain, &mut agent, 0.1) == Status::Running {
            for (to, new) in game.graphs.iter().enumerate() {
                graph.layout.graph = new.layout.graph.clone();
                texts.push((to, graph.save(&brain.iter().map(|word| word.0).collect::<Vec<_>>(), &[]).into_bytes()));
            }
        }
    }
    let restarts = game.agree(&texts).iter().filter(|line| line.contains(" restarts ")).count();
    assert!(restarts > 500 && texts.len() - restarts > 500, "{restarts} of {}", texts.len());
}

#[test]
fn the_manual_s_agent_goes_on_in_a_world_with_other_handles() {
    let manual = include_str!("../../../../../docs/saving.md").split_once("## In C++").unwrap().1;
    let block = |fence: &str| manual.split_once(fence).unwrap().1.split_once("```").unwrap().0;
    let program = trial(block("```usl\n")).program;
    let build = Build::new([&*program]);
    cpp::save::files(&program).into_iter().for_each(|(name, text)| build.write(&name, text));
    build.write("main.cpp", block("```cpp\n"));
    succeed(&mut build.compiler("clang++ main.cpp -o main"));
    assert_eq!(String::from_utf8(succeed(&mut build.command("./main"))).unwrap(), block("```text\n"));
}
