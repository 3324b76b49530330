//! The plugin's ready-made parts. A declaration takes one with a line `@unreal NAME` in its documentation.

use std::collections::BTreeSet;

use super::names::{self, stem};
use crate::interface::{Event, Interface, List, Type, Variable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Task,
    Factor,
    List,
    Event,
}

pub struct Part {
    kind: Kind,
    name: &'static str,
    header: &'static str,
}

const PARTS: [Part; 13] = [
    Part { kind: Kind::Task, name: "MoveTo", header: "UsgraphTask_MoveTo.h" },
    Part { kind: Kind::Task, name: "RotateToFace", header: "UsgraphTask_RotateToFace.h" },
    Part { kind: Kind::Task, name: "PlayMontage", header: "UsgraphTask_PlayMontage.h" },
    Part { kind: Kind::Task, name: "RunEQSQuery", header: "UsgraphTask_RunEQSQuery.h" },
    Part { kind: Kind::Task, name: "RunBehaviorTree", header: "UsgraphTask_RunBehaviorTree.h" },
    Part { kind: Kind::Factor, name: "Distance", header: "UsgraphTargetFactors.h" },
    Part { kind: Kind::Factor, name: "LineOfSight", header: "UsgraphTargetFactors.h" },
    Part { kind: Kind::Factor, name: "DeadlyArea", header: "UsgraphFactor_DeadlyArea.h" },
    Part { kind: Kind::List, name: "Perception", header: "Detail/UsgraphPerception.h" },
    Part { kind: Kind::Event, name: "Seen", header: "UsgraphListener.h" },
    Part { kind: Kind::Event, name: "Lost", header: "UsgraphListener.h" },
    Part { kind: Kind::Event, name: "Heard", header: "UsgraphListener.h" },
    Part { kind: Kind::Event, name: "Damaged", header: "UsgraphListener.h" },
];

/// A field that a part fills, its type as the language and as the program have it, and the member that holds its value.
type Field = (&'static str, &'static str, Type, &'static str);

const PERCEIVED: [Field; 6] = [
    ("position", "vec3", Type::Vec3, "Position"),
    ("distance", "float", Type::Float, "Distance"),
    ("age", "float", Type::Float, "Age"),
    ("seen", "bool", Type::Bool, "bSeen"),
    ("heard", "bool", Type::Bool, "bHeard"),
    ("hostile", "bool", Type::Bool, "bHostile"),
];

const STIMULUS: [Field; 3] = [
    ("source", "entity", Type::Entity, "Source"),
    ("at", "vec3", Type::Vec3, "At"),
    ("strength", "float", Type::Float, "Strength"),
];

fn wanted(doc: &str) -> Option<&str> {
    doc.lines().find_map(|line| line.trim().strip_prefix("@unreal ")).map(str::trim)
}

fn find(kind: Kind, doc: &str) -> Option<&'static Part> {
    PARTS.iter().find(|part| part.kind == kind && Some(part.name) == wanted(doc))
}

/// Each declaration's kind, name and documentation.
fn declarations(interface: &Interface) -> impl Iterator<Item = (Kind, &str, &str)> {
    let tasks = interface.tasks.iter().map(|it| (Kind::Task, &*it.name, &*it.doc));
    let factors = interface.factors.iter().map(|it| (Kind::Factor, &*it.name, &*it.doc));
    tasks.chain(factors).chain(lists(interface).map(|(kind, it)| (kind, &*it.name, &*it.doc)))
}

fn lists(interface: &Interface) -> impl Iterator<Item = (Kind, &List)> {
    let events = interface.events.iter().map(|event| (Kind::Event, &event.list));
    interface.lists.iter().map(|list| (Kind::List, list)).chain(events)
}

/// # Errors
/// If a declaration names a part that is not there, or that cannot serve it.
pub fn check(interface: &Interface) -> Result<(), String> {
    let fault = |name: &str, cause: String| Err(format!("in the graph `{}`, `{name}` {cause}", interface.name));
    for (kind, name, doc) in declarations(interface) {
        if let (Some(wanted), None) = (wanted(doc), find(kind, doc)) {
            let known: Vec<&str> = PARTS.iter().filter(|part| part.kind == kind).map(|part| part.name).collect();
            return fault(name, format!("asks for `@unreal {wanted}`; use one of {}", known.join(", ")));
        }
    }
    for (kind, list) in lists(interface).filter(|(kind, list)| find(*kind, &list.doc).is_some()) {
        let fields: &[Field] = if kind == Kind::List { &PERCEIVED } else { &STIMULUS };
        if let Some(field) = list.fields.iter().find(|field| member(fields, field).is_none()) {
            let known = fields.iter().map(|(name, ty, ..)| format!("{name}: {ty}")).collect::<Vec<_>>().join(", ");
            return fault(&list.name, format!("has the field `{}`, and its part fills only {known}", field.name));
        }
    }
    Ok(())
}

fn member(fields: &[Field], field: &Variable) -> Option<&'static str> {
    fields.iter().find(|(name, _, ty, _)| *name == field.name && *ty == field.ty).map(|field| field.3)
}

pub fn headers(interface: &Interface) -> BTreeSet<&'static str> {
    declarations(interface).filter_map(|(kind, _, doc)| Some(find(kind, doc)?.header)).collect()
}

/// The class that does a task's or a factor's work unless the component names another.
pub fn class(kind: Kind, doc: &str) -> Option<String> {
    find(kind, doc).map(|part| format!("UUsgraph{}_{}", if kind == Kind::Task { "Task" } else { "Factor" }, part.name))
}

/// The body of a list's event, which is empty without a part.
pub fn filling(list: &List, runner: &str) -> String {
    if find(Kind::List, &list.doc).is_none() {
        return String::new();
    }
    let copy = |field: &Variable| {
        Some(format!("Target.Field_{} = Perceived.{};\n", stem(&field.name), member(&PERCEIVED, field)?))
    };
    format!(
        "UsgraphDetail::ForEachPerceived({runner}, [&](const UsgraphDetail::FPerceived& Perceived)
        {{
            auto& Target = Targets.AddDefaulted_GetRef();
            Target.Id = Perceived.Actor;
            {}}});",
        list.fields.iter().filter_map(copy).collect::<String>()
    )
}

/// The kind of stimulus that sends this event.
pub fn stimulus(event: &Event) -> Option<&'static str> {
    find(Kind::Event, &event.list.doc).map(|part| part.name)
}

/// The value of a field of such an event.
pub fn from_stimulus(field: &Variable) -> String {
    let value = format!("Stimulus.{}", member(&STIMULUS, field).expect("the fields were checked"));
    if field.ty == Type::Entity { format!("Cast<{}>({value})", names::class(field).0) } else { value }
}
