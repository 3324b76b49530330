//! A family: graphs that share one interface, so that one game serves them all and one brain can be any of them.

use std::collections::HashMap;

use crate::ids::{EnumId, ListId, Table};
use crate::interface::{EnumName, Event, GameFactor, Interface, List, Task, Type, Variable};
use crate::play::script::value;
use crate::program::{Choice, Evaluator, Program};
use crate::source::{Sources, Span};

/// A crowd is sorted by graph into as many groups.
pub const MOST_GRAPHS: usize = 32;

/// The interface that has all that any of these graphs declares.
///
/// # Errors
/// If two of them mean different things by one name, with both places.
pub fn interface(name: &str, graphs: &[(&Program, &Sources)]) -> Result<Interface, String> {
    let names: Vec<&str> = graphs.iter().map(|(program, _)| &*program.interface.name).collect();
    if !usgraph_dsl::is_name(name) {
        return Err(format!("a family's name is a word such as `people`, and {name:?} is not"));
    } else if !(1..=MOST_GRAPHS).contains(&names.len()) {
        return Err(format!("the family `{name}` has {} graphs, and must have from 1 to {MOST_GRAPHS}", names.len()));
    }
    for (index, own) in names.iter().enumerate() {
        if names[..index].iter().chain([&name]).any(|other| other.to_lowercase() == own.to_lowercase()) {
            return Err(format!("the family `{name}` has the name `{own}` twice, counting its own; rename one"));
        }
    }
    let doc = format!("The family of the graphs `{}`.", names.join("`, `"));
    let mut union =
        Union { all: Interface { name: name.to_owned(), doc, ..Interface::default() }, known: HashMap::new() };
    graphs.iter().try_for_each(|&(program, sources)| union.add(&program.interface, sources))?;
    Ok(union.all)
}

struct Union {
    all: Interface,
    /// By a namespace of generated code and a name in it.
    known: HashMap<(&'static str, String), Known>,
}

struct Known {
    /// All that generated code takes from the declaration.
    meaning: String,
    place: String,
    /// In its table of the union.
    index: usize,
}

impl Union {
    fn add(&mut self, own: &Interface, sources: &Sources) -> Result<(), String> {
        let Self { all, known } = self;
        own.names.values().for_each(|text| _ = all.learn(text));
        // Gives the declaration's index in the union. `next` says that it is new.
        let mut meet = |space: &'static str, name: &str, meaning: String, span: Span, next: usize| {
            let place = format!("{}:{}", sources[span.file].name, sources[span.file].line(span.start));
            let new = Known { meaning: meaning.clone(), place: place.clone(), index: next };
            let first = known.entry((space, name.to_owned())).or_insert(new);
            if first.meaning == meaning {
                return Ok(first.index);
            }
            Err(format!(
                "{place}: `{name}` is {meaning} here, but {} at {}; the graphs of a family must agree, so declare it once, in a library",
                first.meaning, first.place
            ))
        };
        let mut enums: Table<EnumId, EnumId> = Table::default();
        for declared in own.enums.iter() {
            let (space, name) = enum_name(&declared.name);
            let variants: Vec<&str> = declared.variants.iter().map(|variant| &*variant.name).collect();
            let index =
                meet(space, &name, format!("`enum {{ {} }}`", variants.join(", ")), declared.span, all.enums.len())?;
            enums.push(if index == all.enums.len() { all.enums.push(declared.clone()) } else { EnumId(index as u32) });
        }
        let moved = |variable: &Variable| match variable.ty {
            Type::Enum(id) => Variable { ty: Type::Enum(enums[id]), ..variable.clone() },
            _ => variable.clone(),
        };
        let moved_list = |list: &List| List { fields: list.fields.iter().map(moved).collect(), ..list.clone() };
        let listed =
            |variables: &[Variable]| variables.iter().map(|it| describe(own, it)).collect::<Vec<_>>().join(", ");
        for key in own.keys.iter() {
            if meet("key", &key.name, format!("`{}`", describe(own, key)), key.span, all.keys.len())? == all.keys.len()
            {
                all.keys.push(moved(key));
            }
        }
        let mut lists: Table<ListId, ListId> = Table::default();
        for list in own.lists.iter() {
            let index = meet(
                "call",
                &list.name,
                format!("`targets {{ {} }}`", listed(&list.fields)),
                list.span,
                all.lists.len(),
            )?;
            lists.push(if index == all.lists.len() { all.lists.push(moved_list(list)) } else { ListId(index as u32) });
        }
        for event @ Event { list, .. } in &own.events {
            let meaning = format!("`event {{ {} }}`", listed(&list.fields));
            if meet("call", &list.name, meaning, list.span, all.events.len())? == all.events.len() {
                all.events.push(Event { list: moved_list(list), ..event.clone() });
            }
        }
        for factor in own.factors.iter() {
            let meaning =
                factor.of.map_or("a factor".to_owned(), |list| format!("a factor of `{}`", own.lists[list].name));
            if meet("call", &factor.name, meaning, factor.span, all.factors.len())? == all.factors.len() {
                all.factors.push(GameFactor { of: factor.of.map(|list| lists[list]), ..factor.clone() });
            }
        }
        for task in own.tasks.iter() {
            if meet("call", &task.name, format!("`task({})`", listed(&task.params)), task.span, all.tasks.len())?
                == all.tasks.len()
            {
                all.tasks.push(Task { params: task.params.iter().map(moved).collect(), ..task.clone() });
            }
        }
        Ok(())
    }
}

fn enum_name(name: &EnumName) -> (&'static str, String) {
    match name {
        EnumName::Declared(name) | EnumName::Key(name) => ("enum", name.clone()),
        EnumName::Field { list, field } => ("field", format!("{list}.{field}")),
        EnumName::Param { task, param } => ("parameter", format!("{task}.{param}")),
    }
}

/// Its name, its type, and its default unless that is the type's own.
fn describe(interface: &Interface, variable: &Variable) -> String {
    let ty = match variable.ty {
        Type::Enum(id) => enum_name(&interface.enums[id].name).1,
        other => format!("{other:?}").to_lowercase(),
    };
    let value = value::text(interface, variable.ty, &variable.default);
    // Two graphs may spell one name differently.
    let value = if variable.ty.is_name() { value.to_ascii_lowercase() } else { value };
    let default = if variable.default.iter().all(|word| word.0 == 0) { String::new() } else { format!(" = {value}") };
    format!("{}: {ty}{default}", variable.name)
}

/// The number in `shared` of each of a graph's tasks.
pub fn task_numbers(own: &Interface, shared: &Interface) -> Vec<usize> {
    let numbers: HashMap<&str, usize> = shared.tasks.iter().map(|task| &*task.name).zip(0..).collect();
    own.tasks.iter().map(|task| numbers[&*task.name]).collect()
}

/// Each choice of these graphs that has evaluators, with all that any of them gives a choice of its name.
pub fn choices<'a>(programs: &[&'a Program]) -> Vec<(&'a Choice, Vec<&'a Evaluator>)> {
    let (mut found, mut places) = (Vec::<(&Choice, Vec<&Evaluator>)>::new(), foldhash::HashMap::default());
    let mut seen = foldhash::HashSet::default();
    for program in programs {
        for evaluator in program.evaluators.iter() {
            let choice = &program.choices[evaluator.choice];
            let place = *places.entry(&choice.name).or_insert(found.len());
            if place == found.len() {
                found.push((choice, Vec::new()));
            }
            if seen.insert((place, &evaluator.name)) {
                found[place].1.push(evaluator);
            }
        }
    }
    found
}
