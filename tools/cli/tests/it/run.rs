//! `usl run`.

use serde_json::{Value, json};

use crate::folder::Folder;

const MINER: &str = "graph miner
blackboard { methane: float(0, 5), on_fire: bool, exit: vec3, mood: enum { calm, scared }, shots: int, foe: entity }
targets threats { distance: float }
factor noise
factor seen(of: threats)
task walk(to: vec3)
task drill
task shoot
root -> shift
choice shift(rethink: 0s) {
    evaluator flee { normalize(methane): rising } -> walk(to: exit) -> wait(200ms)
    evaluator work(weight: 0.5) { when !on_fire, noise: falling } -> drill
    evaluator fight(each: threats, into: foe) { threats.distance: falling, seen: rising } -> shoot -> set(shots: shots + 1)
}";

fn with_inputs(csv: &str) -> Folder {
    Folder::with(&[("miner.usl", MINER), ("in.csv", csv)])
}

fn ticks(csv: &str, options: &str) -> Vec<Value> {
    let lines = with_inputs(csv).usl(&format!("run miner.usl --inputs in.csv --format jsonl {options}")).success();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn refusal(csv: &str) -> String {
    let output = with_inputs(csv).usl("run miner.usl --inputs in.csv");
    assert_eq!(output.stdout, "");
    output.failure(1)
}

#[test]
fn a_line_holds_the_events_and_the_blackboard() {
    let lines =
        with_inputs("methane,exit.y\n0,\n4,2.5\n").usl("run miner.usl --inputs in.csv --task drill=9 --format jsonl");
    let expected = concat!(
        r#"{"tick":1,"status":"running","events":["#,
        r#"{"event":"choose","choice":"shift","picked":"flee","scores":{"flee":0.8,"work":0.5,"fight":null}},"#,
        r#"{"event":"abort","task":"drill"},{"event":"start","task":"walk"},"#,
        r#"{"event":"finish","task":"walk","ok":true},{"event":"start","task":"wait"}],"#,
        r#""blackboard":{"methane":4.0,"on_fire":false,"exit":[0.0,2.5,0.0],"mood":"calm","shots":0,"foe":null}}"#
    );
    assert_eq!(lines.success().lines().nth(1), Some(expected));
}

#[test]
fn tasks_and_waits_end_when_they_are_told() {
    let statuses = |csv, options| ticks(csv, options).iter().map(|tick| tick["status"].clone()).collect::<Value>();
    assert_eq!(
        statuses("noise\n0", "--ticks 4 --task drill=3:fail"),
        json!(["running", "running", "failure", "running"])
    );
    assert_eq!(statuses("methane\n5", "--ticks 3"), json!(["running", "running", "success"]));
    assert_eq!(statuses("methane\n5", "--ticks 2 --dt 0.2s"), json!(["running", "success"]));
    assert_eq!(ticks("methane\n", "").len(), 10);
}

#[test]
fn rows_may_name_their_ticks_and_an_empty_cell_changes_nothing() {
    let ticks = ticks("tick,methane,mood\n1,2,scared\n3,1,\n", "");
    let key = |name: &str| ticks.iter().map(|tick| tick["blackboard"][name].clone()).collect::<Value>();
    assert_eq!(key("methane"), json!([0.0, 2.0, 2.0, 1.0]));
    assert_eq!(key("mood"), json!(["calm", "scared", "scared", "scared"]));
}

#[test]
fn a_row_of_empty_cells_is_a_tick_and_says_so() {
    let csv = "methane,noise\n1,\n,\n2,\n";
    assert_eq!(
        ticks(csv, "").iter().map(|tick| tick["blackboard"]["methane"].clone()).collect::<Value>(),
        json!([1.0, 1.0, 2.0])
    );
    assert!(with_inputs(csv).usl("run miner.usl --inputs in.csv").stderr.contains("above row 4 counts as a tick"));
}

#[test]
fn a_record_exists_while_it_has_an_id() {
    let header = "threats.0.distance,threats.0.seen,threats.0.id,threats.1.id,threats.1.distance,threats.1.seen";
    let ticks = ticks(&format!("{header}\n0.25,1,,,,\n,,7,0,0.125,1\n,,,none,,\n"), "");
    let chosen = |tick: &Value| json!([tick["events"][0]["target"], tick["events"][0]["scores"]["fight"]]);
    assert_eq!(ticks.iter().map(chosen).collect::<Value>(), json!([[null, null], [0, 0.875], [7, 0.75]]));
    assert_eq!(ticks[2]["blackboard"]["foe"], 7);
}

#[test]
fn nan_and_infinity_print_as_strings() {
    let ticks = ticks("methane,on_fire\nNaN,true\ninf,\n-inf,\n", "");
    let seen = |tick: &Value| json!([tick["blackboard"]["methane"], tick["events"][0]["picked"]]);
    assert_eq!(ticks.iter().map(seen).collect::<Value>(), json!([["NaN", null], ["inf", "flee"], ["-inf", null]]));
}

#[test]
fn a_spreadsheet_s_file_gives_the_same_ticks() {
    let clean = ticks("methane,on_fire,mood,shots\n0.5,true,scared,3\n2.25,false,calm,4\n", "");
    let saved = "\u{feff}Trial 4;;;\r\n\r\n\"Methane\";ON_FIRE;Mood;Shots\r\n0,5;TRUE;Scared;3,0\r\n\r\n2,25;FALSE;calm;4\r\n;;;\r\n";
    assert_eq!(ticks(saved, ""), clean);
}

#[test]
fn a_column_of_remarks_is_left_out_with_a_warning() {
    let csv = "Remarks,methane,Notes\n#1 calm,1,\n7,2,gas!\n";
    assert_eq!(ticks(csv, ""), ticks("methane\n1\n2\n", ""));
    let warnings = with_inputs(csv).usl("run miner.usl --inputs in.csv").stderr;
    assert!(warnings.contains("in.csv: column `Remarks`: ") && warnings.contains("column `Notes`"), "{warnings}");
}

#[test]
fn a_fault_in_the_inputs_is_named_before_the_first_tick() {
    for (csv, message) in [
        ("methan\n1", "in.csv: row 1, column `methan`: "),
        ("methan\n1", "did you mean `methane`?"),
        ("mood\ncalm\n\nangry", "row 4, column `mood`: expected one of `calm`, `scared`, found `angry`"),
        ("shots\n1.5", "row 2, column `shots`: expected a whole number"),
        ("exit\n1", "`exit.x`"),
        ("seen\n1", "`threats.0.seen`"),
        ("threats.0.range\n1", "a record of `threats` has no such field"),
        ("methane,METHANE\n1,2", "column 1 sets the same"),
        ("tick,methane\n2,1\n1,1", "row 3, column `tick`: tick 1 comes after tick 2"),
        ("noise,methan\n1,1", "did you mean `methane`?"),
        ("noise,Methane (%)\n1,1", "column `Methane (%)`"),
        ("noise,exit_x\n1,1", "column `exit_x`"),
        ("ticks,noise\n1,1", "did you mean `tick`?"),
        ("shots\n1.000", "write 1000 or 1.0000"),
        ("noise;foe\n1;1,000", "write 1000 or 1,0000"),
        ("", "in.csv: the file is empty"),
    ] {
        assert!(refusal(csv).contains(message), "{}", refusal(csv));
    }
}

#[test]
fn a_wrong_option_exits_with_2() {
    let folder = with_inputs("");
    assert!(folder.usl("run miner.usl --task dril=2").failure(2).contains("no task `dril`; did you mean `drill`?"));
    for options in ["--task drill=0", "--task drill", "--dt soon", "--dt=-1s", "--format xml"] {
        folder.usl(&format!("run miner.usl {options}")).failure(2);
    }
}

#[test]
fn the_seed_decides_a_weighted_pick() {
    let coin = "graph g task a task b root -> c choice c(pick: weighted) { evaluator x {} -> a evaluator y {} -> b }";
    let folder = Folder::with(&[("g.usl", coin)]);
    // SplitMix64 from 0 draws 0.88, 0.43 and 0.03.
    let table = folder.usl("run g.usl --ticks 3").success();
    assert_eq!(table.split("picks ").skip(1).map(|rest| &rest[..1]).collect::<String>(), "yxx");
    assert_ne!(folder.usl("run g.usl --seed 1").success(), folder.usl("run g.usl").success());
}

fn with_events(csv: &str) -> Folder {
    let graph = "graph ear
        blackboard { level: float = 2, heard: float }
        event noise { at: vec3, loudness: float }
        task listen
        root -> all { loop { ears }, listen }
        choice ears { evaluator jump(on: noise) {} -> set(heard: heard + 1) } -> wait(9s)";
    Folder::with(&[("ear.usl", graph), ("in.csv", csv)])
}

#[test]
fn a_column_sends_events() {
    let folder = with_events("tick,send\n1,noise\n1,\"noise(at: vec3(1, 2, 3), loudness: level)\"\n");
    let lines = folder.usl("run ear.usl --inputs in.csv --ticks 4 --task listen=9 --format jsonl").success();
    let heard = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["blackboard"]["heard"].clone());
    assert_eq!(heard.collect::<Vec<_>>(), [0.0, 2.0, 2.0, 2.0]);
}

