//! `usl run --trace`, `usl replay` and `usl report`.

use crate::folder::Folder;

const GUARD: &str = "graph guard
    blackboard { noise: float }
    task patrol task search task flee
    root -> duty
    choice duty(rethink: 0s) {
        evaluator walk(weight: 0.5) {} -> patrol
        evaluator look { noise: rising } -> search
        evaluator run(weight: 0.25) {} -> flee
    }";

/// Ten ticks of 100 ms, in which `look` wins the ticks 2, 4, 6, 7 and 8.
fn recorded() -> Folder {
    let inputs = "noise\n0\n0\n0.52\n0.48\n0.52\n0.48\n0.9\n0.9\n0.9\n0\n";
    let folder = Folder::with(&[("guard.usl", GUARD), ("in.csv", inputs)]);
    let run = "run guard.usl --inputs in.csv --task patrol=99 --task search=99";
    assert_eq!(folder.usl(&format!("{run} --trace a.trace")).success(), folder.usl(run).success());
    folder
}

#[test]
fn replay_prints_each_change() {
    let folder = recorded();
    let printed = folder.usl("replay a.trace").success();
    let start = "graph guard (guard.usl)
    0.000s  tick 0     guard  duty: walk  (walk 0.500, run 0.250)
                              start patrol
    0.200s  tick 2     guard  duty: look  (look 0.520, walk 0.500, run 0.250)
                              abort patrol
                              start search
";
    assert!(printed.starts_with(start), "{printed}");
    assert!(!printed.contains("tick 7"));
    assert!(folder.usl("replay a.trace --all").success().contains("look 0.900: weight 1; noise 0.900 -> 0.900"));
    assert!(folder.usl("replay a.trace --agent cook").failure(1).contains("no agent `cook`; it has guard"));
}

#[test]
fn replay_finds_where_an_edit_would_have_mattered() {
    let folder = recorded();
    let replay = |from, to| {
        folder.write("new.usl", GUARD.replace(from, to));
        folder.usl("replay a.trace --graph new.usl")
    };
    assert_eq!(replay("", "").success(), "new.usl chooses as recorded in all 10 ticks\n");
    // Momentum of 10% holds 0.5 against 0.52, and 0.48 against 0.5, but not 0.5 against 0.9.
    let steadier = replay("0s", "0s, momentum: 0.1").success();
    assert!(steadier.ends_with("differently in 4 of 10 ticks\n") && !steadier.contains("tick 6"), "{steadier}");
    assert!(steadier.contains("edited:   walk  (walk 0.550, look 0.520, run 0.250)"), "{steadier}");
    let cooled = replay("look {", "look(cooldown: 1s) {").success();
    assert!(cooled.contains("tick 4") && cooled.contains("tick 6") && cooled.contains("in 2 of 10"), "{cooled}");
    let deaf = replay("look {", "look(weight: 0.1) {").success();
    assert!(deaf.contains("tick 6     guard  duty, and 2 more up to 0.800s"), "{deaf}");
    assert!(replay("noise", "sound").stderr.contains("the trace has no `sound`"));
    assert!(replay("graph guard", "graph cook").failure(1).contains("the trace is of `guard`"));
}

