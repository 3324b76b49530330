//! Writes the game's side of a generated graph: its `Tasks` and `Senses`, and its keys as words.

use usgraph_compiler::ids::Id;
use usgraph_compiler::interface::{Interface, Type, Variable};
use usgraph_compiler::program::{Program, Slot, SlotType};
use usgraph_compiler::rust::names;

/// The inside of a module in which `graph` is the generated one.
pub fn glue(interface: &Interface) -> String {
    [blackboard, tasks, records, senses, events].map(|part| part(interface)).concat() + "crowd!();\n"
}

/// A method that gives a brain's slots as words, to stand beside the machine, where they can be seen.
pub fn slots(program: &Program) -> String {
    let word = |slot: &Slot| {
        let ty = match slot.ty {
            SlotType::Float => Type::Float,
            SlotType::Entity => Type::Entity,
            SlotType::U64 => return format!("self.{}, ", slot.place()),
            _ => Type::Int,
        };
        words(ty, &format!("self.{}", slot.place()))
    };
    let (count, words) = (program.slots.len(), program.slots.iter().map(word).collect::<String>());
    format!(
        "impl Brain {{ pub fn slots_for_test(&self) -> [u64; {count}] {{ use crate::game::{{Entity, bits}}; [{words}] }} }}"
    )
}

fn type_name(interface: &Interface, ty: Type) -> String {
    match ty {
        Type::Vec3 => "Vec3".into(),
        Type::Rotator => "Rotator".into(),
        Type::Name | Type::Class => "Name".into(),
        Type::Entity => "Option<Entity>".into(),
        _ => names::type_path(interface, ty, "graph"),
    }
}

/// The parts of a value as words, each followed by a comma.
fn words(ty: Type, value: &str) -> String {
    match ty {
        Type::Float => format!("bits({value}), "),
        Type::Vec3 | Type::Rotator | Type::Name | Type::Class => {
            ty.scalar_names(value).iter().map(|part| words(ty.part(), part)).collect()
        }
        Type::Entity => format!("Entity::to_word({value}), "),
        Type::Int | Type::Bool | Type::Enum(_) => format!("{value} as u32 as u64, "),
    }
}

/// A value from `words`, starting at this position.
fn value(interface: &Interface, ty: Type, at: usize) -> String {
    match ty {
        Type::Float => format!("float(words[{at}])"),
        Type::Int => format!("words[{at}] as i32"),
        Type::Bool => format!("words[{at}] != 0"),
        Type::Vec3 | Type::Rotator | Type::Name | Type::Class => {
            let part = |(member, at)| format!("{member}: {}, ", value(interface, ty.part(), at));
            format!(
                "{} {{ {} }}",
                type_name(interface, ty),
                ty.members().iter().zip(at..).map(part).collect::<String>()
            )
        }
        Type::Entity => format!("Entity::from_word(words[{at}])"),
        Type::Enum(_) => format!("{}::ALL[words[{at}] as usize]", type_name(interface, ty)),
    }
}

fn width(variables: &[Variable]) -> usize {
    variables.iter().map(|variable| usize::from(variable.ty.parts())).sum()
}

fn blackboard(interface: &Interface) -> String {
    let (mut arms, mut parts) = (String::new(), String::new());
    for (id, key) in interface.keys.entries() {
        let field = format!("blackboard.{}", names::value(&key.name));
        let ty = key.ty.part();
        for (part, scalar) in key.ty.scalar_names(&field).iter().enumerate() {
            arms += &format!("Some(words @ [{}, {part}, _]) => {scalar} = {},\n", id.0, value(interface, ty, 2));
        }
        parts += &words(key.ty, &field);
    }
    let count = width(interface.keys.iter().as_slice());
    format!(
        "fn write(blackboard: &mut graph::Blackboard, write: Option<Write>) {{ match write {{ {arms} _ => {{}} }} }}
        fn keys(blackboard: &graph::Blackboard) -> [u64; {count}] {{ [{parts}] }}\n"
    )
}

