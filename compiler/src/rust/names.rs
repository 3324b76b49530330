//! Rust names. Each follows from its source name alone, one to one, so adding a name never renames another.

use crate::ids::{EnumId, ListId};
use crate::interface::{EnumName, Interface, Type};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try type \
    typeof unsafe unsized use virtual where while yield";

/// The names of the module's own types, and some that are kept free for later ones.
const TAKEN_TYPES: [&str; 10] =
    ["Self", "Brain", "Blackboard", "Tasks", "Task", "Senses", "Sensed", "Graph", "Plugin", "Save"];

/// A module, field or method: the name itself, raw if it is a keyword. One that cannot be raw gains a `_`.
pub fn value(name: &str) -> String {
    avoiding(name, "self")
}

/// A method of `Tasks`, beside its own `abort`.
pub fn task(name: &str) -> String {
    avoiding(name, "abort")
}

/// A task's parameter, beside `step`.
pub fn param(name: &str) -> String {
    avoiding(name, "step")
}

/// The brain's method that sends an event.
pub fn send(event: &str) -> String {
    format!("send_{event}")
}

/// The method of `Senses` that hands a list over as a slice, unless a list or a factor has that name.
pub fn slice(interface: &Interface, list: &str) -> Option<String> {
    let name = format!("{list}_slice");
    let mut senses = interface.lists.iter().map(|it| &it.name).chain(interface.factors.iter().map(|it| &it.name));
    senses.all(|sense| **sense != *name).then_some(name)
}

/// A parameter of a function with a body, where a variant of the prelude would be a pattern.
pub fn variable(name: &str) -> String {
    let is_variant = ["Some", "None", "Ok", "Err"].contains(&name.trim_end_matches('_'));
    if is_variant { format!("{name}_") } else { value(name) }
}

fn avoiding(name: &str, taken: &str) -> String {
    if ["self", "Self", "super", "crate", "", taken].contains(&name.trim_end_matches('_')) {
        format!("{name}_")
    } else if KEYWORDS.split_whitespace().any(|keyword| keyword == name) {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

/// `walk_to` is `WalkTo`.
pub fn variant(name: &str) -> String {
    capitalised(name, &["Self", "ALL"])
}

pub fn ty(name: &str) -> String {
    capitalised(name, &TAKEN_TYPES)
}

/// A name that is not in snake case, or whose capitalised form is taken, stays as it is and gains a `_`.
fn capitalised(name: &str, taken: &[&str]) -> String {
    let word = |word: &str| {
        let first = word.chars().next()?;
        if !word.chars().all(|c| c.is_lowercase() || c.is_ascii_digit()) {
            return None;
        }
        let capital: String = first.to_uppercase().collect();
        match first {
            '0'..='9' => Some(format!("_{word}")),
            _ if capital == first.to_string() || capital.to_lowercase() != first.to_string() => None,
            _ => Some(capital + &word[first.len_utf8()..]),
        }
    };
    let joined: Option<String> = name.split('_').map(word).collect();
    joined.filter(|joined| !taken.contains(&joined.as_str())).unwrap_or_else(|| format!("{name}_"))
}

/// An enum's path in the graph's module.
pub fn enum_path(interface: &Interface, id: EnumId) -> String {
    match &interface.enums[id].name {
        EnumName::Declared(name) | EnumName::Key(name) => ty(name),
        EnumName::Field { list, field } => format!("fields::{}::{}", value(list), ty(field)),
        EnumName::Param { task, param } => format!("params::{}::{}", value(task), ty(param)),
    }
}

/// The path of a list's record in the graph's module.
pub fn record_path(interface: &Interface, list: ListId) -> String {
    format!("targets::{}", ty(&interface.lists[list].name))
}

/// A type, where `module` is the path to the graph's module: `self` or `super`.
pub fn type_path(interface: &Interface, ty: Type, module: &str) -> String {
    match ty {
        Type::Float => "f32".to_owned(),
        Type::Int => "i32".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Vec3 => format!("{module}::rt::Vec3"),
        Type::Rotator => format!("{module}::rt::Rotator"),
        Type::Name | Type::Class => format!("{module}::rt::Name"),
        Type::Entity => format!("::core::option::Option<{module}::rt::Entity>"),
        Type::Enum(id) => format!("{module}::{}", enum_path(interface, id)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_names_read_as_rust() {
        assert_eq!(["walk_to", "move", "self", "abort"].map(task), ["walk_to", "r#move", "self_", "abort_"]);
        assert_eq!(
            ["walk_to", "phase_1", "évite", "aB", "brain"].map(ty),
            ["WalkTo", "Phase_1", "Évite", "aB_", "brain_"]
        );
    }

    #[test]
    fn no_two_names_meet() {
        let parts = ["", "_", "a", "A", "1", "ß", "ss", "self", "Self", "abort", "brain", "l_l"];
        let names: std::collections::BTreeSet<String> = (parts.iter())
            .flat_map(|a| parts.iter().flat_map(move |b| parts.map(|c| format!("{a}{b}{c}"))))
            .filter(|name| usgraph_dsl::is_name(name))
            .collect();
        for rename in [value, task, param, variable, variant, ty] {
            assert_eq!(
                names.iter().map(|name| rename(name)).collect::<std::collections::BTreeSet<_>>().len(),
                names.len()
            );
        }
    }
}
