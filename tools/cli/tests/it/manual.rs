//! The examples in `docs/cli.md` print what the page says they do.

use crate::folder::Folder;

const PAGE: &str = include_str!("../../../../docs/cli.md");

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn each_session_is_what_the_program_prints() {
    let folder = Folder::with(&[("miner.usl", blocks("usl")[0]), ("gas.csv", blocks("csv")[0])]);
    let sessions: Vec<&str> = blocks("console").iter().flat_map(|block| block.split("$ usl ").skip(1)).collect();
    assert!(sessions.len() > 4);
    for (arguments, expected) in sessions.iter().map(|session| session.split_once('\n').unwrap()) {
        let output = folder.usl(arguments);
        assert_eq!(output.stdout + &output.stderr, expected, "usl {arguments}");
    }
}

#[test]
fn every_command_is_in_the_table() {
    let help = Folder::with(&[]).usl("--help").success();
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|command| *command != "help") {
        assert!(PAGE.contains(&format!("`usl {command}")), "add `usl {command}` to the table in docs/cli.md");
    }
}
