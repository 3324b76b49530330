//! `usl import curve`. The import crate tests the forms of input and the shapes.

use crate::folder::Folder;

#[test]
fn csv_as_spreadsheets_save_it() {
    for csv in [
        "0,0\n0.5,0.8\n",
        "Fear\r\n\r\nTime;Value\r\n0;0\r\n0,5;0,8\r\n",
        "\"0\",\"0\"\n\"0,5\",\"0,8\"",
        "0\t0\n0.5\t0.8",
    ] {
        let output = Folder::with(&[("Fear.csv", csv)]).usl("import curve Fear.csv");
        assert_eq!(output.success(), "curve fear = keys { 0: 0, 0.5: 0.8 }\n", "{csv}");
    }
}

#[test]
fn differences_are_warnings_beside_the_result() {
    let folder = Folder::with(&[("a.txt", "(Keys=((),(Time=30,Value=1)))")]);
    let output = folder.usl("import curve a.txt --name reach");
    assert!(output.stderr.starts_with("warning: a.txt: `reach`: its times run from 0 to 30"), "{}", output.stderr);
    assert_eq!(output.success(), "curve reach = keys { 0: 0, 30: 1 }\n");
    assert!(folder.usl("import curve a.txt --normalize").success().ends_with("curve a = keys { 0: 0, 1: 1 }\n"));
}

#[test]
fn faults_name_the_file() {
    let folder = Folder::with(&[("a.csv", "0,0\n1,high")]);
    folder.write("a.uasset", [0xC1, 0x83, 0x2A, 0x9E]);
    assert_eq!(
        folder.usl("import curve a.csv").failure(1),
        "error: a.csv: row 2, column 2: expected a number, found `high`\n"
    );
    assert!(folder.usl("import curve a.uasset").failure(1).contains("binary asset"));
    folder.usl("import curve a.csv --name root").failure(2);
}

#[test]
fn the_manuals_example() {
    let page = include_str!("../../../../docs/importing-curves.md");
    let lines: Vec<_> = page.lines().skip_while(|line| *line != "$ cat Fear.txt").collect();
    let output = Folder::with(&[("Fear.txt", lines[1])]).usl(lines[2].trim_start_matches("$ usl"));
    assert_eq!(output.success().trim_end(), lines[3]);
}
