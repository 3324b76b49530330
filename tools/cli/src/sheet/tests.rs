//! Tables as people save them give the clean table's numbers, or an error that says where.

use super::*;

fn numbers(text: &str) -> Result<Vec<[f32; 2]>> {
    let sheet = Sheet::parse(Path::new("t.csv"), text, |name| ["x", "y"].contains(&name))?;
    let (x, y) = (sheet.require("x")?, sheet.require("y")?);
    sheet.rows().map(|row| Ok([row.cell(x).float()?, row.cell(y).float()?])).collect()
}

fn message(text: &str) -> String {
    match numbers(text) {
        Err(Error::Fault(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_way_to_save_a_table_gives_the_same_numbers() {
    for text in [
        "x,y\n0.5,-2\n1.234,4\n",
        "x;y\r\n0,5;-2\r\n1,234;4",
        "X\tY\r0,5\t−2\r1,234\t4\r",
        "sep=;\nReadings, level 2;;\n;;\nx;y;\n\n0,5;-2;\n;;\n1,234;4;\n\n",
        "\"x\",\"y\"\n\"0,5\",\"-2\"\n\"1,234\",\"4\"\n",
        "# made by the logger\n y , x ,note\n-2, \"0.5\",\"a, b\"\n# again\ny,x,note\n4\u{a0},1.234\n",
    ] {
        assert_eq!(numbers(text), Ok(vec![[0.5, -2.0], [1.234, 4.0]]), "{text}");
    }
}

#[test]
fn errors_name_the_row_as_a_spreadsheet_numbers_it() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["Title", "", "x,y", "1,2", "", "", "3,lots"].join(end);
        assert_eq!(message(&text), "t.csv: row 7, column `y`: expected a number, found `lots`");
    }
    assert_eq!(message("x,y\n1\n"), "t.csv: row 2, column `y`: expected a number, found an empty cell");
    assert_eq!(message("x,y\n#N/A,1\n"), "t.csv: row 2, column `x`: expected a number, found `#N/A`");
    assert_eq!(message("x,z\n"), "t.csv: row 1: there is no column `y`, only `x`, `z`");
    assert_eq!(message("x,y,x\n"), "t.csv: row 1, column `x`: an earlier column has the same name");
    assert!(message("\n,,\n").starts_with("t.csv: "));
}

#[test]
fn a_number_that_reads_two_ways_is_refused() {
    assert!(message("x,y\n0,5,2\n").starts_with("t.csv: row 2, column 3: `2` has no heading"));
    assert!(message("x,y\n\"1,234\",2\n").ends_with("may hold decimals or thousands; write 1234 or 1,2340"));
    assert!(message("x;y\n1.234;0,5\n").contains("may hold decimals or thousands"));
    assert!(message("x;y\n1.234,5;0\n").contains("expected a number"));
}

#[test]
fn a_quote_left_open_swallows_no_rows() {
    assert_eq!(message("x,y,note\n1,2,\"so\n3,4,\n"), "t.csv: row 2: a quote opens here and is never closed");
    assert_eq!(numbers("x,y,note\n1,2,\"two\nlines\"\n"), Ok(vec![[1.0, 2.0]]));
    assert!(message(&format!("x,y\n1,2\n{}", "é,".repeat(400_000))).contains("row 3: it is longer than the limit"));
}

#[test]
fn a_point_among_semicolons_may_group_thousands() {
    assert!(message("x;y\n1.200;3.450\n9.800;120\n").ends_with("write 1200 or 1.2000"));
    assert_eq!(numbers("x;y\n1.200;0.500\n"), Ok(vec![[1.2, 0.5]]));
}

#[test]
fn a_label_may_start_with_a_hash() {
    let warnings = |text| Sheet::parse(Path::new("t.csv"), text, |name| name == "x").unwrap().warnings.join("\n");
    let labelled = "match,x,y\n# a note, in passing\n#1041,1,2\n#b7,3,4\n";
    assert_eq!((numbers(labelled), warnings(labelled)), (Ok(vec![[1.0, 2.0], [3.0, 4.0]]), String::new()));
    assert!(warnings("match,x,y\na,1,2\n#b,3,4\n").starts_with("row 3 starts with `#`, and is read"));
    assert!(warnings("match,x,y\n# 1041,3,4\n").starts_with("row 2 starts with `# `, and is skipped"));
    for text in ["x,y\n#5,6\n1,2\n", "# x,y\n1,2\n", "#x,y,x\nx,y\n1,2\n"] {
        assert_eq!(numbers(text), Ok(vec![[1.0, 2.0]]), "{text}");
    }
}

#[test]
fn a_total_is_no_row() {
    assert_eq!(numbers("match,x,y\na,1,2\nTotal,1,2\n"), Ok(vec![[1.0, 2.0]]));
}
