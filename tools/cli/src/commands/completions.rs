//! `usl completions`: prints the script with which a shell completes commands and options.

use clap::CommandFactory;

use crate::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
To install it:
  bash        echo 'source <(usl completions bash)' >> ~/.bashrc
  zsh         echo 'source <(usl completions zsh)' >> ~/.zshrc
  fish        usl completions fish > ~/.config/fish/completions/usl.fish
  PowerShell  Add-Content $PROFILE 'usl completions powershell | Out-String | Invoke-Expression'")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "usl", &mut script);
    out!("{}", String::from_utf8_lossy(&script))
}
