//! Each form of input, and what is said about faulty ones.

use usgraph_import::{Imported, Mode, Options, Row, from_table, from_text};

fn import_with(text: &str, options: Options) -> Result<Imported, String> {
    let options = Options { name: "Curve_Fear".to_owned(), ..options };
    let row = |(index, line): (usize, &str)| Row::new(index + 1, line.split(',').map(str::to_owned).collect());
    from_text(text, &options)
        .unwrap_or_else(|| from_table(&text.lines().enumerate().map(row).collect::<Vec<_>>(), &options))
}

fn import(text: &str) -> Result<Imported, String> {
    import_with(text, Options::default())
}

#[track_caller]
fn exactly(text: &str) -> String {
    let imported = import(text).unwrap();
    assert_eq!(imported.notes, [""; 0]);
    imported.text
}

#[test]
fn property_text_leaves_out_what_is_zero() {
    let keys = "(Keys=((),(InterpMode=RCIM_Cubic,TangentMode=RCTM_User,Time=0.250000,Value=0.500000,LeaveTangent=0.500000),\
        (Time=1.000000,Value=1.000000)),DefaultValue=340282346638528859811704183484516925440.000000)";
    let expected = "curve curve_fear = keys { 0: 0, 0.25: 0.5 cubic(leave: 0.5), 1: 1 cubic }\n";
    assert_eq!(exactly(keys), expected);
    assert_eq!(exactly(&format!("(EditorCurveData={keys},ExternalCurve=None)")), expected);
    assert_eq!(exactly(&format!("PanicLevel={keys}\r\n")), expected.replace("curve_fear", "panic_level"));
    assert_eq!(exactly("(Keys=,DefaultValue=0.5)"), "curve curve_fear = keys { 0: 0.5 }\n");
}

#[test]
fn json_in_any_letter_case() {
    let json = r#"{"floatCurve": {"keys": [{"interpMode": "RCIM_Constant", "time": 0, "value": 1}, {"Time": 0.5, "InterpMode": 0}]}}"#;
    assert_eq!(exactly(json), "curve curve_fear = keys { 0: 1 constant, 0.5: 0 }\n");
}

#[test]
fn keys_copied_in_the_curve_editor() {
    let copied = r#"Begin Object Class=/Script/CurveEditor.CurveEditorCopyBuffer Name="Buffer"
   Begin Object Class=/Script/CurveEditor.CurveEditorCopyableCurveKeys Name="Keys_0"
   End Object
   Begin Object Name="Keys_0"
      KeyPositions(1)=(InputValue=0.250000,OutputValue=0.800000)
      KeyPositions(2)=(InputValue=0.500000,OutputValue=1.000000)
      KeyAttributes(0)=(bHasInterpMode=True,InterpMode=RCIM_Constant)
      KeyAttributes(1)=(bHasInterpMode=True,InterpMode=RCIM_Cubic)
      ShortDisplayName="Nerve"
   End Object
   TimeOffset=0.500000
End Object"#;
    assert_eq!(exactly(copied), "curve nerve = keys { 0.5: 0 constant, 0.75: 0.8 cubic, 1: 1 cubic }\n");
}

#[test]
fn a_copied_tangent_with_no_number_is_flat() {
    let flat = "(bHasArriveTangent=True,bHasLeaveTangent=True,InterpMode=RCIM_Cubic,TangentMode=RCTM_SmartAuto)";
    let keys = ["()", "(InputValue=0.2,OutputValue=1)", "(InputValue=1,OutputValue=0.6)"].iter().enumerate();
    let keys: String =
        keys.map(|(at, key)| format!("KeyPositions({at})={key}\nKeyAttributes({at})={flat}\n")).collect();
    assert!(exactly(&format!("Begin Object\n{keys}End Object")).contains("0.2: 1 cubic(arrive: 0, leave: 0)"));
}

