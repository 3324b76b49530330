//! The events of a graph's component: one list from which both their declarations and their bodies are printed.

use super::names::{record, stem, text, value_type};
use super::parts;
use crate::ids::{FactorId, Id, ListId, TaskId};
use crate::interface::{Interface, Type};

const AGENT: &str = "AAIController* Controller, APawn* Pawn";
const RUNNER: &str = "UsgraphDetail::FRunner::Of(*this)";

pub struct Event {
    pub name: String,
    /// As the Blueprint editor shows it.
    pub title: String,
    pub doc: String,
    pub category: &'static str,
    pub returns: &'static str,
    pub params: String,
    /// The same, with the names that Blueprint shows.
    pub pins: String,
    /// What it does unless it is overridden.
    pub body: String,
}

pub fn all(interface: &Interface) -> Vec<Event> {
    let tasks = interface.tasks.ids().flat_map(|task| of_task(interface, task));
    let factors = interface.factors.ids().map(|factor| of_factor(interface, factor));
    tasks.chain(factors).chain(interface.lists.ids().map(|list| of_list(interface, list))).collect()
}

fn of_task(interface: &Interface, id: TaskId) -> [Event; 3] {
    let task = &interface.tasks[id];
    let own = stem(&task.name);
    let (mut params, mut pins, mut arguments) = (String::new(), String::new(), Vec::new());
    for param in &task.params {
        let name = format!("In_{}", stem(&param.name));
        params += &format!(", {} {name}", value_type(interface, param));
        pins += &format!(", UPARAM(DisplayName = \"{}\") {} {name}", param.name, value_type(interface, param));
        let value = if matches!(param.ty, Type::Enum(_)) { format!("static_cast<uint8>({name})") } else { name };
        arguments.push(format!("UsgraphDetail::FArgument{{{}, UsgraphDetail::FValue({value})}}", text(&param.name)));
    }
    let arguments = arguments.join(", ");
    let event = |verb: &str, doc: &str, first: String, has_arguments: bool, body: String| Event {
        name: format!("{verb}_{own}"),
        title: format!("{verb} {}", task.name),
        doc: format!("{}\n{doc}", task.doc).trim().to_owned(),
        category: "Tasks",
        returns: "void",
        params: format!("{first}{}", if has_arguments { &params } else { "" }),
        pins: format!("{first}{}", if has_arguments { &pins } else { "" }),
        body,
    };
    [
        event(
            "Execute",
            "The task starts. It runs until FinishExecute is called with Run.",
            format!("{AGENT}, FUsgraphRun Run"),
            true,
            format!(
                "{RUNNER}.ExecuteTaskObject({}, {{TaskObject_{own}, TaskClass_{own}}}, Run, {{{arguments}}});",
                id.0
            ),
        ),
        event(
            "Tick",
            "Called in each later tick while the task runs.",
            format!("{AGENT}, FUsgraphRun Run, float DeltaSeconds"),
            true,
            format!("{RUNNER}.TickTaskObject({}, DeltaSeconds, {{{arguments}}});", id.0),
        ),
        event(
            "Abort",
            "The graph has moved on. Pawn is none if it was destroyed.",
            AGENT.into(),
            false,
            format!("{RUNNER}.AbortTaskObject({});", id.0),
        ),
    ]
}

fn of_factor(interface: &Interface, id: FactorId) -> Event {
    let factor = &interface.factors[id];
    let (own, slot) = (stem(&factor.name), interface.tasks.len() + id.index());
    let target = if factor.of.is_some() { "Target.Id.Get()" } else { "nullptr" };
    let params = factor.of.map_or(AGENT.into(), |list| format!("{AGENT}, const {}& Target", record(interface, list)));
    Event {
        name: format!("Factor_{own}"),
        title: format!("Factor {}", factor.name),
        doc: factor.doc.clone(),
        category: "Factors",
        returns: "float",
        pins: params.clone(),
        params,
        body: format!(
            "return {RUNNER}.EvaluateFactorObject({slot}, {{FactorObject_{own}, FactorClass_{own}}}, {}, {target});",
            text(&factor.name)
        ),
    }
}

fn of_list(interface: &Interface, id: ListId) -> Event {
    let list = &interface.lists[id];
    let params = format!("{AGENT}, TArray<{}>& Targets", record(interface, id));
    Event {
        name: format!("List_{}", stem(&list.name)),
        title: format!("List {}", list.name),
        doc: format!("{}\nAdd the records to Targets, which starts empty.", list.doc).trim().to_owned(),
        category: "Targets",
        returns: "void",
        pins: params.clone(),
        params,
        body: parts::filling(list, RUNNER),
    }
}
