//! A recording of generated C++ changes nothing, and plays as a trace of the same run.

use std::fs::File;

use usgraph_compiler::cpp::namespace;
use usgraph_compiler::interpret::{Detail, Interpreter};
use usgraph_compiler::record::{self, Description};
use usgraph_live::record::Named;
use usgraph_live::recording::Source;
use usgraph_live::replay::{Replay, Shadow};
use usgraph_live::trace::{Event, Outcome, Record, Score, Tick};
use usgraph_tests::reference::Agent;
use usgraph_tests::{Trial, cases, log, random};

use super::{Build, driver, succeed};

const CASES: [&str; 8] = ["arms", "events", "finally", "libraries", "peeks", "reactions", "senses", "tickets"];

/// A brain that ticks through a tape, where the driver expects a plain one. The last agent of each five has none.
const TAPED: &str = r#"
    #include "usgraph/recorder.hpp"
    template <class Brain, class Tape, int Number>
    struct Taped : Brain {
        using Brain::Brain;
        static Tape* tape(std::size_t agent) {
            static std::vector<Tape> tapes = [] {
                const usgraph::Recorder recorder = usgraph::Recorder::file(std::to_string(Number) + ".recording");
                std::vector<Tape> all;
                for (std::size_t at = 0; at < 256; ++at) if (at % 5 < 4) all.emplace_back(recorder, at, std::to_string(at));
                return all;
            }();
            return agent % 5 < 4 ? &tapes[agent - agent / 5] : nullptr;
        }
        template <class... Rest> auto tick_as(std::size_t agent, Rest&... rest) {
            return tape(agent) ? tape(agent)->tick(*this, rest...) : Brain::tick_as(agent, rest...);
        }
        template <class... Rest> void abort_as(std::size_t agent, Rest&... rest) {
            tape(agent) ? tape(agent)->abort(*this, rest...) : Brain::abort_as(agent, rest...);
        }
        template <class Blackboard, class Game>
        friend void tick_all(Taped* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt) {
            tick_all(tape(0), 200, static_cast<Brain*>(brains), blackboards, count, game, dt);
        }
    };
"#;

/// The ticks of the first agent, on the interpreter.
fn traced(trial: &Trial) -> Vec<Tick> {
    let (named, mut interpreter) = (Named::new(trial.program.clone(), ""), Interpreter::new(trial.program.clone()));
    let mut brain = interpreter.brain(trial.script.seeds[0]);
    let mut agent = Agent::new(&trial.program.interface, 0, Detail::Picks);
    let ticks = trial.script.turns.iter().map(|turn| {
        turn.orders[0].iter().for_each(|order| agent.obey(order, &mut interpreter, &mut brain));
        named.tick(&mut interpreter, &mut brain, &mut agent, turn.dt).1
    });
    ticks.collect()
}

fn scores(tick: &Tick) -> impl Iterator<Item = &Score> {
    tick.events.iter().flat_map(|event| if let Event::Choose { scores, .. } = event { &scores[..] } else { &[] })
}

#[test]
fn random_graphs_are_recorded_whole() {
    let trials: Vec<Trial> = cases::all()
        .into_iter()
        .filter(|case| CASES.contains(&&*case.name))
        .chain(random::seeds(10).map(random::trial))
        .collect();
    let build = Build::new(trials.iter().map(|trial| &*trial.program));
    let (mut head, mut main) = (TAPED.to_owned(), driver::main(&trials));
    for (number, Trial { program, checked, .. }) in trials.iter().enumerate() {
        let (files, space) =
            (record::cpp::files(program, &Description::new(checked, program)), namespace(&program.interface));
        head += &format!("#include \"{}\"\n", files[0].0);
        main = main.replace(&format!("<{space}::Brain,"), &format!("<Taped<{space}::Brain, {space}::Tape, {number}>,"));
        files.into_iter().for_each(|(name, text)| build.write(&name, text));
    }
    build.write("main.cpp", head + &main);
    build
        .write("script", trials.iter().flat_map(|it| it.script.words()).flat_map(u64::to_le_bytes).collect::<Vec<_>>());
    succeed(&mut build.compiler("clang++ main.cpp -o main"));
    let bytes = succeed(build.command("./main").stdin(File::open(build.0.path().join("script")).unwrap()));
    let lines = log::split(&bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect::<Vec<_>>());

    let mut unasked = 0;
    for ((number, trial), log) in trials.iter().enumerate().zip(lines.split(Vec::is_empty)) {
        trial.assert_log("recorded C++", &trial.expected(), log);
        let bytes = std::fs::read(build.0.path().join(format!("{number}.recording"))).unwrap();
        let (mut source, mut ticks) = (Source::new(&bytes[..], Detail::Picks).unwrap(), 0);
        while let Some(record) = source.next() {
            ticks += usize::from(matches!(record.unwrap(), Record::Tick(tick) if tick.status != Outcome::Aborted));
            assert_eq!(source.mismatch(), None, "{}", trial.name);
        }
        assert_eq!(ticks, (trial.script.seeds.len() - trial.script.seeds.len() / 5) * trial.script.turns.len());

        let (mut replay, mut shadow) = (Replay::new(Named::new(trial.program.clone(), "")), Shadow::default());
        let mut traced = traced(trial).into_iter();
        for record in Source::new(&bytes[..], Detail::Everything).unwrap() {
            let Record::Tick(tick) = record.unwrap() else { continue };
            if tick.agent != "0" {
                continue;
            }
            let difference = replay.tick(&mut shadow, &tick).unwrap();
            assert!(difference.is_none(), "{} at {}: {difference:?}", trial.name, tick.tick);
            let Some(whole) = (tick.status != Outcome::Aborted).then(|| traced.next().unwrap()) else { continue };
            let outline = |it: &Tick| {
                format!("{:?}", (&it.blackboard, &it.wrote, &it.active, &it.running, &it.also_running, &it.brain))
            };
            assert_eq!(outline(&tick), outline(&whole), "{}", trial.name);
            let known: Vec<String> =
                scores(&whole).map(|it| format!("{:?}", (&it.evaluator, it.target, it.score))).collect();
            for it in scores(&tick) {
                unasked += it.unasked.len();
                let shown = format!("{:?}", (&it.evaluator, it.target, it.score));
                assert!(!it.unasked.is_empty() || known.contains(&shown), "{}: {shown} {known:?}", trial.name);
            }
        }
    }
    assert!(unasked > 0);
}
