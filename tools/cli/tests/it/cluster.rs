//! `usl cluster`.

use crate::folder::{Folder, Output};

fn cluster(log: &str, options: &str) -> Output {
    Folder::with(&[("deaths.csv", log)]).usl(&format!("cluster deaths.csv {options}"))
}

const LOG: &str = "x,y,z\n0,0,0\n1000,0,0\n60,90,30\n";

#[test]
fn json_lists_each_area_with_its_rows() {
    let expected = r#"{"clusters":[{"id":0,"centre":[30.0,45.0,15.0],"members":[0,2]},{"id":1,"centre":[1000.0,0.0,0.0],"members":[1]}]}"#;
    assert_eq!(cluster(LOG, "--format json").success().trim_end(), expected);
    let saved_in_germany = "\u{feff}Playtest 7\r\n\r\nTime;Kind;X;Y;Z\r\n12:01;orc;0;0;0\r\n;;;;\r\n11:00;elf;1000,0;0;0\r\n;;60;90;30\r\n";
    assert_eq!(cluster(saved_in_germany, "--format json").success().trim_end(), expected);
    assert!(cluster(LOG, "--format json --radius 1000").success().contains("[0,1,2]"));
    assert_eq!(cluster("x,y,z\n", "--format json").success(), "{\"clusters\":[]}\n");
}

#[test]
fn the_table_puts_the_deadliest_first() {
    let expected = "\
id  count       x    y    z  cost
 1      2  1005.0  0.0  0.0   300
 0      1     0.0  0.0  0.0   100
3 deaths in 2 areas of radius 175
";
    assert_eq!(cluster("x,y,z\n0,0,0\n1000,0,0\n1010,-0.01,0\n", "").success(), expected);
}

#[test]
fn kinds_are_clustered_apart_and_have_a_facing() {
    let log = "kind,x,y,z,facing_x,Facing Y,FacingZ\nVictim,0,0,0,,,\ninstigator,1,0,0,0,5,0\n";
    let json = cluster(log, "--format json").success();
    assert!(json.contains(r#""members":[1],"kind":"instigator","facing":[0.0,1.0,0.0]"#), "{json}");
}

#[test]
fn old_deaths_age_out() {
    let json = cluster("time,x,y,z\n0,0,0,0\n5,0,0,0\n10,0,0,0\n", "--max-age 10 --format json").success();
    assert!(json.contains(r#""members":[1,2]"#), "{json}");
}

#[test]
fn faults_name_their_place() {
    for (log, options, message) in [
        ("x,y\n1,2\n", "", "no column `z`"),
        ("x,y,z\n1,2,3\n1,NaN,3\n", "", "row 3, column `y`: expected a finite number"),
        ("x,y,z\n1,2,\n", "", "row 2, column `z`: expected a number, found an empty cell"),
        ("x,y,z\n1,2,1e12\n", "", "row 2, column `z`: the position"),
        ("kind,x,y,z\nvictim,1,2,3\nvictm,1,2,3\n", "", "row 3, column `kind`"),
        ("time,x,y,z\n2,0,0,0\n1,0,0,0\n", "--max-age 5", "row 3, column `time`: time went backwards"),
        (LOG, "--max-age 5", "no column `time`"),
    ] {
        let error = cluster(log, options).failure(1);
        assert!(error.contains("deaths.csv") && error.contains(message), "{error}");
    }
    for radius in ["0", "-1", "NaN"] {
        assert!(cluster(LOG, &format!("--radius {radius}")).failure(2).contains("the radius is"));
    }
}

#[test]
fn the_map_shows_each_area_and_never_replaces_the_log() {
    let folder = Folder::with(&[("a&b.csv", LOG), ("tall.csv", "x,y,z\n0,0,0\n0,0,900\n"), ("none.csv", "x,y,z\n")]);
    let map = |log: &str| {
        folder.usl(&format!("cluster {log} --svg map.svg")).success();
        folder.read("map.svg")
    };
    let flat = map("a&b.csv");
    assert!(
        flat.contains("a&amp;b.csv") && flat.contains("Area 0: 2 at (30.0, 45.0, 15.0)") && flat.contains("Area 1")
    );
    assert!(!flat.contains("From the side") && map("tall.csv").contains("From the side"));
    assert!(!map("none.csv").contains("NaN"));
    folder.usl("cluster a&b.csv --svg ./a&b.csv").failure(2);
    assert_eq!(folder.read("a&b.csv"), LOG);
}
