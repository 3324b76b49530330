//! A running C++ game takes up machine files, and then decides as the interpreter does, to the bit.

use std::fs::{self, File};

use usgraph_compiler::check::MemoryLoader;
use usgraph_compiler::interpret::Detail;
use usgraph_compiler::record::{self, Description};
use usgraph_compiler::{cpp, reload};
use usgraph_live::recording::Source;
use usgraph_live::trace::{Outcome, Record};
use usgraph_tests::{Trial, cases, log, random};

use super::{Build, driver, stress, succeed};
use crate::manual::blocks;

const KEEPER: &str = include_str!("../../../drivers/reload/keeper.usl");
const STORED: &[u8] = include_bytes!("../../../drivers/reload/version-1.machine");

/// A brain whose graph goes round as it plays: two turns compiled, and then seven as each of two files. All three mean
/// the same, so no move may show in the log. Every other graph is recorded too.
const EDITED: &str = r#"
    #include <iterator>
    template <class Brain, class Tape, usgraph::Reloader& (*Reloader)(), int Number>
    struct Edited : Brain {
        using Brain::Brain;
        static inline int turns = 2;
        static void edit(int turn) {
            if (turn != 0 && turn != 2 && turn != 9) return;
            std::ifstream file(std::to_string(Number) + "-" + std::to_string(turn) + ".machine", std::ios::binary);
            const std::uint32_t before = Reloader().reloads();
            if (!Reloader().problem().empty() || !Reloader().take(std::string(std::istreambuf_iterator<char>(file), {}))) std::abort();
            if (turn > 0 && Reloader().reloads() == before) std::abort();
        }
        static Tape& tape(std::size_t agent) {
            static usgraph::Recorder recorder = usgraph::Recorder::file(std::to_string(Number) + ".recording");
            static std::vector<Tape> tapes;
            while (tapes.size() <= agent) tapes.emplace_back(recorder, tapes.size(), std::to_string(tapes.size()));
            return tapes[agent];
        }
        template <class... Rest> auto tick_as(std::size_t agent, Rest&... rest) {
            if (agent == 0) edit(turns++ % 16);
            if constexpr (Number % 2) return Brain::tick_as(agent, rest...); else return tape(agent).tick(*this, rest...);
        }
        template <class... Rest> void abort_as(std::size_t agent, Rest&... rest) {
            if constexpr (Number % 2) Brain::abort_as(agent, rest...); else tape(agent).abort(*this, rest...);
        }
    };
"#;

fn description(trial: &Trial) -> Description {
    Description::new(&trial.checked, &trial.program)
}

fn with_headers(trials: &[Trial]) -> Build {
    let build = Build::new(trials.iter().map(|trial| &*trial.program));
    for trial @ Trial { program, .. } in trials {
        let files =
            [cpp::save::files(program), record::cpp::files(program, &description(trial)), reload::cpp::files(program)];
        files.concat().into_iter().for_each(|(name, text)| build.write(&name, text));
    }
    build
}

fn keeper(text: &str) -> Trial {
    Trial::new("keeper", "keeper.usl", text, &mut MemoryLoader::default())
}

/// The graph as if its file had another name, which makes it an edit.
fn machine(trial: &Trial, file: &str) -> Vec<u8> {
    let mut checked = trial.checked.clone();
    checked.sources.iter_mut().take(1).for_each(|source| source.name = file.to_owned());
    reload::bytes(&trial.program, &Description::new(&checked, &trial.program))
}

fn agree(trials: &[Trial], compiler: &str) {
    let build = with_headers(trials);
    let (mut head, mut main) = (String::new(), driver::main(trials));
    for (number, trial) in trials.iter().enumerate() {
        let space = cpp::namespace(&trial.program.interface);
        head += &format!("#include \"{}.reload.hpp\"\n", trial.program.interface.name);
        let edited =
            format!("<Edited<{space}::Reload::Brain, {space}::Reload::Tape, {space}::Reload::reloader, {number}>,");
        main = main.replace(&format!("<{space}::Brain,"), &edited);
        main = main.replace(&format!(" {space}::Brain&"), &format!(" {space}::Reload::Brain&"));
        build.write(&format!("{number}-0.machine"), reload::bytes(&trial.program, &description(trial)));
        build.write(&format!("{number}-2.machine"), machine(trial, "one.usl"));
        build.write(&format!("{number}-9.machine"), machine(trial, "other.usl"));
    }
    build.write("main.cpp", head + EDITED + &main);
    build
        .write("script", trials.iter().flat_map(|it| it.script.words()).flat_map(u64::to_le_bytes).collect::<Vec<_>>());
    succeed(&mut build.compiler(&format!("{compiler} main.cpp -o main")));
    let bytes = succeed(build.command("./main").stdin(File::open(build.0.path().join("script")).unwrap()));
    let lines = log::split(&bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect::<Vec<_>>());

    let mut logs = lines.split(Vec::is_empty);
    trials.iter().for_each(|trial| trial.assert_log("reloaded C++", &trial.expected(), logs.next().unwrap()));
    for (number, trial) in trials.iter().enumerate().step_by(2) {
        let bytes = fs::read(build.0.path().join(format!("{number}.recording"))).unwrap();
        let (mut source, mut ticks) = (Source::new(&bytes[..], Detail::Picks).unwrap(), 0);
        while let Some(record) = source.next() {
            ticks += usize::from(matches!(record.unwrap(), Record::Tick(tick) if tick.status != Outcome::Aborted));
            assert_eq!(source.mismatch(), None, "{}", trial.name);
        }
        assert_eq!(ticks, trial.script.seeds.len() * trial.script.turns.len(), "{}", trial.name);
    }
}

