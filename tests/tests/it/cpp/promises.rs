//! What the manual promises of generated C++, besides its decisions.

use usgraph_compiler::cpp;

use super::stress::{graph, shared_text};
use super::{Build, output, succeed};

const SENTRY: &str = "blackboard { alert: float, foe: entity }
    targets foes { close: float }
    factor heard
    factor seen(of: foes)
    task look
    root -> watch
    choice watch {
        evaluator panic(rank: 1) { when alert > 0.9 } -> look
        evaluator listen(weight: 0.1) { heard: rising } -> look
        evaluator aim(each: foes, into: foe) { foes.close: rising, seen: rising, heard: rising } -> look
        evaluator wave(each: foes, weight: 0.9) { foes.close: power, seen: rising } -> look
    }";

#[test]
fn the_game_is_asked_no_more_than_need_be() {
    let build = Build::new([&*graph("sentry", SENTRY).program]);
    build.write(
        "main.cpp",
        r#"#include <cstdio>
        #include "sentry.hpp"
        using namespace usl::sentry;
        struct Game {
            int hears = 0, sights = 0, visits = 0;
            usgraph::Status look(Step&) { return usgraph::Status::Success; }
            float heard(std::size_t, const Blackboard&) { return ++hears, 1.0f; }
            float seen(std::size_t, const Blackboard&, const Record::foes&) { return ++sights, 0.5f; }
            void foes(std::size_t, const Blackboard&, usgraph::Visitor<Record::foes> visit) {
                ++visits;
                visit({usgraph::Entity(1), 0.8f}), visit({usgraph::Entity(2), 0.3f}), visit({usgraph::Entity(3), 0.9f});
            }
        };
        int main() {
            for (int alert = 0; alert < 2; ++alert) {
                Game game;
                Brain brain;
                Blackboard keys;
                keys.alert = static_cast<float>(alert);
                tick_all(&brain, &keys, 1, game, 0.1f);
                std::printf("%d %d %d %d; ", game.hears, game.sights, game.visits, keys.foe == usgraph::Entity(3));
            }
        }"#,
    );
    succeed(&mut build.compiler("clang++ main.cpp -o main"));
    // The second foe cannot beat the first one's 0.4, and nothing can beat a higher rank.
    assert_eq!(String::from_utf8(succeed(&mut build.command("./main"))).unwrap(), "1 2 1 1; 0 0 1 0; ");
}

#[test]
fn a_task_is_still_running_while_it_is_aborted() {
    let build = Build::new([&*graph("walker", "task walk root -> walk").program]);
    build.write(
        "main.cpp",
        r#"#include <cstdio>
        #include "walker.hpp"
        using namespace usl::walker;
        struct Game {
            Brain brain;
            usgraph::Status walk(Step&) { return usgraph::Status::Running; }
            void abort(Step&, Task task) { std::printf("%d ", brain.running() == task); }
        };
        int main() {
            Game game;
            Blackboard keys;
            game.brain.tick(keys, game, 0.1f);
            game.brain.abort(keys, game);
            std::printf("%d", game.brain.running().has_value());
        }"#,
    );
    succeed(&mut build.compiler("clang++ main.cpp -o main"));
    assert_eq!(succeed(&mut build.command("./main")), b"1 0");
}

const OUTSIDE_GAME: &str = "#include \"sentry.hpp\"
    using namespace usl::sentry;
    struct Game {
        usgraph::Status look(Step&);
        float heard(std::size_t, const Blackboard&) const;
        float seen(std::size_t, const Blackboard&, const Record::foes&) const;
        void foes(std::size_t, const Blackboard&, usgraph::Visitor<Record::foes>) const;
        void abort(Step&, Task);
    };
    void tick(Brain& brain, Blackboard& keys, Game& game) { brain.tick(keys, game, 1); brain.abort(keys, game); }";

#[test]
fn it_links_to_nothing_and_keeps_no_global_state() {
    let build = Build::new([&*graph("sentry", &SENTRY.replace("watch {", "watch(pick: weighted) {")).program]);
    build.write("main.cpp", OUTSIDE_GAME);
    succeed(&mut build.compiler("clang++ -c main.cpp"));
    let symbols = String::from_utf8(succeed(&mut build.command("nm -C -u main.o"))).unwrap();
    assert!(symbols.contains("Game::look"));
    assert!(symbols.lines().all(|line| line.contains("U Game::") || line.contains("U mem")), "{symbols}");
    let sections = String::from_utf8(succeed(&mut build.command("size -A main.o"))).unwrap();
    assert!(!sections.contains(".data") && !sections.contains(".bss"), "{sections}");
}

