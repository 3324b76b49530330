//! `usl unreal`. Its `install` puts the plugin into an Unreal project, and adds the step that generates its graphs.

mod descriptor;
mod module;
mod plugin;
mod project;
mod redirect;
mod step;
mod verify;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use usgraph_compiler::build;

use self::project::{Project, Wishes};
use self::step::Host;
use crate::error::{Error, Result};
use crate::files;

const MAX_PROJECT_BYTES: usize = 1 << 20;

/// Set up an Unreal Engine project
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Put the plugin into a project, and add the build step that compiles its graphs. Run it again to update
    Install(Install),
    /// After a rename in a graph, keep the Blueprint overrides and the values that assets hold under the old name
    Redirect(redirect::Args),
    /// Build the plugin in an installed engine, and run its automation tests there
    Verify(verify::Args),
}

#[derive(clap::Args)]
struct Install {
    /// The project's file
    #[arg(value_name = "PROJECT.uproject")]
    project: PathBuf,
    /// The module that compiles the graphs [default: the project's first runtime module]
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    /// The folder of .usl files, from the project's folder [default: AI]
    #[arg(long, value_name = "DIR", value_parser = inner_folder)]
    graphs: Option<String>,
    /// Replace files of the plugin that were edited
    #[arg(long)]
    force: bool,
    /// Keep a copy of this program in the plugin, so that teammates on this system install nothing
    #[arg(long)]
    bundle: bool,
    /// Add libraries to the folder of graphs that declare the ready-made tasks and factors
    #[arg(long)]
    parts: bool,
}

fn inner_folder(text: &str) -> std::result::Result<String, &'static str> {
    let path = text.replace('\\', "/");
    if path.is_empty() || path.starts_with('/') || path.contains(':') {
        return Err("give a path from the project's folder, so that it works on every machine");
    }
    if !step::can_quote(&path) {
        return Err("a build step cannot safely hold any of \" $ % ` !");
    }
    Ok(path.trim_end_matches('/').to_owned())
}

struct ProjectFile<'a> {
    root: &'a Path,
    bytes: Vec<u8>,
    text: String,
}

impl<'a> ProjectFile<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        if !files::has_extension(path, "uproject") {
            return Err(Error::in_file(path, "this is not a .uproject file"));
        }
        let bytes = build::read_bytes(path, MAX_PROJECT_BYTES)?;
        let text = usgraph_dsl::decode(&bytes).map_err(|error| Error::in_file(path, error))?.to_string();
        Ok(Self { root: path.parent().unwrap_or(Path::new("")), bytes, text })
    }
}

pub fn run(args: Args) -> Result {
    match args.command {
        Command::Install(args) => install(&args),
        Command::Redirect(args) => redirect::run(&args),
        Command::Verify(args) => verify::run(&args),
    }
}

fn install(args: &Install) -> Result {
    let path = &args.project;
    let ProjectFile { root, bytes, text } = ProjectFile::read(path)?;
    let wishes = Wishes { module: args.module.as_deref(), graphs: args.graphs.as_deref(), bundle: args.bundle };
    let project = Project::edit(root, &text, &wishes).map_err(|cause| Error::in_file(path, cause))?;

    let folder = root.join("Plugins").join("Usgraph");
    let mut changes = plugin::changes(&folder, args.force)?;
    let plugin_changed = !changes.is_empty();
    changes.extend(placeholders(root, &project).into_iter().map(|(path, text)| (path, Some(text.into()))));
    if args.parts {
        changes.extend(libraries(root, &project).map_err(|cause| Error::in_file(path, cause))?);
    }
    // Last, so that the project never names a plugin that is not there.
    if project.text != text {
        changes.push((path.clone(), Some(usgraph_dsl::encode_like(&bytes, &project.text))));
    }
    let copy = root.join(Host::THIS.bundled_program());
    let program = if args.bundle || copy.exists() { this_program_unless_same(&copy)? } else { None };
    require_writable(changes.iter().map(|(path, _)| path).chain(program.as_ref().map(|_| &copy)))?;
    files::change(|staged| {
        if let Some(program) = &program {
            staged.write_with(&copy, |to| fs::copy(program, to).map(drop))?;
        }
        for (path, contents) in &changes {
            match contents {
                Some(contents) => staged.write(path, contents)?,
                None => staged.remove(path),
            }
        }
        Ok(())
    })?;

    project.warning.iter().for_each(|warning| errln!("warning: {}: {warning}", path.display()));
    if changes.is_empty() && program.is_none() {
        outln!("{} is up to date", path.display())?;
    } else {
        outln!("installed the plugin in {}", folder.display())?;
        describe_steps(root, &project)?;
    }
    if program.is_some() {
        outln!("copied usl to {}; add it to version control", copy.display())?;
    }
    for host in Host::ALL.into_iter().filter(|&host| plugin_changed && host != Host::THIS) {
        if root.join(host.bundled_program()).exists() {
            outln!("now run this command on {} too, to update the project's copy of usl there", host.name())?;
        }
    }
    say_what_is_left(root, &project)
}

