//! The columns of a table of inputs, each of which sets a key, a game's factor or a part of a record.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use usgraph_compiler::expr::Word;
use usgraph_compiler::interface::{Interface, Type};
use usgraph_compiler::play::script::{Place, value};

use crate::error::Result;
use crate::sheet::{Cell, Sheet, is_number};

/// `own` names the command's own columns, such as `tick`.
pub fn read(path: &Path, interface: &Interface, own: &[&str]) -> Result<Sheet> {
    let names: HashSet<String> = Place::first_names(interface).map(str::to_lowercase).collect();
    Sheet::read(path, |name| own.contains(&name) || name.split('.').next().is_some_and(|first| names.contains(first)))
}

/// One of the command's own columns. A key of that name is set by a column in other letter case, such as `Tick`.
pub fn own(sheet: &Sheet, interface: &Interface, name: &str) -> Option<usize> {
    sheet.column(name).filter(|&at| sheet.header()[at] == name || Place::find(interface, &sheet.header()[at]).is_err())
}

/// What each column sets. One that has nothing to do with the graph, such as `Remarks`, is left out with a warning.
pub fn places(sheet: &Sheet, interface: &Interface, own: &[(&str, Option<usize>)]) -> Result<Vec<Option<Place>>> {
    let (mut seen, mut unknown) = (HashMap::new(), Vec::new());
    let mut places = vec![None; sheet.header().len()];
    let absent = own.iter().filter(|(_, column)| column.is_none()).map(|(name, _)| *name);
    for (column, name) in sheet.header().iter().enumerate() {
        if name.is_empty() || own.iter().any(|(_, at)| *at == Some(column)) {
            continue;
        }
        let mut refuse_a_slip = |cause: String| {
            let meant = Place::first_names(interface).chain(absent.clone());
            let is_prose = || sheet.rows().all(|row| !is_value(row.cell(column).text(), interface));
            match near_miss(meant, name) {
                Some(meant) if !is_prose() => {
                    let is_own = absent.clone().any(|name| name == meant);
                    Err(sheet.header_error(column, if is_own { format!("did you mean `{meant}`?") } else { cause }))
                }
                _ => {
                    unknown.push((column, cause));
                    Ok(())
                }
            }
        };
        match Place::find(interface, name) {
            Ok(place) => match seen.insert(place, column) {
                Some(earlier) => {
                    return Err(sheet.header_error(column, format!("column {} sets the same", earlier + 1)));
                }
                None => places[column] = Some(place),
            },
            Err(cause) => refuse_a_slip(cause)?,
        }
    }
    if let Some((column, cause)) = unknown.first().filter(|_| seen.is_empty()) {
        return Err(sheet.header_error(*column, cause));
    }
    for (column, _) in unknown {
        sheet.header_warning(column, "the graph has nothing of this name, so the column is left out");
    }
    Ok(places)
}

/// The name that a heading misspells, or starts with, as `methane (%)` and `exit_x` do.
fn near_miss<'a>(names: impl Iterator<Item = &'a str> + Clone, heading: &str) -> Option<&'a str> {
    let lower = heading.to_lowercase();
    let starts = |name: &&str| {
        lower.strip_prefix(&name.to_lowercase()).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let stem = heading.split(['.', '(', '[']).next().unwrap_or(heading).trim();
    names.clone().find(starts).or_else(|| value::nearest(names, stem))
}

fn is_value(text: &str, interface: &Interface) -> bool {
    let mut types = [Type::Bool, Type::Entity].into_iter().chain(interface.enums.ids().map(Type::Enum));
    let is_name = interface.names.values().any(|name| name.eq_ignore_ascii_case(text));
    is_name || is_number(text) || types.any(|ty| value::parse(interface, ty, text).is_ok())
}

pub fn word(cell: Cell, ty: Type, interface: &Interface) -> Result<Word> {
    let text = match ty {
        Type::Bool | Type::Enum(_) | Type::Name | Type::Class => cell.text().into(),
        Type::Int | Type::Entity => cell.plain_whole_number()?,
        Type::Float | Type::Vec3 | Type::Rotator => cell.plain_number()?,
    };
    value::parse(interface, ty, &text).map_err(|expected| cell.expected(expected))
}
