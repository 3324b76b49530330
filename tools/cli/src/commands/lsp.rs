//! `usl lsp`: the language server, on standard input and output.

use std::io;

use crate::error::{Error, Result, is_closed_pipe};

/// Run the language server; an editor starts this
#[derive(clap::Args)]
pub struct Args {
    /// Some editors pass this to every server
    #[arg(long, hide = true)]
    stdio: bool,
    /// Likewise. The server needs no watch on that process: it ends when its input closes
    #[arg(long = "clientProcessId", hide = true, value_name = "PID")]
    client_process_id: Option<String>,
}

pub fn run(_: Args) -> Result {
    match usgraph_lsp::serve(io::stdin(), io::stdout()) {
        Ok(true) => Ok(()),
        // The protocol asks for exit code 1 when there was no `shutdown`.
        Ok(false) => Err(Error::Reported),
        Err(error) if is_closed_pipe(&error) => Err(Error::Closed),
        Err(error) => Err(Error::fault(format_args!("the editor's messages cannot be read or answered: {error}"))),
    }
}
