//! The commands and flags that are kept for good. A release may add to them, and never take one away.

use crate::folder::Folder;

fn usage(folder: &Folder, command: &str, lines: &mut Vec<String>) {
    let help = folder.usl(format!("{command} -h").trim()).success();
    let section = |title: &str| {
        let rows = help.split(title).nth(1).unwrap_or_default().lines().take_while(|line| !line.is_empty());
        rows.filter_map(|row| row.trim().split("  ").next()).collect::<Vec<_>>()
    };
    let inputs = [section("Arguments:\n"), section("Options:\n")].concat();
    let inputs = inputs.into_iter().filter(|input| input.starts_with(['-', '<', '[']) && *input != "-h, --help");
    lines.push(format!("usl{command}: {}", inputs.collect::<Vec<_>>().join("  ")));
    for inner in section("Commands:\n").into_iter().filter(|inner| *inner != "help") {
        usage(folder, &format!("{command} {inner}"), lines);
    }
}

#[test]
fn every_command_and_flag() {
    let mut lines = Vec::new();
    usage(&Folder::with(&[]), "", &mut lines);
    insta::assert_snapshot!(lines.join("\n"));
}
