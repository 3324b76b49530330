//! The Core Redirects that carry Blueprints and assets over a rename in a graph.

use super::names::{base, enumeration, record, stem};
use super::{events, sending};
use crate::interface::{EnumName, Interface};

/// One line of `[CoreRedirects]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Redirect {
    /// Such as `Property`.
    pub kind: &'static str,
    pub old: String,
    pub new: String,
}

/// `interface` already has the key, task, factor, list or event under its `new` name.
///
/// # Errors
/// If it has none of that name, or one of the same kind still has the old.
pub fn redirects(interface: &Interface, module: &str, old: &str, new: &str) -> Result<Vec<Redirect>, String> {
    let mut before = interface.clone();
    let Interface { keys, tasks, factors, lists, events, enums, .. } = &mut before;
    let kinds: [Vec<&mut String>; 4] = [
        keys.iter_mut().map(|it| &mut it.name).collect(),
        tasks.iter_mut().map(|it| &mut it.name).collect(),
        factors.iter_mut().map(|it| &mut it.name).collect(),
        lists.iter_mut().chain(events.iter_mut().map(|it| &mut it.list)).map(|it| &mut it.name).collect(),
    ];
    let holds = |names: &[&mut String], wanted: &str| names.iter().any(|name| **name == wanted);
    let renamed = kinds.iter().map(|names| holds(names, new) && !holds(names, old)).collect::<Vec<_>>();
    if !renamed.contains(&true) {
        return Err(match kinds.iter().any(|names| holds(names, old)) {
            true => format!("it still has `{old}`; rename that in the graph first"),
            false => format!("it has no key, task, factor, list or event `{new}`"),
        });
    }
    let owners = enums.iter_mut().filter_map(|it| match &mut it.name {
        EnumName::Key(key) if renamed[0] => Some(key),
        EnumName::Param { task, .. } if renamed[1] => Some(task),
        EnumName::Field { list, .. } if renamed[3] => Some(list),
        _ => None,
    });
    let names = kinds.into_iter().zip(&renamed).filter(|(_, renamed)| **renamed).flat_map(|(names, _)| names);
    names.chain(owners).filter(|name| **name == new).for_each(|name| *name = old.to_owned());

    let path = |name: String| format!("/Script/{module}.{name}");
    let pairs = reflected(&before).into_iter().zip(reflected(interface)).filter(|(old, new)| old != new);
    Ok(pairs.map(|((kind, old), (_, new))| Redirect { kind, old: path(old), new: path(new) }).collect())
}

/// Every name that follows from a key's, a task's, a factor's or a list's, as the engine knows it.
fn reflected(interface: &Interface) -> Vec<(&'static str, String)> {
    let member = |kind, name: String| (kind, format!("{}.{name}", base(interface)));
    let keys = interface.keys.iter().map(|key| format!("Key_{}", stem(&key.name)));
    let tasks = interface.tasks.iter().map(|task| ("Task", &task.name));
    let workers = tasks.chain(interface.factors.iter().map(|factor| ("Factor", &factor.name)));
    let workers = workers.flat_map(|(kind, name)| ["Class", "Object"].map(|how| format!("{kind}{how}_{}", stem(name))));
    let properties = keys.chain(workers).map(|name| member("Property", name));
    let functions = events::all(interface).into_iter().map(|event| event.name);
    let functions =
        functions.chain(interface.events.iter().map(sending::function)).map(|name| member("Function", name));
    let structs = interface.lists.ids().map(|id| ("Struct", record(interface, id)[1..].to_owned()));
    let enums = interface.enums.ids().map(|id| ("Enum", enumeration(interface, id)));
    properties.chain(functions).chain(structs).chain(enums).collect()
}
