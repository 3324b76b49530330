//! `usl gen`: compiles graphs to Rust, C++ or Unreal classes in a folder.

use std::path::PathBuf;

use usgraph_compiler::build::{self, Generator};

use crate::error::{Error, Result};
use crate::graphs::MessageFormat;
use crate::{interrupt, terminal};

/// Generate Rust, C++ or Unreal classes
#[derive(clap::Args)]
pub struct Args {
    /// .usl files, or folders to search for graphs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What to generate
    #[arg(long, value_enum)]
    target: Target,
    /// The folder to write to. Files there that usl did not write are never touched
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The Unreal module that compiles the classes
    #[arg(long, value_name = "NAME", required_if_eq("target", "unreal"))]
    module: Option<String>,
    /// Make the graphs one family, with one interface and a brain that can be any of them
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Write nothing, and fail if the output is stale
    #[arg(long)]
    check: bool,
    /// Also write a Makefile rule that lists every input
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Also touch this file, and make it the depfile's only target
    #[arg(long, value_name = "FILE")]
    stamp: Option<PathBuf>,
    /// Fail if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// How to show errors and warnings
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// GRAPH.rs, to `include!`.
    Rust,
    /// GRAPH.hpp, with the header-only runtime beside it.
    Cpp,
    /// An actor component for each graph, which the plugin of `usl unreal install` runs.
    Unreal,
}

pub fn run(args: Args) -> Result {
    let target = match (args.target, args.module) {
        (Target::Rust, None) => build::Target::Rust,
        (Target::Cpp, None) => build::Target::Cpp,
        (Target::Unreal, Some(module)) => build::Target::Unreal { module },
        _ => return Err(Error::usage("--module goes only with --target unreal")),
    };
    let mut generator = args.paths.into_iter().fold(Generator::new(target), Generator::input);
    if let Some(family) = args.family {
        generator = generator.family(family);
    }
    if let Some(depfile) = args.depfile {
        generator = generator.depfile(depfile);
    }
    if let Some(stamp) = args.stamp {
        generator = generator.stamp(stamp);
    }
    let generator = generator.out_dir(args.out).deny_warnings(args.deny_warnings).cargo_metadata(false);
    let report = |error: build::Error| {
        args.message_format.show(&error);
        Error::Reported
    };

    let plan = generator.style(args.message_format.style()).plan().map_err(report)?;
    terminal::print_error(format_args!("{}", plan.warnings));
    if args.check {
        return plan.require_fresh().map_err(report);
    }
    interrupt::hold_during(|| plan.apply()).map_err(report)?;
    plan.writes.iter().try_for_each(|(path, _)| outln!("wrote {}", path.display()))?;
    plan.removals.iter().try_for_each(|path| outln!("removed {}", path.display()))
}
