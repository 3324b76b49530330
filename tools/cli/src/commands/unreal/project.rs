//! What a `.uproject` needs: the plugin's entry, and a build step for each kind of host.

use serde_json::{Value, json};
use usgraph_compiler::unreal::is_module_name;

use super::json::{self, Key};

const HOSTS: [&str; 3] = ["Win64", "Linux", "Mac"];
const STEPS: &str = "PreBuildSteps";
const ROOT: &str = "\"$(ProjectDir)/";

pub struct Project {
    pub text: String,
    pub module: String,
    pub graphs: String,
}

impl Project {
    /// A step that is already there is the user's, and changes only where `module` or `graphs` asks for that.
    pub fn edit(text: &str, module: Option<String>, graphs: Option<String>) -> Result<Self, String> {
        let project: Value = serde_json::from_str(text).map_err(|error| format!("this is not valid JSON: {error}"))?;
        let ours = |host: &str| {
            let mut lines = project[STEPS][host].as_array()?.iter().enumerate();
            lines.find_map(|(at, line)| Some((at, Step::read(line.as_str()?)?)))
        };
        let known = HOSTS.into_iter().find_map(ours).map(|(_, step)| step);
        let mut edited = Self {
            text: text.to_owned(),
            module: choose_module(&project, module.as_deref().or(known.as_ref().map(|step| step.module)))?,
            graphs: graphs.as_deref().or(known.as_ref().map(|step| step.graphs)).unwrap_or("AI").to_owned(),
        };

        edited.add(&[], "Plugins", json!([]))?;
        let plugins = project["Plugins"].as_array().map_or(&[][..], Vec::as_slice);
        match plugins.iter().find(|plugin| plugin["Name"] == "Usgraph") {
            Some(plugin) if plugin["Enabled"] == false => {
                return Err("it turns the plugin Usgraph off; enable it".into());
            }
            Some(_) => {}
            None => edited.push(&[Key::Name("Plugins")], &json!({ "Name": "Usgraph", "Enabled": true }))?,
        }
        edited.add(&[], STEPS, json!({}))?;
        for host in HOSTS {
            edited.add(&[Key::Name(STEPS)], host, json!([]))?;
            let list = [Key::Name(STEPS), Key::Name(host)];
            match ours(host) {
                None => edited.push(&list, &Step::line(&edited.module, &edited.graphs).into())?,
                Some((at, step)) => {
                    let line = step.with(module.as_deref(), graphs.as_deref());
                    if line != step.line {
                        json::replace(&mut edited.text, &[list[0], list[1], Key::Index(at)], &line.into());
                    }
                }
            }
        }
        Ok(edited)
    }

    /// Gives an object this member, unless it has it.
    fn add(&mut self, object: &[Key], name: &str, empty: Value) -> Result<(), String> {
        let present = json::find(&self.text, &[object, &[Key::Name(name)]].concat()).is_some();
        if present { Ok(()) } else { json::append(&mut self.text, object, Some(name), &empty) }
    }

    fn push(&mut self, list: &[Key], item: &Value) -> Result<(), String> {
        json::append(&mut self.text, list, None, item)
    }
}

fn choose_module(project: &Value, wanted: Option<&str>) -> Result<String, String> {
    let modules = project["Modules"].as_array().map_or(&[][..], Vec::as_slice);
    let fits = |module: &&Value| match wanted {
        Some(wanted) => module["Name"] == wanted,
        None => module["Type"].as_str().is_some_and(|kind| kind.to_ascii_lowercase().starts_with("runtime")),
    };
    match (modules.iter().find(fits).and_then(|module| module["Name"].as_str()), wanted) {
        (Some(name), _) if is_module_name(name) => Ok(name.to_owned()),
        (Some(name), _) => Err(format!("`{}` cannot name an Unreal module", name.escape_debug())),
        (None, Some(wanted)) => Err(format!("it has no module `{wanted}`; name one of its modules with --module")),
        (None, None) => Err("it has no C++ runtime module; in the editor, choose Tools > New C++ Class first".into()),
    }
}

/// A line that runs `usl gen`.
struct Step<'a> {
    line: &'a str,
    module: &'a str,
    graphs: &'a str,
}

impl<'a> Step<'a> {
    fn line(module: &str, graphs: &str) -> String {
        let out = format!("{ROOT}Source/{module}/Public/Usl\"");
        format!("usl gen {ROOT}{graphs}\" --target unreal --module {module} --out {out} --message-format short")
    }

    fn read(line: &'a str) -> Option<Self> {
        let after = |start: &str, end: char| line.split_once(start)?.1.split(end).next();
        let (module, graphs) = (after(" --module ", ' ')?, after(&format!(" gen {ROOT}"), '"').unwrap_or("."));
        line.contains(" --target unreal").then_some(Self { line, module, graphs })
    }

    fn with(&self, module: Option<&str>, graphs: Option<&str>) -> String {
        let parts = |module, graphs| {
            [format!(" --module {module}"), format!("/Source/{module}/"), format!(" gen {ROOT}{graphs}\"")]
        };
        let new = parts(module.unwrap_or(self.module), graphs.unwrap_or(self.graphs));
        parts(self.module, self.graphs)
            .iter()
            .zip(new)
            .fold(self.line.to_owned(), |line, (old, new)| line.replace(old, &new))
    }
}
