//! The table of examples: the inputs of `usl run`, and what should be picked for each row.

use std::path::Path;

use usgraph_compiler::check::Checked;
use usgraph_compiler::ids::{ChoiceId, Id};
use usgraph_compiler::play::script::{World, value};
use usgraph_compiler::program::Program;
use usgraph_runtime::Entity;
use usgraph_tune::{Example, Wanted};

use crate::columns;
use crate::commands::run::sends;
use crate::error::{Error, Result};
use crate::sheet::Cell;

const MAX_EXAMPLES: usize = 20_000;

/// The examples, and the row of each.
pub fn read(path: &Path, program: &Program, graph: &Path, checked: &Checked) -> Result<(Vec<Example>, Vec<usize>)> {
    let interface = &program.interface;
    let sheet = columns::read(path, interface, &["picked", "send", "send()"])?;
    let picked = columns::own(&sheet, interface, "picked");
    let send = sends::column(&sheet, interface);
    let own = [("picked", picked), ("send", send)];
    let places = columns::places(
        &sheet,
        interface,
        if interface.events.is_empty() && send.is_none() { &own[..1] } else { &own },
    )?;
    let sent: Vec<Cell> =
        sheet.rows().filter_map(|row| Some(row.cell(send?))).filter(|cell| !cell.is_empty()).collect();
    let mut sent = sends::read(graph, checked, &sent)?.into_iter();
    let picked = picked.map_or_else(|| sheet.require("picked"), Ok)?;
    let (mut examples, mut rows, mut unpicked) = (Vec::new(), Vec::new(), Vec::new());
    for row in sheet.rows() {
        let mut world = World::new(interface);
        for (column, place) in places.iter().enumerate().take(row.width()) {
            if let Some(place) = place.filter(|_| !row.cell(column).is_empty()) {
                world.set(place, columns::word(row.cell(column), place.ty(interface), interface)?);
            }
        }
        let event = send.filter(|&column| !row.cell(column).is_empty()).and_then(|_| sent.next());
        let events = Vec::from_iter(event.map(|event| event.read(&world)));
        let cell = row.cell(picked);
        unpicked.extend(cell.is_empty().then_some(row.line()));
        for name in cell.text().split([' ', ',', ';', '\n', '\r']).filter(|name| !name.is_empty()) {
            let (choice, wanted) = pick(program, name, cell)?;
            examples.push(Example { world: world.clone(), events: events.clone(), choice, wanted });
            rows.push(row.line());
        }
        if examples.len() > MAX_EXAMPLES {
            return Err(Error::in_file(path, format_args!("there are more examples than the limit of {MAX_EXAMPLES}")));
        }
    }
    if examples.is_empty() {
        return Err(Error::in_file(path, "no row says what should be `picked`"));
    }
    if let Some(first) = unpicked.first() {
        let count = crate::terminal::counted(unpicked.len(), "row");
        errln!("warning: {}: left out {count} with nothing under `picked`, from row {first}", path.display());
    }
    Ok((examples, rows))
}

/// `CHOICE.EVALUATOR`, `CHOICE.EVALUATOR[ID]` or `CHOICE.none`. The choice may be left out where that leaves no doubt.
fn pick(program: &Program, text: &str, cell: Cell) -> Result<(ChoiceId, Wanted)> {
    let (path, record) =
        text.strip_suffix(']').and_then(|rest| rest.split_once('[')).map_or((text, None), |(a, b)| (a, Some(b)));
    let record = record.map(|id| {
        id.parse().ok().filter(|&id| id < u64::MAX).ok_or_else(|| cell.expected("a record's id in the brackets"))
    });
    let record = record.transpose()?.map(Entity::new);
    let names = |choice: ChoiceId| {
        program.choices[choice].evaluators.iter().map(|&id| program.evaluators[id].name.as_str()).chain(["none"])
    };
    let (choice, name) = match path.split_once('.') {
        Some((choice, name)) => {
            let choices = || program.choices.iter().map(|choice| choice.name.as_str());
            let unknown = || {
                cell.error(format!(
                    "the root leads to no choice {}{}",
                    usgraph_dsl::quoted(choice),
                    value::suggestion(choices(), choice)
                ))
            };
            (ChoiceId::new(value::position(choices(), choice).ok_or_else(unknown)?), name)
        }
        None => {
            let mut owners = program.choices.ids().filter(|&choice| {
                program.choices[choice].original == choice && value::position(names(choice), path).is_some()
            });
            let only = owners
                .next()
                .filter(|_| owners.next().is_none())
                .or((program.choices.len() == 1).then_some(ChoiceId(0)));
            (only.ok_or_else(|| cell.expected("a choice and its evaluator, as in `shift.flee`"))?, path)
        }
    };
    let position = value::position(names(choice), name).ok_or_else(|| {
        let (owner, hint) = (&program.choices[choice].name, value::suggestion(names(choice), name));
        cell.error(format!("`{owner}` has no evaluator {}{hint}", usgraph_dsl::quoted(name)))
    })?;
    let evaluator = program.choices[choice].evaluators.get(position).copied();
    if record.is_some() && evaluator.is_none_or(|id| program.evaluators[id].each.is_none()) {
        return Err(cell.error(format!("`{name}` has no `each`, so it picks no record")));
    }
    Ok((choice, Wanted { evaluator, record }))
}