#[test]
fn a_simple_curve_has_one_mode() {
    let expected = "curve curve_fear = keys { 0: 0.2 constant, 0.5: 0.9 constant, 1: 0 }\n";
    assert_eq!(exactly("(InterpMode=RCIM_Constant,Keys=((Value=0.2),(Time=0.5,Value=0.9),(Time=1)))"), expected);
    let keys = r#"[{"Time":0,"Value":0.2},{"Time":0.5,"Value":0.9},{"Time":1,"Value":0}]"#;
    let table =
        format!(r#"[{{"Rows":{{"CurveFear":{{"InterpMode":"ERichCurveInterpMode::RCIM_Constant","Keys":{keys}}}}}}}]"#);
    assert_eq!(exactly(&table), expected);
}

#[test]
fn an_exported_asset_and_a_variable_keep_their_names() {
    let (keys, expected) = ("(Keys=((),(Time=1,Value=1)))", "curve fear_of_heights = keys { 0: 0, 1: 1 }\n");
    let asset = format!(
        "Begin Object Class=/Script/Engine.CurveFloat Name=\"FearOfHeights\"\n   FloatCurve={keys}\nEnd Object"
    );
    assert_eq!(exactly(&asset), expected);
    assert_eq!(exactly(&format!("Fear Of Heights=(EditorCurveData={keys})")), expected);
}

#[test]
fn a_column_of_remarks_is_left_out_and_said() {
    for text in [
        "time,value,Remarks\n0,0\n1,0.5,half",
        "Remarks,time,value\ncalm,0,0\n,1,0.5",
        "t,Remarks,value\n0,calm,0\n1,,0.5",
        "---,0,1,Remarks\nCurve Fear,0,0.5,try it",
    ] {
        let imported = import(text).unwrap();
        assert_eq!(imported.text, "curve curve_fear = keys { 0: 0, 1: 0.5 }\n", "{text}");
        assert_eq!(imported.notes, ["the column `Remarks` holds no numbers, and is left out"]);
    }
}

#[test]
fn rows_of_keys() {
    let expected = "curve curve_fear = keys { 0: 0, 0.5: 0.8 }\n";
    assert_eq!(exactly("0,0\n0.5,0.8"), expected);
    assert_eq!(exactly("Fear by distance\ntime,value\n0,0\n0.5,0.8"), expected);
    assert_eq!(exactly("Value,Time (s)\n0,0\n0.8,0.5"), expected);
    assert_eq!(exactly("t,Time Pressure\n0,0\n0.5,0.8"), expected);
    assert_eq!(exactly("a,time,b\n1,0,0\n0,1,1"), "curve a = keys { 0: 1, 1: 0 }\n\ncurve b = keys { 0: 0, 1: 1 }\n");
    assert_eq!(exactly("t,a,b\n0,0,1\n1,1,0"), "curve a = keys { 0: 0, 1: 1 }\n\ncurve b = keys { 0: 1, 1: 0 }\n");
}

#[test]
fn curve_tables() {
    let expected = "curve fear = keys { 0: 0.2, 1: 0.9 }\n";
    assert_eq!(exactly("---,0.000000,1.000000\nFear,0.200000,0.900000"), expected);
    assert_eq!(exactly(r#"[{"Name": "Fear", "0": 0.2, "1": 0.9}]"#), expected);
    let cubic = import_with(",0,0.5,1\nFear,0,0.8,1", Options { mode: Mode::Cubic, ..Options::default() }).unwrap();
    assert_eq!(cubic.text, "curve fear = keys { 0: 0 cubic, 0.5: 0.8 cubic, 1: 1 cubic }\n");
}

#[test]
fn any_label_becomes_a_name_of_its_own() {
    let text = exactly(
        "---,0,1\nAI.Fear Level,0,1\ntest,0,1\n2nd,0,1\nX,0,1\n*/ }\",0,1\nGröße,0,1\ngro\u{308}ße,0,1\nGröße 2,0,1",
    );
    let names: Vec<_> = text.lines().filter_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(
        names,
        ["ai_fear_level", "test_curve", "curve_2nd", "x_curve", "imported", "größe", "größe_2", "größe_2_2"]
    );
}

#[test]
fn normalizing_scales_times_values_and_slopes() {
    let text = "(Keys=((InterpMode=RCIM_Cubic,Time=10,LeaveTangent=5),(Time=30,Value=50)))";
    let scaled = import_with(text, Options { normalize: true, ..Options::default() }).unwrap();
    assert_eq!(
        scaled.text,
        "/// Inputs 0 to 1 stand for 10 to 30.\n/// Values 0 to 1 stand for 0 to 50.\n\
         curve curve_fear = keys { 0: 0 cubic(leave: 2), 1: 1 cubic }\n"
    );
    assert_eq!(scaled.notes, [""; 0]);
}

#[test]
fn what_is_not_kept_is_said() {
    for (text, note) in [
        ("0,0\n30,1", "its times run from 0 to 30"),
        ("0,-1\n1,5", "its values run from -1 to 5"),
        ("1,0\n0,1", "out of order"),
        ("---,0,1\nShort,1\nFull,0,1", "row 2: `Short` is left out"),
        ("(Keys=((),(Time=0.0001,Value=1)),PostInfinityExtrap=RCCE_Cycle)", "repeats too often"),
        ("(Keys=((InterpMode=RCIM_Cubic,TangentWeightMode=RCTWM_WeightedLeave),(Time=1,Value=1)))", "to within 0.1%"),
    ] {
        let notes = import(text).unwrap().notes;
        assert!(matches!(&notes[..], [only] if only.contains(note)), "{text}: {notes:?}");
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, error) in [
        ("", "there is no curve in it"),
        ("(Keys=((Time=1)", "a `)` is missing at line 1 column 16"),
        ("(Keys=((),(Time=soon)))", "key 2: `Time` should be a number, but is `soon`"),
        ("(Keys=((Time=0,5)))", "a value has no name"),
        ("(Keys=((Value=nan)))", "should be a number"),
        ("(Keys=((InterpMode=RCIM_Wavy)))", "`RCIM_Wavy` is not a known `InterpMode`"),
        ("(EditorCurveData=(Keys=(())),ExternalCurve=CurveFloat'\"/Game/AI/Fear.Fear\"')", "in the asset `Fear.Fear`"),
        ("{\"keys\": [\n1,", "line 2"),
        ("{\"keys\": [{\"x\": 1}]}", "key 1: expected fields such as `Time`"),
        ("0,0\n1,high", "row 2, column 2: expected a number, found `high`"),
        ("O,0\n1,1", "row 1, column 1"),
        ("0,0,5", "row 1: expected 2 cells, found 3"),
        ("Name,n/a,1\nFear,0,1\nCalm,1,0", "row 1, column 2: expected a number"),
        ("---,1,1\nFear,0,1", "the time 1 heads two columns"),
        ("---\nFear,0,1\nCalm", "row 1: expected the table's times"),
        ("Begin Object\nKeyPositions(0)=()", "cut short"),
        ("note,time,value\nup,0,0\ndown,1,high", "row 3, column 3: expected a number"),
        ("time,value\n0,low\n1,high", "row 2, column 2: expected a number"),
        (
            &(0..5000).map(|key| format!("{},{}\n", f64::from(key) / 5000.0, key % 2)).collect::<String>(),
            "may have 4096",
        ),
        (&"(".repeat(100_000), "nested deeper"),
        (&format!("(Keys=({}))", "(),".repeat(1_000_000)), "more keys than the limit"),
    ] {
        let found = import(text).unwrap_err();
        assert!(found.contains(error), "{error}: {found}");
    }
}
