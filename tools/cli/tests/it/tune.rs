//! `usl tune`. The tune crate tests the search.

use crate::folder::Folder;

fn blocks(language: &str) -> Vec<&'static str> {
    let page = include_str!("../../../../docs/tuning.md");
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn miner(csv: &str) -> Folder {
    Folder::with(&[("miner.usl", blocks("usl,failing")[0]), ("picks.csv", csv)])
}

#[test]
fn the_manuals_sessions() {
    let folder = miner(blocks("csv")[0]);
    folder.usl("test miner.usl").failure(1);
    for (arguments, expected) in blocks("console").iter().map(|block| block["$ usl ".len()..].split_once('\n').unwrap())
    {
        let output = folder.usl(arguments);
        assert_eq!((output.code, output.stdout + &output.stderr), (0, expected.into()), "usl {arguments}");
    }
    folder.usl("test miner.usl").success();
}

#[test]
fn writing_keeps_the_encoding_and_all_but_the_number() {
    let utf16 = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let (folder, text) = (miner(""), blocks("usl,failing")[0].replace("mid: 0.5", "mid :  /* é */ 0.5"));
    folder.write("miner.usl", utf16(&text));
    folder.usl("tune miner.usl --write").success();
    assert_eq!(std::fs::read(folder.path("miner.usl")).unwrap(), utf16(&text.replace("*/ 0.5", "*/ 0.4")));
}

#[test]
fn a_test_that_cannot_pass_is_a_failure() {
    let folder = miner("");
    let account = folder.usl("tune miner.usl --pin shift.flee --write").failure(1);
    assert!(account.ends_with("no numbers were found that pass the test \"leaves at 2% of methane\"\n"), "{account}");
    assert_eq!(folder.read("miner.usl"), blocks("usl,failing")[0]);
}

#[test]
fn a_library_changes_only_by_name() {
    let graph = "graph g use \"lib/c.usl\" task t root -> c test \"t\" { tick expect picked c.b }";
    let library = "choice c { evaluator a(weight: 0.55) {} -> t evaluator b(weight: 0.4) {} -> t }";
    let folder = Folder::with(&[("g.usl", graph), ("lib/c.usl", library)]);
    assert!(folder.usl("tune g.usl --write").failure(1).contains("2 more in libraries"));
    assert_eq!(folder.usl("tune g.usl --only c.b --write").success(), "wrote lib/c.usl\n");
    folder.usl("test g.usl").success();
}

#[test]
fn a_pick_may_name_its_record_and_its_outer_choice() {
    let graph = "graph g blackboard { foe: entity } targets foes { near: float, weak: float } task t root -> c
        choice c { evaluator idle(weight: 0.9) {} -> t evaluator war(weight: 0.5) {} -> d }
        choice d { evaluator hit(each: foes, into: foe) { foes.near: power(2), foes.weak: power(1) } -> t }";
    let csv =
        "foes.0.id,foes.0.near,foes.0.weak,foes.1.id,foes.1.near,foes.1.weak,picked\n7,0.9,0.4,8,0.6,0.8,war d.hit[8]";
    let folder = Folder::with(&[("g.usl", graph), ("e.csv", csv)]);
    folder.usl("tune g.usl --examples e.csv --write").success();
    assert!(folder.usl("run g.usl --inputs e.csv").success().contains("d picks hit[8]"));
}

#[test]
fn a_row_may_send_an_event() {
    let graph = "graph g event noise { loud: float } task t root -> c
        choice c { evaluator idle(weight: 0.5) {} -> t evaluator look(on: noise) { noise.loud: rising } -> t }";
    let csv = "send,picked\nnoise(loud: 0.3),look\n,idle\nnoise(loud: 0.2),idle";
    let output = Folder::with(&[("g.usl", graph), ("e.csv", csv)]).usl("tune g.usl --examples e.csv");
    assert!(output.stdout.contains("idle(weight: 0.2") && output.stderr.contains("3 (100%) after"), "{output:?}");
}

#[test]
fn a_fault_in_the_examples_names_its_cell() {
    for (csv, message) in [
        (
            "methane,picked\n1,shift.flea",
            "row 2, column `picked`: `shift` has no evaluator `flea`; did you mean `flee`?",
        ),
        ("methane,picked\n1,shaft.flee", "did you mean `shift`?"),
        ("methane,picked\n1,flee[3]", "`flee` has no `each`"),
        ("methane,pick\n1,flee", "there is no column `picked`"),
        ("methane,picked\n1,", "no row says what should be `picked`"),
        ("methane,picked\nlots,flee", "row 2, column `methane`: expected a number"),
    ] {
        let error = miner(csv).usl("tune miner.usl --examples picks.csv").failure(1);
        assert!(error.contains(message), "{error}");
    }
    assert!(miner("").usl("tune miner.usl --only shift.flea").failure(2).contains("did you mean `shift.flee`?"));
}
