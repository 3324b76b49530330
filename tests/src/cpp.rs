//! Writes the C++ game that plays each trial, on top of `drivers/driver.hpp`.

use usgraph_compiler::cpp::names::{member, name, record_type, send, slice, type_name};
use usgraph_compiler::cpp::{header_name, namespace};
use usgraph_compiler::interface::{Interface, Type, Variable};
use usgraph_compiler::program::{Program, Slot, SlotType};

use crate::Trial;

/// A program that plays the trials in order.
pub fn main(trials: &[Trial]) -> String {
    let (games, plays) = games(trials);
    format!("{games}int main() {{\ndriver::read_input();\n{}}}\n", plays.concat())
}

/// Each trial's game, and the statement that plays each.
pub fn games(trials: &[Trial]) -> (String, Vec<String>) {
    let (mut text, mut plays) = ("#include \"driver.hpp\"\n".to_owned(), Vec::new());
    for (number, trial) in trials.iter().enumerate() {
        let (interface, space) = (&trial.program.interface, namespace(&trial.program.interface));
        text += &format!("#include \"{}\"\n", header_name(interface));
        text += &format!(
            "struct Game{number} : driver::Game {{\n{}{}{}}};\n",
            members(interface, &space),
            slices(trial, &space),
            slots(&trial.program)
        );
        plays.push(format!("driver::play<{space}::Brain, {space}::Blackboard, Game{number}>();\n"));
    }
    (text, plays)
}

/// The driver calls it if `DRIVER_SLOTS` is defined.
fn slots(program: &Program) -> String {
    let put = |slot: &Slot| match slot.ty {
        SlotType::U8 | SlotType::U16 | SlotType::U32 => format!("driver::put(driver::Word{{Own.{}}});\n", slot.place()),
        _ => format!("driver::put(Own.{});\n", slot.place()),
    };
    let puts: String = program.slots.iter().map(put).collect();
    format!(
        "template <class Whole> static void ReportSlots(const Whole& Outside) {{\nconst auto& Own = usgraph::detail::Inside::state(Outside);\n{puts}}}\n"
    )
}

/// A third of the lists are handed over as slices. The trial's name says which, so a seed plays the same alone.
fn slices(Trial { name: trial, program, .. }: &Trial, space: &str) -> String {
    let (interface, offset) = (&program.interface, trial.bytes().map(u32::from).sum::<u32>());
    let lists = interface.lists.entries().filter(|(id, _)| (id.0 + offset).is_multiple_of(3));
    let member = lists.map(|(id, list)| {
        let record = format!("{space}::{}", record_type(interface, id));
        format!(
            "usgraph::Slice<{record}> {}(std::size_t Index, const {space}::Blackboard& Keys) const {{
                return driver::collect<{record}>([&](const auto& Visit) {{ this->{}(Index, Keys, Visit); }});
            }}\n",
            slice(&list.name),
            name(&list.name)
        )
    });
    member.collect()
}

fn scalars(variable: &Variable) -> impl Iterator<Item = String> {
    (0..variable.ty.parts()).map(|part| member(&variable.name, variable.ty, part))
}

fn events(interface: &Interface, space: &str) -> String {
    let mut calls = String::new();
    for (index, event) in interface.events.iter().enumerate() {
        let (mut args, mut at) = (Vec::new(), 0);
        for field in &event.list.fields {
            let scope = if matches!(field.ty, Type::Enum(_)) { format!("{space}::") } else { String::new() };
            args.push(format!("driver::taken<{scope}{}>(Words + {at})", type_name(interface, field.ty)));
            at += field.ty.parts();
        }
        calls += &format!("if (Event == {index}) Own.{}({});\n", send(&event.list.name), args.join(", "));
    }
    let params = [&format!("{space}::Brain& Own"), "driver::Word Event", "const driver::Word* Words"];
    format!("static void Send({}) {{\n{calls}}}\n", params.map(|it| format!("[[maybe_unused]] {it}")).join(", "))
}

fn members(interface: &Interface, space: &str) -> String {
    assert!(interface.tasks.len().max(interface.factors.len()).max(interface.lists.len()) <= 64);
    let (mut assign, mut report) = (String::new(), String::new());
    for (id, key) in interface.keys.entries() {
        for (part, scalar) in scalars(key).enumerate() {
            assign +=
                &format!("if (Words[0] == {} && Words[1] == {part}) driver::take(Keys.{scalar}, Words[2]);\n", id.0);
        }
        report += &format!("driver::put(Keys.{});\n", name(&key.name));
    }
    let keys = format!("{space}::Blackboard&");
    let mut text = format!(
        "static void Assign([[maybe_unused]] {keys} Keys, [[maybe_unused]] const driver::Word* Words) {{\n{assign}}}
        static void Report([[maybe_unused]] const {keys} Keys) {{\n{report}}}\n"
    );
    text += &events(interface, space);
    for (id, task) in interface.tasks.entries() {
        let head = format!("usgraph::Status {}({space}::Step& Step, Types... Values)", name(&task.name));
        text += &format!("template <class... Types> {head} {{ return Perform({}, Step, Values...); }}\n", id.0);
    }
    for (id, factor) in interface.factors.entries() {
        let head = format!("float {}([[maybe_unused]] std::size_t Index, const {keys}", name(&factor.name));
        text += &match factor.of.map(|list| format!("{space}::{}", record_type(interface, list))) {
            None => format!("{head}) const {{ return Agents[Index].factors[{}]; }}\n", id.0),
            Some(record) => format!(
                "{head}, const {record}& Item) const {{
                    return usgraph::detail::as_float(static_cast<const driver::Row<{record}>&>(Item).factors[{}]);
                }}\n",
                id.0
            ),
        };
    }
    for (id, list) in interface.lists.entries() {
        let record = format!("{space}::{}", record_type(interface, id));
        let fields = ["id".to_owned()].into_iter().chain(list.fields.iter().flat_map(scalars));
        let fields: String = fields.map(|field| format!("driver::take(Item.{field}, *Item.factors++);\n")).collect();
        // Both ways of taking the visitor get their turn.
        let (template, visitor) = match id.0 % 2 {
            0 => ("template <class Visitor>", "Visitor".to_owned()),
            _ => ("", format!("usgraph::Visitor<{record}>")),
        };
        text += &format!(
            "{template} void {}(std::size_t Index, const {keys}, {visitor} Visit) const {{
                const driver::Word* Words = Agents[Index].lists[{}];
                for (driver::Word At = 0; Words && At < Words[0]; ++At) {{
                    driver::Row<{record}> Item{{{{}}, Words + 2 + At * Words[1]}};
                    {fields}Visit(Item);
                }}
            }}\n",
            name(&list.name),
            id.0
        );
    }
    text
}
