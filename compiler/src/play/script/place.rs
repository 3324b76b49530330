//! The names by which a script sets one scalar: `methane`, `exit.x`, `threats.0.distance`.

use super::value::{position, suggestion};
use crate::ids::{FactorId, Id, KeyId, ListId};
use crate::interface::{Cell, Interface, Type, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Key(Cell),
    Factor(FactorId),
    Record { list: ListId, index: usize, part: RecordPart },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordPart {
    Id,
    Field { field: usize, part: u8 },
    Factor(FactorId),
}

impl Place {
    /// Letter case matters only between names that differ in nothing else.
    ///
    /// # Errors
    /// Why the name means nothing, and what to try.
    pub fn find(interface: &Interface, name: &str) -> Result<Self, String> {
        let parts: Vec<&str> = name.split('.').map(str::trim).collect();
        let (first, rest) = (parts[0], &parts[1..]);
        let (keys, factors) = (interface.keys.len(), interface.factors.len());
        let Some(found) = position(Self::first_names(interface), first) else {
            let hint = suggestion(Self::first_names(interface), first);
            return Err(format!("the graph has no key, target list or game's factor of this name{hint}"));
        };
        if found < keys {
            let key = KeyId::new(found);
            Ok(Self::Key(Cell { key, part: part_of(&interface.keys[key], rest)? }))
        } else if found < keys + factors {
            let id = FactorId::new(found - keys);
            match interface.factors[id].of {
                None => scalar(first, rest).map(|()| Self::Factor(id)),
                Some(list) => {
                    Err(format!("this is set for each record, as `{}.0.{first}`", interface.lists[list].name))
                }
            }
        } else {
            Self::in_list(interface, ListId::new(found - keys - factors), rest)
        }
    }

    /// What a name can start with: the keys, the game's factors, then the lists.
    pub fn first_names(interface: &Interface) -> impl Iterator<Item = &str> + Clone {
        let keys = interface.keys.iter().map(|key| key.name.as_str());
        let factors = interface.factors.iter().map(|factor| factor.name.as_str());
        keys.chain(factors).chain(interface.lists.iter().map(|list| list.name.as_str()))
    }

    fn in_list(interface: &Interface, id: ListId, parts: &[&str]) -> Result<Self, String> {
        let list = &interface.lists[id];
        let malformed = || format!("name a record and its field, as `{}.0.id`", list.name);
        let [index, name, rest @ ..] = parts else { return Err(malformed()) };
        let index = index.parse().map_err(|_| malformed())?;
        let factors: Vec<FactorId> =
            interface.factors.ids().filter(|&it| interface.factors[it].of == Some(id)).collect();
        let names = list.fields.iter().map(|field| field.name.as_str()).chain(["id"]);
        let names = names.chain(factors.iter().map(|&factor| interface.factors[factor].name.as_str()));
        let Some(found) = position(names.clone(), name) else {
            return Err(format!("a record of `{}` has no such field{}", list.name, suggestion(names, name)));
        };
        let part = match found.checked_sub(list.fields.len()) {
            None => RecordPart::Field { field: found, part: part_of(&list.fields[found], rest)? },
            Some(0) => scalar(name, rest).map(|()| RecordPart::Id)?,
            Some(past) => scalar(name, rest).map(|()| RecordPart::Factor(factors[past - 1]))?,
        };
        Ok(Self::Record { list: id, index, part })
    }

    /// The type of what is set: a part of a vector or a rotator is a float, and a name is set whole.
    pub fn ty(self, interface: &Interface) -> Type {
        let ty = match self {
            Self::Key(cell) => interface.keys[cell.key].ty,
            Self::Record { list, part: RecordPart::Field { field, .. }, .. } => interface.lists[list].fields[field].ty,
            Self::Record { part: RecordPart::Id, .. } => Type::Entity,
            Self::Factor(_) | Self::Record { part: RecordPart::Factor(_), .. } => Type::Float,
        };
        if ty.is_name() { ty } else { ty.part() }
    }
}

fn part_of(variable: &Variable, rest: &[&str]) -> Result<u8, String> {
    let name = &variable.name;
    let axes @ [a, b, c] = variable.ty.axes() else { return scalar(name, rest).map(|()| 0) };
    let part = axes.iter().position(|axis| matches!(rest, [only] if only.eq_ignore_ascii_case(axis)));
    let what = if variable.ty == Type::Vec3 { "vector" } else { "rotator" };
    part.map(|part| part as u8)
        .ok_or_else(|| format!("a {what} is set by its parts: `{name}.{a}`, `{name}.{b}` and `{name}.{c}`"))
}

fn scalar(name: &str, rest: &[&str]) -> Result<(), String> {
    if rest.is_empty() { Ok(()) } else { Err(format!("`{name}` has no parts")) }
}
