//! Models in TOML files.

use usgraph_immunity::{Model, Settings};

const VILLAGE: &str = include_str!("village.toml");

#[test]
fn a_file_gives_the_same_model_as_code_however_it_was_saved() {
    let mut settings = Settings::default();
    (settings.points, settings.scale) = (150, 70.0);
    let classes = [("knight", [100, 0, 50]), ("thief", [50, 100, 0]), ("monk", [50, 0, 100])];
    let expected = Model::new([("courage", 2.0), ("greed", 1.0), ("piety", 0.5)], classes, settings).unwrap();
    let marked = format!("\u{feff}{VILLAGE}");
    let forms: [Vec<u8>; 6] = [
        VILLAGE.into(),
        VILLAGE.replace('\n', "\r\n").into(),
        VILLAGE.replace(' ', "\u{a0}").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ];
    for form in forms {
        assert_eq!(Model::from_toml(form).unwrap(), expected);
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (from, to, expected) in [
        ("{ greed = 100", "{ gred = 100", "line 12: `gred` in the class `thief` is not in [traits]"),
        ("{ greed = 100", "{ greed = 120", "in the class `thief`, `greed` is 120, but must be from 0 to 100"),
        ("{ greed = 100", "{ greed = -1", "line 12"),
        ("piety = 0.5", "piety = 0,5", "line 7"),
        ("scale", "scael", "unknown field `scael`"),
        ("version = 1", "version = 2\nnew = true", "the file has version 2"),
    ] {
        let message = Model::from_toml(VILLAGE.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let unmarked: Vec<u8> = VILLAGE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cut_short = [&[0xFF, 0xFE], &unmarked[..unmarked.len() - 3]].concat();
    for bytes in [&b"# caf\xE9"[..], &unmarked, &cut_short] {
        assert!(Model::from_toml(bytes).unwrap_err().to_string().contains("save it as UTF-8"));
    }
    assert!(Model::from_toml(vec![b' '; 2 << 20]).unwrap_err().to_string().contains("1 MiB"));
}