#[test]
fn a_wrong_event_is_shown_in_its_cell() {
    for (cell, problem) in [("nois", "did you mean `noise`?"), ("noise(at: 1)", "vec3"), ("noise } {", "one event")] {
        let message = with_events(&format!("send\nnoise\n{cell}\n")).usl("run ear.usl --inputs in.csv").failure(1);
        assert!(message.contains(problem) && message.contains("row 3, column `send`"), "{message}");
    }
}

#[test]
fn a_name_is_one_column_and_keeps_its_spelling() {
    let graph = r#"graph g
        blackboard { mood: name, gaze: rotator }
        event news { what: name }
        task cry(what: name)
        root -> act
        choice act {
            evaluator tell(on: news, into: { mood: what }) {} -> cry(mood)
            evaluator rage(weight: 0.5) { when mood == "Very  Angry" && gaze.yaw > 0 } -> cry("a \"b\" \\")
        }"#;
    let csv = "mood,gaze.Yaw,send\nvery  angry,90,\n\"Sad, Really\",,\nnone,,\n,,\"news(\"\"The King Is Dead\"\")\"\n";
    let folder = Folder::with(&[("g.usl", graph), ("in.csv", csv)]);
    let lines = folder.usl("run g.usl --inputs in.csv --format jsonl").success();
    let moods = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["blackboard"]["mood"].clone());
    assert_eq!(moods.collect::<Value>(), json!(["Very  Angry", "Sad, Really", null, "The King Is Dead"]));
    assert!(folder.usl("run g.usl --inputs in.csv").success().contains(r#"cry(what: "a \"b\" \\")"#));

    let tabbed = Folder::with(&[("g.usl", graph), ("in.csv", "mood,gaze.yaw\nvery\tangry,1\n")]);
    assert!(
        tabbed.usl("run g.usl --inputs in.csv").failure(1).contains("row 2, column `mood`: expected a name on one")
    );

    let explained = folder.usl("explain g.usl --set gaze=0,5,0 --set news.0.what=hark").success();
    assert!(explained.contains(r#"mood == "Very  Angry""#) && explained.contains("root -> act.tell -> cry"));
}