#[test]
fn random_graphs_run_from_their_bytes() {
    let cases = cases::all().into_iter().step_by(4).chain(stress::all());
    let trials: Vec<Trial> = cases.chain(random::seeds(16).map(random::trial)).collect();
    trials.chunks(50).for_each(|trials| agree(trials, "clang++ -O0"));
}

#[test]
fn the_optimised_runner_fuses_nothing() {
    agree(&[random::trial(1), random::trial(2)], "g++ -O2 -march=native -ffp-contract=fast");
}

#[test]
fn edits_and_bad_files_under_sanitizers() {
    let grown: String =
        (0..120).map(|at| format!("evaluator e{at}(cooldown: 1s) {{ hunger: rising }} -> sweep\n")).collect();
    let versions: [(&str, &[(&str, &str)]); 11] = [
        ("compiled", &[]),
        ("retuned", &[("portion: 1", "portion: 2")]),
        ("step_gone", &[("-> eat(portion: 1)", "-> wait(1s)")]),
        ("deaf", &[("event roar", "//"), ("evaluator listen", "//")]),
        (
            "reordered",
            &[
                ("hunger: float = 0.5", ""),
                ("tidied: int", "tidied: int, hunger: float = 0.5"),
                ("close: float, wild: bool", "wild: bool, close: float"),
                ("at: vec3, loudness: float", "loudness: float, at: vec3"),
                ("factor daylight", ""),
                ("task eat(portion: float)", ""),
                ("root ->", "factor daylight task eat(portion: float) root ->"),
            ],
        ),
        ("new_task", &[("task sweep", "task sweep task sing")]),
        ("new_variant", &[("calm, cross", "calm, cross, sad")]),
        ("new_field", &[("wild: bool", "wild: bool, size: int")]),
        ("new_parameter", &[("task sweep", "task sweep(hard: bool = true)")]),
        ("renamed", &[("graph keeper", "graph warden")]),
        ("grown", &[("evaluator chores", &format!("{grown}evaluator chores"))]),
    ];
    let build = with_headers(&[keeper(KEEPER)]);
    for (name, edits) in versions {
        let trial = keeper(&edits.iter().fold(KEEPER.to_owned(), |text, (old, new)| text.replace(old, new)));
        build.write(name, reload::bytes(&trial.program, &description(&trial)));
    }
    build.write("version-1.machine", STORED);
    build.write("main.cpp", "#include \"reload/edits.cpp\"\n");
    let sanitized = "g++ -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
    succeed(&mut build.compiler(&format!("{sanitized} main.cpp -o main")));
    succeed(&mut build.command("./main"));
}

#[test]
fn the_example_in_the_manual_follows_its_file() {
    let page = include_str!("../../../../docs/reload.md");
    let graph = |text: &str| Trial::new("owl", "owl.usl", text, &mut MemoryLoader::default());
    let text = &blocks(page, "usl")[0];
    let (build, edited) = (with_headers(&[graph(text)]), graph(&text.replace("falling", "rising")));
    build.write("main.cpp", &blocks(page, "cpp")[0]);
    succeed(&mut build.compiler("clang++ main.cpp -o main"));
    assert_eq!(succeed(&mut build.command("./main")), b"hunt\n");
    fs::create_dir(build.0.path().join("ai")).unwrap();
    build.write("ai/owl.usl.machine", reload::bytes(&edited.program, &description(&edited)));
    assert_eq!(succeed(&mut build.command("./main")), b"roost\n");
}