fn tasks(interface: &Interface) -> String {
    let step = "&mut self, step: &mut Step<graph::Blackboard>";
    let mut text = "impl graph::Tasks for Game {\n".to_owned();
    for (id, task) in interface.tasks.entries() {
        let params = || task.params.iter().enumerate().map(|(at, param)| (format!("param_{at}"), param.ty));
        let signature: String = params().map(|(name, ty)| format!(", {name}: {}", type_name(interface, ty))).collect();
        let args: String = params().map(|(name, ty)| words(ty, &name)).collect();
        text += &format!(
            "fn {}({step}{signature}) -> Status {{
                let (status, effect) = self.call(step.agent, {}, step.first, step.ticket, &[{args}]);
                write(step.blackboard, effect);
                status
            }}\n",
            names::task(&task.name),
            id.0
        );
    }
    text + &format!(
        "fn abort({step}, task: graph::Task) {{
            let task = graph::Task::ALL.iter().position(|known| *known == task).unwrap();
            write(step.blackboard, self.aborted(step.agent, task, step.ticket));
        }} }}\n"
    )
}

fn events(interface: &Interface) -> String {
    let mut arms = String::new();
    for (index, event) in interface.events.iter().enumerate() {
        let fields = &event.list.fields;
        let args: String =
            (0..fields.len()).map(|at| value(interface, fields[at].ty, width(&fields[..at])) + ", ").collect();
        arms += &format!("{index} => brain.{}({args}),\n", names::send(&event.list.name));
    }
    format!("fn send(brain: &mut graph::Brain, event: u64, words: &[u64]) {{ match event {{ {arms} _ => {{}} }} }}\n")
}

fn records(interface: &Interface) -> String {
    let mut arms = String::new();
    for (id, list) in interface.lists.entries() {
        let field = |(at, field): (usize, &Variable)| {
            format!("{}: {}, ", names::value(&field.name), value(interface, field.ty, 1 + width(&list.fields[..at])))
        };
        let (record, fields) = (names::record_path(interface, id), list.fields.iter().enumerate().map(field));
        arms += &format!(
            "{} => {{
                let mut all = Vec::new();
                for words in records {{ all.push(graph::{record} {{ id: Entity::from_word(words[0]).unwrap(), {} }}); }}
                Box::new(all)
            }}\n",
            id.0,
            fields.collect::<String>()
        );
    }
    format!(
        "fn typed(list: usize, records: &[Vec<u64>]) -> Box<dyn Any> {{ match list {{ {arms} _ => Box::new(()) }} }}\n"
    )
}

fn senses(interface: &Interface) -> String {
    if interface.factors.is_empty() && interface.lists.is_empty() {
        return String::new();
    }
    let agent = "&self, agent: usize, _: &graph::Blackboard";
    let mut text = "impl graph::Senses for Game {\n".to_owned();
    for (id, list) in interface.lists.entries() {
        let (record, number) = (names::record_path(interface, id), id.0);
        text += &format!(
            "fn {}({agent}, mut visit: impl FnMut(graph::{record})) {{
                for &record in Game::typed(self, agent, {number}) {{ visit(record) }}
            }}\n",
            names::value(&list.name)
        );
        // Every other agent's list is handed over as a slice.
        text.extend(names::slice(interface, &list.name).map(|name| {
            format!(
                "fn {name}({agent}) -> Option<&[graph::{record}]> {{
                    if agent % 2 == 0 {{ Some(Game::typed(self, agent, {number})) }} else {{ None }}
                }}\n"
            )
        }));
    }
    for (id, factor) in interface.factors.entries() {
        let name = names::value(&factor.name);
        text += &match factor.of {
            None => format!("fn {name}({agent}) -> f32 {{ Game::factor(self, agent, {}) }}\n", id.0),
            Some(list) => format!(
                "fn {name}({agent}, record: &graph::{}) -> f32 {{
                    let words = self.records(agent, {}).iter().find(|words| words[0] == Entity::to_word(Some(record.id)));
                    float(words.unwrap()[{}])
                }}\n",
                names::record_path(interface, list),
                list.0,
                1 + width(&interface.lists[list].fields) + id.index()
            ),
        };
    }
    text + "}\n"
}
