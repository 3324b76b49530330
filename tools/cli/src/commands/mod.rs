//! The list of commands. Each is a module with a clap `Args`, whose doc comment is its help, and a `run`.

mod check;
mod cluster;
mod completions;
mod draw;
mod edit;
mod explain;
mod fmt;
mod generate;
mod import;
mod lsp;
mod new;
mod replay;
mod report;
mod run;
mod test;
mod tune;
mod unreal;

use crate::error::Result;

macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> Result {
                match self {
                    $(Self::$variant(args) => $module::run(args),)*
                }
            }
        }
    };
}

// In the order of `usl --help`.
commands! {
    New => new,
    Check => check,
    Fmt => fmt,
    Test => test,
    Run => run,
    Explain => explain,
    Tune => tune,
    Replay => replay,
    Report => report,
    Draw => draw,
    Edit => edit,
    Gen => generate,
    Unreal => unreal,
    Import => import,
    Cluster => cluster,
    Lsp => lsp,
    Completions => completions,
}
