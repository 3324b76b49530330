//! `usl unreal install`: puts the plugin into an Unreal project, and adds the step that generates its graphs.

mod json;
mod plugin;
mod project;

use std::path::{Path, PathBuf};

use usgraph_compiler::build;

use self::project::Project;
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
}

/// The path goes between double quotes in both a batch file and a shell script.
fn inner_folder(text: &str) -> std::result::Result<String, &'static str> {
    let path = text.replace('\\', "/");
    if path.is_empty() || path.starts_with('/') || path.contains(':') {
        return Err("give a path from the project's folder, so that it works on every machine");
    }
    if path.contains(|c: char| c.is_control() || "\"$%`!".contains(c)) {
        return Err("a build step cannot safely hold any of \" $ % ` !");
    }
    Ok(path.trim_end_matches('/').to_owned())
}

pub fn run(Args { command: Command::Install(args) }: Args) -> Result {
    let path = &args.project;
    if !files::has_extension(path, "uproject") {
        return Err(Error::in_file(path, "this is not a .uproject file"));
    }
    let bytes = build::read_bytes(path, MAX_PROJECT_BYTES)?;
    let text = usgraph_dsl::decode(&bytes).map_err(|error| Error::in_file(path, error))?;
    let project = Project::edit(&text, args.module, args.graphs).map_err(|cause| Error::in_file(path, cause))?;

    let root = path.parent().unwrap_or(Path::new(""));
    let (folder, graphs) = (root.join("Plugins").join("Usgraph"), root.join(&project.graphs));
    let mut changes = plugin::changes(&folder, args.force)?;
    if !graphs.exists() {
        // Version control would drop an empty folder, and the build step would then fail.
        changes.push((graphs.join(".keep"), Some(Vec::new())));
    }
    // Last, so that the project never names a plugin that is not there.
    if project.text != text {
        changes.push((path.clone(), Some(usgraph_dsl::encode_like(&bytes, &project.text))));
    }
    let locked = |path: &Path| path.metadata().is_ok_and(|metadata| metadata.permissions().readonly());
    if let Some((path, _)) = changes.iter().find(|(path, _)| locked(path)) {
        return Err(Error::in_file(path, "it is read-only; check it out of version control first"));
    }
    files::change(|staged| {
        for (path, contents) in &changes {
            match contents {
                Some(contents) => staged.write(path, contents)?,
                None => staged.remove(path),
            }
        }
        Ok(())
    })?;

    if changes.is_empty() {
        outln!("{} is up to date", path.display())?;
    } else {
        outln!("installed the plugin in {}", folder.display())?;
        outln!("each build compiles the graphs in {} into the module {}", graphs.display(), project.module)?;
    }
    let rules = root.join("Source").join(&project.module).join(format!("{}.Build.cs", project.module));
    if !files::read_text(&rules).is_ok_and(|text| text.contains("\"Usgraph\"")) {
        outln!("now add \"Usgraph\" and \"AIModule\" to PublicDependencyModuleNames in {}", rules.display())?;
    }
    Ok(())
}