#[test]
fn the_report_has_shares_switches_dead_options_and_dithering() {
    let folder = recorded();
    folder.write("b.trace", folder.read("a.trace").replace(r#""agent":"guard""#, r#""agent":"<script>'""#));
    folder.usl("report a.trace b.trace --out r.html").success();
    let page = folder.read("r.html");
    // In each trace's one second, six switches, all but the first of them back again.
    for expected in [
        "<b>2</b> agents",
        "<b>360.0</b> switches a minute",
        "<td>50.0%<td>8<td>0.13 s",
        "<td>50.0%<td>6<td>0.17 s",
        "<code>duty.run</code>: its best score was 0.250",
        "10 reversals. The longest run was 5",
    ] {
        assert!(page.contains(expected), "{expected} is not in {page}");
    }
    assert!(!page.contains("<script"));
}

#[test]
fn bad_files_are_refused_and_left_alone() {
    let folder = recorded();
    assert!(folder.usl("run guard.usl --trace guard.usl").failure(1).contains("is not a trace"));
    folder.usl("report a.trace --out a.trace").failure(2);
    assert_eq!(folder.read("guard.usl"), GUARD);
    assert!(folder.usl("replay guard.usl").failure(1).contains("guard.usl: this is not a usgraph trace"));
    assert!(folder.usl("report none --out r.html").failure(1).contains("none: cannot read it"));

    let trace = folder.read("a.trace");
    folder.write("cut.trace", &trace[..trace.len() - 9]);
    let cut = folder.usl("replay cut.trace --graph guard.usl");
    assert!(cut.stderr.contains("cut short") && cut.success().contains("all 9 ticks"));
    folder.write("bad.trace", trace.replace(r#""tick":3"#, r#""tick":true"#));
    assert!(folder.usl("report bad.trace --out r.html").failure(1).contains("line 6 of the trace is damaged"));
    assert!(!folder.path("r.html").exists());
}

#[test]
fn replay_finds_other_tasks_arguments_and_keys_whatever_the_choices_are_called() {
    let graph = "graph g blackboard { pace: float, mood: int } task work(speed: float) task flee root -> duty
        choice duty(rethink: 0s) {
            evaluator job(weight: 0.9) {} -> set(mood: 1) -> work(speed: 1)
            evaluator run(weight: 0.1) {} -> flee
        }";
    let folder = Folder::with(&[("g.usl", graph), ("in.csv", "pace\n1\n1\n2\n3\n")]);
    folder.usl("run g.usl --inputs in.csv --task work=99 --trace a.trace").success();
    let replay = |text: String| {
        folder.write("new.usl", text);
        folder.usl("replay a.trace --graph new.usl")
    };
    let renamed = graph.replace("duty", "shift");
    let wrapped = "root -> safety choice safety { evaluator panic {} -> flee evaluator calm(weight: 0.1) {} -> duty }";
    for (text, expected, count) in [
        (graph.replace("root -> duty", wrapped), "edited:   start flee  (safety.panic)", 4),
        (renamed.replace("0.9", "0.01"), "edited:   start flee  (shift.run)", 4),
        (graph.replace("work(speed: 1)", "flee"), "recorded: start work  (duty.job)", 4),
        (graph.replace("speed: 1", "speed: pace"), "tick 2     g  the arguments of work, and 1 more", 2),
        (graph.replace("mood: 1", "mood: 2"), "the key mood", 1),
    ] {
        let printed = replay(text).success();
        assert!(printed.contains(expected) && printed.ends_with(&format!("in {count} of 4 ticks\n")), "{printed}");
    }
    let same = replay(renamed);
    assert!(same.stderr.contains("only new.usl has the choice `shift`") && same.success().contains("as recorded"));
}

#[test]
fn replay_prints_differences_before_it_has_read_the_whole_trace() {
    let folder = recorded();
    folder.write("bad.trace", folder.read("a.trace") + "nonsense\n");
    folder.write("new.usl", GUARD.replace("look {", "look(weight: 0.1) {"));
    let output = folder.usl("replay bad.trace --graph new.usl");
    assert!(output.stdout.contains("tick 4") && output.failure(1).contains("damaged"));
}

#[test]
fn the_timeline_of_a_report_reaches_the_end_of_many_stays() {
    let inputs = format!("noise\n{}", "0\n1\n".repeat(1100));
    let folder = Folder::with(&[("guard.usl", GUARD), ("in.csv", &inputs)]);
    folder.usl("run guard.usl --inputs in.csv --dt 0.25 --task patrol=9 --task search=9 --trace a.trace").success();
    folder.usl("report a.trace --out r.html").success();
    let page = folder.read("r.html");
    assert!(page.contains("gaps of up to 0.25 s") && page.matches("H880.00").count() > 0, "{page}");
    assert!(page.contains("<title>walk</title>") && page.contains("<title>look</title>"));
}