/// Files for the folders that a build needs and version control would drop for being empty.
fn placeholders(root: &Path, project: &Project) -> BTreeMap<PathBuf, &'static str> {
    let mut files = BTreeMap::new();
    for (step, module) in &project.steps {
        let graphs = step.graphs().into_iter().flatten().map(|graphs| root.join(graphs));
        let missing = graphs.filter(|graphs| !graphs.exists() && !files::has_extension(graphs, "usl"));
        files.extend(missing.map(|graphs| (graphs.join(".keep"), "")));
        files.extend(step.out().ok().and_then(|out| module.placeholder(root, &out)));
    }
    files
}

/// The libraries of parts that the project lacks. Those copies are the user's, and lie where `usl edit` may read them.
fn libraries(root: &Path, project: &Project) -> std::result::Result<Vec<plugin::Change>, &'static str> {
    let mut folders = project.steps[Host::THIS as usize].0.graphs().into_iter().flatten().map(|it| root.join(it));
    let folder = folders.find(|it| !files::has_extension(it, "usl"));
    let folder = folder.ok_or("its build step reads no folder of the project; name one with --graphs")?;
    let own = usgraph_unreal::FILES.iter().filter_map(|(name, text)| Some((name.strip_prefix("Library/")?, *text)));
    Ok(own.map(|(name, text)| (folder.join(name), Some(text.into()))).filter(|(path, _)| !path.exists()).collect())
}

/// The path of the running program, unless `copy` has its bytes.
fn this_program_unless_same(copy: &Path) -> Result<Option<PathBuf>> {
    let program = std::env::current_exe().map_err(|error| Error::fault(format!("cannot find usl itself: {error}")))?;
    let bytes = fs::read(&program).map_err(|error| Error::in_file(&program, error))?;
    Ok(fs::read(copy).ok().is_none_or(|old| old != bytes).then_some(program))
}

/// Names every read-only file at once: under Perforce, all of them are until they are checked out.
fn require_writable<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result {
    let locked = paths.filter(|path| path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()));
    match locked.map(|path| format!("\n  {}", path.display())).collect::<String>() {
        list if list.is_empty() => Ok(()),
        list => Err(Error::fault(format!("these files are read-only; check them out of version control first{list}"))),
    }
}

fn describe_steps(root: &Path, project: &Project) -> Result {
    let shown = |graphs: std::result::Result<String, String>| {
        graphs.map_or_else(|written| written, |inner| root.join(inner).display().to_string())
    };
    let jobs = project.steps.iter().map(|(step, module)| {
        let graphs: Vec<String> = step.graphs().into_iter().map(shown).collect();
        format!("compiles the graphs in {} into the module {}", graphs.join(" and "), module.name)
    });
    let jobs: Vec<String> = jobs.collect();
    if jobs.iter().all(|job| *job == jobs[0]) {
        return outln!("each build {}", jobs[0]);
    }
    Host::ALL.iter().zip(jobs).try_for_each(|(host, job)| outln!("each build on {} {job}", host.name()))
}

fn say_what_is_left(root: &Path, project: &Project) -> Result {
    for folder in project.abandoned.iter().map(|folder| root.join(folder)).filter(|folder| folder.exists()) {
        outln!("now delete the classes that were generated into {}", folder.display())?;
    }
    for rules in project.steps.iter().map(|(_, module)| &module.rules).collect::<BTreeSet<_>>() {
        if !files::read_text(rules).is_ok_and(|text| text.contains("\"Usgraph\"")) {
            outln!("now add \"Usgraph\" and \"AIModule\" to PublicDependencyModuleNames in {}", rules.display())?;
        }
    }
    Ok(())
}
