//! `usl edit`: serves the browser editor.

use std::path::PathBuf;

use usgraph_editor::Server;

use crate::error::{Error, Result};

/// Edit and debug graphs in the browser
#[derive(clap::Args)]
pub struct Args {
    /// A .usl file, or a folder of them; nothing outside its folder is read or written
    #[arg(value_name = "FILE|FOLDER")]
    path: PathBuf,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// For the Unreal plugin: follow its play on standard input and output, and end with that input
    #[arg(long, hide = true)]
    hosted: bool,
}

pub fn run(args: Args) -> Result {
    let server = Server::bind(&args.path, args.port.unwrap_or(0)).map_err(Error::fault)?;
    outln!("{}", server.address())?;
    crate::terminal::flush()?;
    if args.hosted {
        server.follow_host(|| std::process::exit(0)).map_err(Error::fault)?;
    } else {
        errln!("Editing {}. Press Ctrl+C to stop.", args.path.display());
    }
    if !args.no_open && open::that_detached(server.address()).is_err() {
        errln!("No browser could be started. Open the address above in one.");
    }
    server.run()
}
