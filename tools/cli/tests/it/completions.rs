//! `usl completions`.

use crate::folder::Folder;

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::with(&[]).usl(&format!("completions {shell}")).success();
        assert!(script.contains("fmt") && script.contains("deny-warnings"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_an_option() {
    let script = Folder::with(&[]).usl("completions bash").success();
    let folder = Folder::with(&[(
        "try.sh",
        &format!("{script}\nCOMP_WORDS=(usl fmt --ch) COMP_CWORD=2\n_usl usl --ch fmt\necho $COMPREPLY"),
    )]);
    let output = std::process::Command::new("bash").arg(folder.path("try.sh")).output().unwrap();
    assert_eq!(output.stdout, b"--check\n");
}
