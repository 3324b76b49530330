//! `usl gen`: compiles graphs to Rust, C++ or Unreal classes in a folder.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use usgraph_compiler::build::{self, Generator};

use crate::error::{Error, Result};
use crate::graphs::MessageFormat;
use crate::watch::{POLL, Watch};
use crate::{interrupt, terminal};

const PAUSE: Duration = Duration::from_millis(300);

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
    /// Also write FILE.usl.machine beside each graph, from which a running C++ game reloads
    #[arg(long, conflicts_with = "check")]
    machines: bool,
    /// Keep running, and generate again whenever a graph changes. For C++ and Unreal it implies --machines
    #[arg(long, conflicts_with = "check")]
    watch: bool,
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
    let machines = args.machines || (args.watch && target != build::Target::Rust);
    let mut generator = args.paths.iter().fold(Generator::new(target), Generator::input).machines(machines);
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
    let generator = generator.style(args.message_format.style());
    if !args.watch {
        return generate(&generator, args.message_format, args.check);
    }
    if let Some(missing) = args.paths.iter().find(|path| !path.exists()) {
        return Err(Error::in_file(missing, "there is no such file or folder"));
    }
    errln!("Watching for changes. Press Ctrl+C to stop.");
    follow(Watch::new(args.paths), &generator, args.message_format, machines)
}

fn generate(generator: &Generator, format: MessageFormat, only_check: bool) -> Result {
    let report = |error: build::Error| {
        format.show(&error);
        Error::Reported
    };
    let plan = generator.plan().map_err(report)?;
    terminal::print_error(format_args!("{}", plan.warnings));
    if only_check {
        return plan.require_fresh().map_err(report);
    }
    interrupt::hold_during(|| plan.apply()).map_err(report)?;
    let mut written = plan.writes.iter().map(|it| &it.0).chain(plan.machines.iter().map(|it| &it.0));
    written.try_for_each(|path| outln!("wrote {}", path.display()))?;
    plan.removals.iter().try_for_each(|path| outln!("removed {}", path.display()))
}

/// A game waits for a machine file, so that is written at once, whatever is wrong with other graphs. All else, errors
/// included, waits for a pause in the edits.
fn follow(mut watch: Watch, generator: &Generator, format: MessageFormat, machines: bool) -> Result {
    let mut changed = Some(Instant::now());
    loop {
        let mut written = Vec::new();
        let any = watch.look(|source, checked| {
            let path = build::machine_path(&build::absolute(source));
            if machines && matches!(interrupt::hold_during(|| build::write_machine(&path, checked)), Ok(true)) {
                written.push(path);
            }
        });
        written.iter().try_for_each(|path| outln!("wrote {}", path.display()))?;
        if any {
            changed = Some(Instant::now());
        } else if changed.take_if(|last| last.elapsed() > PAUSE).is_some() {
            match generate(generator, format, false) {
                Ok(()) | Err(Error::Reported) => {}
                failure => return failure,
            }
        }
        std::thread::sleep(POLL);
    }
}
