//! The Unreal back end: for each graph, its engine-free C++ and an actor component around it.

mod bridge;
mod events;
mod header;
mod live;
mod names;
mod parts;
mod redirects;
mod sending;
mod source;

use std::collections::{BTreeMap, HashMap};

pub use self::redirects::{Redirect, redirects};
use crate::cpp::{self, BANNER};
use crate::interface::{Interface, Type};
use crate::program::Program;
use crate::record::Description;

const CONVERT_HEADER: &str = "usgraph/detail/unreal.hpp";

/// The relative path and the text of each file, for a folder inside the Unreal module `module`.
///
/// # Errors
/// If that cannot be a module's name, or Unreal could not tell two of the graphs' types apart.
pub fn files(graphs: &[(Program, Description)], module: &str) -> Result<Vec<(String, String)>, String> {
    if !is_module_name(module) {
        return Err(format!("`{module}` cannot name an Unreal module: use ASCII letters, digits and `_`"));
    }
    check_types(graphs)?;
    let mut files = Vec::new();
    for (program, description) in graphs {
        parts::check(&program.interface)?;
        check_defaults(&program.interface)?;
        let base = names::base(&program.interface);
        files.push((format!("{base}.h"), header::header(&program.interface, module)));
        files.push((format!("{base}.cpp"), source::source(program)));
        files.push((format!("{base}.save.hpp"), cpp::save::header(program, &format!("{base}.hpp"))));
        files.push((format!("{base}.hpp"), without_unreachable_warnings(&cpp::header(program))));
        files.extend(live::files(program, description));
    }
    if !graphs.is_empty() {
        files.push((CONVERT_HEADER.to_owned(), format!("{BANNER}\n{}", include_str!("convert.h"))));
        files.push(("usgraph/detail/unreal_names.hpp".to_owned(), format!("{BANNER}\n{}", include_str!("names.h"))));
        files.extend(cpp::runtime().chain(cpp::save::runtime()).chain(live::runtime()));
    }
    Ok(files)
}

/// Later engines make unreachable code an error, and whether a graph has any depends on what the optimiser sees.
fn without_unreachable_warnings(header: &str) -> String {
    let around =
        |clang: &str, msvc: &str| format!("#if defined(__clang__)\n{clang}\n#elif defined(_MSC_VER)\n{msvc}\n#endif");
    let push = around(
        "#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Wunreachable-code-aggressive\"",
        "#pragma warning(push)\n#pragma warning(disable : 4702)",
    );
    let pop = around("#pragma clang diagnostic pop", "#pragma warning(pop)");
    format!("{BANNER}\n{push}\n{}\n{pop}\n", header.strip_prefix(BANNER).unwrap_or(header))
}

pub fn is_module_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A default is set in a constructor, where loading a Blueprint is not safe.
fn check_defaults(interface: &Interface) -> Result<(), String> {
    let mut variables = interface.keys.iter().chain(interface.lists.iter().flat_map(|list| &list.fields));
    match variables.find(|it| it.ty == Type::Class && it.default.iter().any(|word| word.0 != 0)) {
        Some(it) => Err(format!(
            "in the graph `{}`, the class `{}` cannot have a default in Unreal: choose it on the component, or `set` it",
            interface.name, it.name
        )),
        None => Ok(()),
    }
}

/// A type's name joins its graph's and its own, and two such pairs can run together.
fn check_types(graphs: &[(Program, Description)]) -> Result<(), String> {
    let mut owners = HashMap::new();
    for interface in graphs.iter().map(|(program, _)| &program.interface) {
        let enums = interface.enums.ids().map(|id| names::enumeration(interface, id));
        let records = interface.lists.ids().map(|id| names::record(interface, id));
        for name in [names::component(interface)].into_iter().chain(enums).chain(records) {
            if let Some(other) = owners.insert(name[1..].to_ascii_lowercase(), &interface.name) {
                let own = &interface.name;
                return Err(format!("the graphs `{other}` and `{own}` would both declare `{name}`: rename one"));
            }
        }
    }
    Ok(())
}

/// The classes of a graph's entities and classes, each with its header if it is the engine's.
fn classes(interface: &Interface) -> BTreeMap<String, Option<&'static str>> {
    let fields = interface.list_ids().flat_map(|list| &interface.list(list).fields);
    let params = interface.tasks.iter().flat_map(|task| &task.params);
    let variables = interface.keys.iter().chain(fields).chain(params);
    variables.filter(|variable| matches!(variable.ty, Type::Entity | Type::Class)).map(names::class).collect()
}
