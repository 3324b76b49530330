//! What holds for every command.

use crate::folder::Folder;

#[test]
fn a_wrong_command_line_exits_with_2() {
    assert!(Folder::with(&[]).usl("frobnicate").failure(2).contains("frobnicate"));
}

#[test]
fn the_version_is_the_crate_s() {
    assert_eq!(Folder::with(&[]).usl("--version").success(), format!("usl {}\n", env!("CARGO_PKG_VERSION")));
}

const GRAPH: &str = "graph g task dig root -> dig test \"fails\" { tick expect status failure }";

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::with(&[("g.usl", GRAPH)]);
    let run = |arguments| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        folder.command(arguments).stdout(writer).output().unwrap()
    };
    for arguments in ["run g.usl --ticks 1000000000000", "explain g.usl", "draw g.usl"] {
        let output = run(arguments);
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{arguments}");
    }
    assert_eq!(run("test g.usl").status.code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_an_error() {
    let folder = Folder::with(&[("g.usl", GRAPH)]);
    for arguments in ["run g.usl", "explain g.usl", "draw g.usl"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(output.stderr.starts_with(b"error: cannot write the output"), "{arguments}");
    }
}

/// Windows has a small one.
#[cfg(unix)]
#[test]
fn deep_expressions_do_not_need_a_large_main_stack() {
    let folder = Folder::with(&[("g.usl", &crate::generate::deepest_graph())]);
    for arguments in ["check g.usl", "draw g.usl", "fmt g.usl"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -s 256; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_usl")]);
        let output = shell.current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::with(&[("g.usl", GRAPH), ("g.svg", "old")]);
    let mut permissions = std::fs::metadata(folder.path("g.svg")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("g.svg"), permissions).unwrap();
    assert_eq!(folder.usl("draw g.usl --out g.svg").failure(1), "error: g.svg: cannot write it: it is read-only\n");
    assert_eq!(folder.read("g.svg"), "old");
}