#[test]
fn a_missing_task_or_a_mistaken_abort_does_not_compile() {
    let build = Build::new([&*graph("sentry", SENTRY).program]);
    for (right, wrong, message) in [("look(", "peer(", "no member named 'look'"), (", Task)", ")", "(Step&, Task)")] {
        build.write("main.cpp", OUTSIDE_GAME.replace(right, wrong));
        let errors = output(&mut build.compiler("clang++ -fsyntax-only main.cpp")).unwrap_err();
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn an_overload_of_abort_that_is_half_for_a_graph_does_not_compile() {
    let graphs = ["a", "b"].map(|name| graph(name, "task walk root -> walk"));
    let build = Build::new(graphs.iter().map(|it| &*it.program));
    let compile = |overload: &str| {
        let game = format!(
            "#include \"a.hpp\"\n#include \"b.hpp\"
            struct Game {{
                template <class Step> usgraph::Status walk(Step&);
                void abort(usl::a::Step&, usl::a::Task);
                void abort({overload});
            }};
            void stop(usl::b::Brain& brain, usl::b::Blackboard& keys, Game& game) {{ brain.abort(keys, game); }}"
        );
        build.write("main.cpp", game);
        output(&mut build.compiler("clang++ -fsyntax-only main.cpp"))
    };
    for wrong in ["usl::b::Step&, usl::a::Task", "usl::a::Step&, usl::b::Task", "usl::b::Step&"] {
        assert!(compile(wrong).unwrap_err().contains("(Step&, Task)"), "{wrong}");
    }
    for allowed in ["usl::b::Step&, usl::b::Task", "const char* reason"] {
        compile(allowed).unwrap();
    }
}

#[test]
fn a_task_may_change_an_agent_whose_turn_is_yet_to_come() {
    let text = "blackboard { fear: float } task shout task flee root -> mood
        choice mood(rethink: 0s) {
            evaluator bold(cooldown: 250ms) { fear: 1 - logistic } -> shout
            evaluator timid { fear: logistic } -> flee
        }";
    let build = Build::new([&*graph("herd", text).program]);
    build.write(
        "main.cpp",
        r#"#include "herd.hpp"
        using namespace usl::herd;
        struct Game {
            Brain brains[70];
            Blackboard keys[70];
            std::uint64_t heard = 0;
            usgraph::Status shout(Step& step) {
                keys[(step.agent + 1) % 70].fear = 1 - keys[(step.agent + 1) % 70].fear;
                if (step.agent % 5 == 0) brains[step.agent + 2].abort(keys[step.agent + 2], *this);
                return heard = heard * 31 + step.agent, usgraph::Status::Running;
            }
            usgraph::Status flee(Step&) { return heard *= 37, usgraph::Status::Running; }
        };
        int main() {
            static Game crowd, single;
            for (int frame = 0; frame < 12; ++frame) {
                tick_all(crowd.brains, crowd.keys, 70, crowd, 0.1f);
                for (std::size_t at = 0; at < 70; ++at) single.brains[at].tick_as(at, single.keys[at], single, 0.1f);
            }
            return crowd.heard != single.heard || crowd.heard == 0;
        }"#,
    );
    succeed(&mut build.compiler("g++ -O2 main.cpp -o main"));
    succeed(&mut build.command("./main"));
}

#[test]
fn flags_that_cannot_be_undone_are_named() {
    let build = Build::new([&*graph("sentry", SENTRY).program]);
    build.write("main.cpp", "#include \"usgraph/detail/exact.hpp\"");
    let both = ["-ffast-math", "-Ofast", "-ffinite-math-only"];
    let gcc = ["-funsafe-math-optimizations", "-freciprocal-math", "-fno-signed-zeros", "-fsingle-precision-constant"];
    for (compiler, flag) in
        both.map(|flag| ("clang++", flag)).into_iter().chain(both.into_iter().chain(gcc).map(|flag| ("g++", flag)))
    {
        let errors = output(&mut build.compiler(&format!("{compiler} {flag} -fsyntax-only main.cpp"))).unwrap_err();
        assert!(errors.lines().any(|line| line.contains("cannot decide exactly") && line.contains(flag)), "{errors}");
    }
}

#[test]
fn a_flag_without_a_macro_is_named_too() {
    let build = Build::new([&*graph("sentry", SENTRY).program]);
    build.write("main.cpp", OUTSIDE_GAME);
    let errors = output(&mut build.compiler("clang++ -O2 -fno-honor-nans -c main.cpp")).unwrap_err();
    assert!(errors.contains("cannot decide exactly under -fno-honor-nans"), "{errors}");
}

#[test]
fn code_grows_linearly_with_the_source() {
    let ladder = |count: usize| {
        let rung = |at| format!("choice c{at} {{ evaluator up {{ a: rising }} -> c{0} }} -> c{0}\n", at + 1);
        format!(
            "blackboard {{ a: float }}\nroot -> c0\n{}sequence c{count} = wait(1s)",
            (0..count).map(rung).collect::<String>()
        )
    };
    let size = |text: String| cpp::files(&graph("large", &text).program)[0].1.len();
    assert!(size(ladder(240)) < size(ladder(60)) * 9 / 2);
    assert!(size(shared_text(240, 240)) < size(shared_text(60, 60)) * 9 / 2);
}

/// Compile time grows faster than the size of a function.
#[test]
fn the_optimizer_keeps_a_long_chain_in_groups_of_32_steps() {
    let text = format!(
        "{}\nsequence long = look{}",
        SENTRY.replace("root -> watch", "root -> do long -> watch"),
        " -> look".repeat(70)
    );
    let build = Build::new([&*graph("sentry", &text).program]);
    build.write("main.cpp", OUTSIDE_GAME);
    succeed(&mut build.compiler("clang++ -O2 -c main.cpp"));
    let symbols = String::from_utf8(succeed(&mut build.command("nm -C main.o"))).unwrap();
    assert_eq!(
        symbols.lines().filter(|line| line.contains(" W ") && line.contains("::group_")).count(),
        3,
        "{symbols}"
    );
}

#[test]
fn a_graph_refuses_the_runtime_of_another_release() {
    let build = Build::new([&*graph("sentry", SENTRY).program]);
    build.write("usgraph/detail/version.hpp", "#define USGRAPH_RUNTIME_VERSION 7u\n");
    build.write("main.cpp", OUTSIDE_GAME);
    let errors = output(&mut build.compiler("clang++ -fsyntax-only main.cpp")).unwrap_err();
    assert!(errors.contains("generate them again"), "{errors}");
}
