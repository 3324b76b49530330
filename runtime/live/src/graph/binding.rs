//! Ties an edited graph's keys, tasks and senses to those that the game was compiled with, by name.

use usgraph_program::ids::{FactorId, KeyId, ListId, Table, TaskId};
use usgraph_program::interface::{Cell, Interface, Type, Variable};

/// The compiled number of each thing that a version of the graph declares.
#[derive(Debug)]
pub(crate) struct Binding {
    /// The first cell of each key.
    cells: Table<KeyId, usize>,
    pub tasks: Table<TaskId, u32>,
    pub factors: Table<FactorId, u32>,
    /// Each with the first scalar of each field.
    pub lists: Table<ListId, (u32, Vec<usize>)>,
    /// For each compiled event that the version has: its list there, and where the game gives each of its scalars.
    pub events: Vec<Option<(ListId, Vec<usize>)>>,
}

impl Binding {
    /// The error says what the game lacks. Declarations may be dropped or put in another order.
    pub fn new(edited: &Interface, built: &Interface) -> Result<Self, String> {
        if edited.name != built.name {
            return Err(format!("the graph is now called `{}`", edited.name));
        }
        let same_type = |a: Type, b: Type| match (a, b) {
            (Type::Enum(a), Type::Enum(b)) => {
                let (a, b) = (&edited.enums[a].variants, &built.enums[b].variants);
                a.iter().map(|variant| &variant.name).eq(b.iter().map(|variant| &variant.name))
            }
            _ => a == b,
        };
        let start = |what: &str, wanted: &Variable, known: &[Variable]| {
            let index = find(what, &wanted.name, known.iter().map(|it| &it.name))?;
            if !same_type(wanted.ty, known[index].ty) {
                return Err(format!("the type of the {what} `{}` has changed", wanted.name));
            }
            Ok(known[..index].iter().map(|it| usize::from(it.ty.parts())).sum())
        };
        let keys = built.keys.iter().as_slice();
        let tasks = edited.tasks.iter().map(|task| {
            let index = find("task", &task.name, built.tasks.iter().map(|it| &it.name))? as u32;
            let known = &built.tasks[TaskId(index)].params;
            let same = |(a, b): (&Variable, &Variable)| a.name == b.name && same_type(a.ty, b.ty);
            if known.len() != task.params.len() || !task.params.iter().zip(known).all(same) {
                return Err(format!("the parameters of the task `{}` have changed", task.name));
            }
            Ok(index)
        });
        let lists = edited.lists.iter().map(|list| {
            let index = find("target list", &list.name, built.lists.iter().map(|it| &it.name))? as u32;
            let starts = list.fields.iter().map(|field| start("field", field, &built.lists[ListId(index)].fields));
            Ok((index, starts.collect::<Result<_, String>>()?))
        });
        let factors = edited.factors.iter().map(|factor| {
            let index = find("game's factor", &factor.name, built.factors.iter().map(|it| &it.name))? as u32;
            let known = built.factors[FactorId(index)].of.map(|list| &built.lists[list].name);
            if known != factor.of.map(|list| &edited.lists[list].name) {
                return Err(format!("the list of the game's factor `{}` has changed", factor.name));
            }
            Ok(index)
        });
        let mut events = vec![None; built.events.len()];
        for (id, event) in edited.events() {
            let index = find("event", &event.list.name, built.events.iter().map(|it| &it.list.name))?;
            let mut scalars = Vec::new();
            for field in &event.list.fields {
                let first: usize = start("field", field, &built.events[index].list.fields)?;
                scalars.extend(first..first + usize::from(field.ty.parts()));
            }
            events[index] = Some((id, scalars));
        }
        Ok(Self {
            events,
            cells: edited.keys.iter().map(|key| start("key", key, keys)).collect::<Result<_, _>>()?,
            tasks: tasks.collect::<Result<_, _>>()?,
            lists: lists.collect::<Result<_, String>>()?,
            factors: factors.collect::<Result<_, _>>()?,
        })
    }

    #[inline]
    pub fn cell(&self, cell: Cell) -> usize {
        self.cells[cell.key] + usize::from(cell.part)
    }
}

fn find<'a>(what: &str, name: &str, mut known: impl Iterator<Item = &'a String>) -> Result<usize, String> {
    known.position(|other| other == name).ok_or_else(|| format!("the {what} `{name}` is new"))
}
