//! Tests of what a recording stores, and of plots and intervals. `viewer.test.mjs` tests the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use example_replay::{Colour, Estimate, Icon, Plot, Replay, Score, Shape, write_file};
use serde_json::{Value, json};

fn unpacked(replay: &Replay, pointer: &str) -> Vec<Value> {
    let packed: Value = serde_json::from_str(&replay.to_json()).unwrap();
    let bytes = BASE64_STANDARD.decode(packed.pointer(pointer).unwrap().as_str().unwrap()).unwrap();
    let text = String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap()).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn what_does_not_change_is_stored_once() {
    let mut replay = Replay::new("", [1.0, 1.0], 1.0);
    let kind = replay.kind("Miner", Colour::RED, Icon::Dot, 1.0);
    for task in ["drill", "drill", "walk"] {
        let mut frame = replay.frame();
        frame.shape(Shape::circle([0.0; 3], 1.0));
        frame.character(4, kind, [0.0; 3]).doing(task);
    }
    assert_eq!(unpacked(&replay, "/scene")[0]["shapes"].as_array().unwrap().len(), 1);
    let thoughts: Vec<_> =
        unpacked(&replay, "/minds/4").iter().map(|line| json!([line[0], line[1]["doing"]])).collect();
    assert_eq!(thoughts, [json!([0, "drill"]), json!([2, "walk"])]);
}

#[test]
fn of_many_records_the_picked_and_the_two_best_are_kept() {
    let mut replay = Replay::new("", [1.0, 1.0], 1.0);
    let kind = replay.kind("Guard", Colour::RED, Icon::Dot, 1.0);
    let mut frame = replay.frame();
    let mut character = frame.character(0, kind, [0.0; 3]);
    for (target, score) in [("a", Some(0.1)), ("b", Some(0.5)), ("c", None), ("d", Some(0.9)), ("e", Some(0.2))] {
        let (choice, evaluator, picked) = ("fight".into(), "shoot".into(), target == "a");
        character.score(Score {
            choice,
            evaluator,
            rank: 0,
            target: Some(target.into()),
            score,
            picked,
            pairs: vec![],
        });
    }
    drop(character);
    let scores = unpacked(&replay, "/minds/0")[0][1]["scores"].take();
    assert_eq!(scores.as_array().unwrap().iter().map(|score| &score["target"]).collect::<Vec<_>>(), ["a", "d", "b"]);
}

#[test]
fn intervals_match_a_table_of_students_t() {
    for (count, t) in [(2, 12.706), (4, 3.182), (6, 2.571), (10, 2.262), (30, 2.045)] {
        // Alternating 0 and 2 has a mean of 1 and a standard error of 1 / sqrt(count - 1).
        let estimate = Estimate::of((0..count).map(|index| f64::from(index % 2 * 2)));
        assert_eq!(estimate.mean, 1.0);
        assert!((estimate.margin * f64::from(count - 1).sqrt() - t).abs() < 1e-3, "{count}: {estimate:?}");
    }
    let printed = [Estimate::of([]), Estimate::of([2.0]), Estimate::of([0.0, 2.0])].map(|it| it.to_string());
    assert_eq!(printed, ["none", "2.0", "1.0 ± 12.7"]);
}

#[test]
fn a_plot_takes_any_numbers_and_keeps_text_as_text() {
    for values in [&[][..], &[0.0], &[f64::NAN, 1.0], &[-3.0, f64::INFINITY, 2.0]] {
        let line =
            Plot::lines("a < b", "x", "y").line("<g>", Colour::RED, values.iter().map(|&y| (y, Estimate::of([y]))));
        let bars = Plot::bars("", ["p", "q", "r"], "y").bar("", Colour::RED, values.iter().copied());
        let svg = Plot::grid(&[line, bars], 2);
        assert!(svg.contains("a &lt; b") && svg.contains("&lt;g&gt;") && !svg.contains("NaN"));
    }
}

#[test]
fn a_failed_write_names_the_file_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    write_file(folder.path().join("out/page.html"), "page").unwrap();
    let error = write_file(folder.path().join("out"), "in place of a folder").unwrap_err();
    assert!(error.to_string().starts_with(&format!("cannot write {}", folder.path().join("out").display())));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("out/page.html")).unwrap(), "page");
}
