//! What a graph declares, as names and types. A game ties an edited graph to its own code by comparing these.

use super::writer::Writer;
use crate::interface::{Interface, List, Type, Variable};

pub(super) struct Declared<'a> {
    pub name: &'a str,
    /// Equal exactly if the game's code fits both.
    pub ty: String,
    /// A task's arguments, in scalars.
    pub arguments: usize,
    /// For a key or a field.
    pub variable: Option<&'a Variable>,
    pub fields: Vec<Declared<'a>>,
}

/// The keys, tasks, lists, game's factors and events.
pub(super) fn of(interface: &Interface) -> [Vec<Declared<'_>>; 5] {
    let tasks = interface.tasks.iter().map(|task| {
        let params = task.params.iter().map(|it| format!("{}: {}; ", it.name, spelling(interface, it.ty)));
        let arguments = task.params.iter().map(|it| usize::from(it.ty.parts())).sum();
        Declared { arguments, ..Declared::new(&task.name, params.collect()) }
    });
    let factors = interface.factors.iter().map(|factor| {
        Declared::new(&factor.name, factor.of.map(|list| interface.lists[list].name.clone()).unwrap_or_default())
    });
    [
        interface.keys.iter().map(|key| variable(interface, key)).collect(),
        tasks.collect(),
        interface.lists.iter().map(|it| list(interface, it)).collect(),
        factors.collect(),
        interface.events.iter().map(|event| list(interface, &event.list)).collect(),
    ]
}

fn variable<'a>(interface: &Interface, variable: &'a Variable) -> Declared<'a> {
    Declared { variable: Some(variable), ..Declared::new(&variable.name, spelling(interface, variable.ty)) }
}

fn list<'a>(interface: &Interface, list: &'a List) -> Declared<'a> {
    let fields = list.fields.iter().map(|field| variable(interface, field)).collect();
    Declared { fields, ..Declared::new(&list.name, String::new()) }
}

fn spelling(interface: &Interface, ty: Type) -> String {
    match ty {
        Type::Enum(id) => interface.enums[id].variants.iter().fold("enum".into(), |all, it| all + " " + &it.name),
        plain => format!("{plain:?}").to_lowercase(),
    }
}

impl<'a> Declared<'a> {
    fn new(name: &'a str, ty: String) -> Self {
        Self { name, ty, arguments: 0, variable: None, fields: Vec::new() }
    }

    pub fn write(&self, out: &mut Writer) {
        let named = |out: &mut Writer, it: &Self| [it.name, &it.ty].into_iter().for_each(|text| out.text(text));
        named(out, self);
        out.rows(&self.fields, named);
    }
}
