//! What a `.uproject` needs: the plugin's entry, and a build step for each kind of host.

use std::path::Path;

use jsonc_parser::cst::{CstArray, CstObject};
use jsonc_parser::json;
use usgraph_compiler::unreal::is_module_name;

use super::descriptor::{self, list, member, objects, string_member};
use super::module::Module;
use super::step::{Host, Step};

const ENGINES: std::ops::RangeInclusive<(u32, u32)> = (5, 3)..=(5, 6);

/// What the command line asks for.
pub struct Wishes<'a> {
    pub module: Option<&'a str>,
    pub graphs: Option<&'a str>,
    /// Whether this host's step is to run the project's own copy of `usl`.
    pub bundle: bool,
}

pub struct Project {
    pub text: String,
    /// Each host's step, and the module that it names.
    pub steps: Vec<(Step, Module)>,
    /// The folders that a step no longer writes to.
    pub abandoned: Vec<String>,
    pub warning: Option<String>,
}

impl Project {
    /// A step that is already there is the user's, and changes only where it is wrong or `wishes` asks for that.
    pub fn edit(root: &Path, text: &str, wishes: &Wishes) -> Result<Self, String> {
        let tree = descriptor::parse(text)?;
        let project = tree.object_value().ok_or("it does not hold an object")?;
        enable_plugin(&project)?;
        let hosts = descriptor::object(&project, "PreBuildSteps")?;
        let lists: Vec<CstArray> = Host::ALL.iter().map(|host| list(&hosts, host.name())).collect::<Result<_, _>>()?;
        let known = lists.iter().find_map(find_step).map(|(_, step)| step);

        let (mut steps, mut abandoned) = (Vec::new(), Vec::new());
        for (host, lines) in Host::ALL.into_iter().zip(lists) {
            let found = find_step(&lines);
            let model = found.as_ref().map(|(_, step)| step).or(known.as_ref());
            let named = wishes.module.map(String::from).or_else(|| model.map(Step::module));
            let module = Module::find(root, choose_module(&project, named.as_deref())?)?;
            let old = found.as_ref().map_or_else(|| copy_of(model, &module, wishes), |(_, step)| Ok(step.clone()))?;
            let mut step = as_wished(&old, &module, wishes)?.ending_on_failure(host);
            if wishes.bundle && host == Host::THIS {
                step = step.with_bundled_program(host);
            }
            abandoned.extend(old.out().ok().filter(|out| step.out().as_ref() != Ok(out) && !abandoned.contains(out)));
            match found {
                // First, since a batch file that a line runs without `call` never returns to the script.
                None => {
                    lines.ensure_multiline();
                    lines.insert(0, step.line.as_str().into());
                }
                Some((at, _)) if step.line != old.line => {
                    let written = lines.elements()[at].as_string_lit().expect("a step is a string");
                    written.replace_with(step.line.as_str().into());
                    // The first release put its line last, where it hid the failure of the one before.
                    if at > 0 && !old.has_tail {
                        lines.insert(at, host.check_of_previous_line().into());
                    }
                }
                Some(_) => {}
            }
            steps.push((step, module));
        }
        Ok(Self { text: tree.to_string(), steps, abandoned, warning: engine_warning(&project)? })
    }
}

/// The module that this host's build step compiles the graphs into.
pub fn module_of_step(text: &str) -> Result<String, String> {
    let tree = descriptor::parse(text)?;
    let hosts = descriptor::object(&tree.object_value().ok_or("it does not hold an object")?, "PreBuildSteps")?;
    let (_, step) =
        find_step(&list(&hosts, Host::THIS.name())?).ok_or("it compiles no graphs; run `usl unreal install`")?;
    Some(step.module()).filter(|name| is_module_name(name)).ok_or_else(|| "its build step names no module".into())
}

fn enable_plugin(project: &CstObject) -> Result<(), String> {
    let plugins = list(project, "Plugins")?;
    for plugin in objects(&plugins) {
        if string_member(&plugin, "Name")?.is_some_and(|name| name.eq_ignore_ascii_case("Usgraph")) {
            let enabled =
                member(&plugin, "Enabled")?.and_then(|node| node.as_boolean_lit()).is_none_or(|it| it.value());
            return if enabled { Ok(()) } else { Err("it turns the plugin Usgraph off; enable it".into()) };
        }
    }
    plugins.append(json!({ "Name": "Usgraph", "Enabled": true }));
    Ok(())
}

fn find_step(lines: &CstArray) -> Option<(usize, Step)> {
    lines.elements().iter().enumerate().find_map(|(at, line)| Some((at, Step::read(&descriptor::string(line)?)?)))
}

/// A step for a host that has none, with the folders of another host's.
fn copy_of(model: Option<&Step>, module: &Module, wishes: &Wishes) -> Result<Step, String> {
    let Some(model) = model else { return Ok(Step::new(&["AI".into()], &module.name, &module.default_out())) };
    let graphs = match wishes.graphs {
        Some(graphs) => vec![graphs.to_owned()],
        None => model.graphs().into_iter().collect::<Result<_, _>>().map_err(|path| {
            format!("its build step reads `{path}`, which other machines may lack; name the folder with --graphs")
        })?,
    };
    Ok(Step::new(&graphs, &model.module(), &model.out().unwrap_or_else(|_| module.default_out())))
}

fn as_wished(old: &Step, module: &Module, wishes: &Wishes) -> Result<Step, String> {
    let mut step = old.with_module(&module.name);
    // The first release took every module to lie directly in `Source`.
    let guessed = old.out().is_ok_and(|out| out == format!("Source/{}/Public/Usl", module.name));
    if guessed || old.module() != module.name {
        step = step.with_out(&module.default_out());
    }
    match (wishes.graphs, &old.graphs()[..]) {
        (None, _) => Ok(step),
        (Some(graphs), [_]) => Ok(step.with_graphs(graphs)),
        (Some(_), _) => Err("its build step names several places for graphs; edit it by hand, without --graphs".into()),
    }
}

fn choose_module(project: &CstObject, wanted: Option<&str>) -> Result<String, String> {
    for module in objects(&list(project, "Modules")?) {
        let Some(name) = string_member(&module, "Name")? else { continue };
        let runs = string_member(&module, "Type")?.is_some_and(|kind| kind.to_ascii_lowercase().starts_with("runtime"));
        if wanted.map_or(runs, |wanted| wanted == name) {
            let refusal = format!("`{}` cannot name an Unreal module", name.escape_debug());
            return if is_module_name(&name) { Ok(name) } else { Err(refusal) };
        }
    }
    Err(match wanted {
        Some(wanted) => format!("it has no module `{wanted}`; name one of its modules with --module"),
        None => "it has no C++ runtime module; in the editor, choose Tools > New C++ Class first".into(),
    })
}

/// An engine that was built from source has no version here.
fn engine_warning(project: &CstObject) -> Result<Option<String>, String> {
    let engine = string_member(project, "EngineAssociation")?.unwrap_or_default();
    let mut numbers = engine.split('.').map(|part| part.parse::<u32>().ok());
    let version = numbers.next().flatten().zip(numbers.next().flatten());
    let [first, last] = [ENGINES.start(), ENGINES.end()].map(|(major, minor)| format!("{major}.{minor}"));
    let outside = version.is_some_and(|version| !ENGINES.contains(&version));
    Ok(outside.then(|| format!("it is for Unreal Engine {engine}, and the plugin is written for {first} to {last}")))
}
