//! Questions about an immune network.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use usgraph_immunity::{Character, Neighbour};

use super::{UsgraphImmunity, UsgraphVec2};
use crate::arguments::{required, write_list};
use crate::result::{Result, UsgraphResult, guard};

/// The most traits that a model can have.
pub const USGRAPH_MAX_TRAITS: usize = 32;
/// The most classes that a model can have.
pub const USGRAPH_MAX_CLASSES: usize = 32;

/// A network's model and progress. The names are in UTF-8, and last as long as the network.
#[repr(C)]
pub struct UsgraphImmunityInfo {
    pub trait_names: [*const c_char; USGRAPH_MAX_TRAITS],
    pub class_names: [*const c_char; USGRAPH_MAX_CLASSES],
    pub trait_count: usize,
    pub class_count: usize,
    /// How many characters it has.
    pub characters: usize,
    /// How many generations have finished.
    pub generations: u64,
    /// Whether usgraph_immunity_advance_generation has begun one and not finished it.
    pub generation_under_way: bool,
    /// The highest value of a trait. A trait over this is ready to be a factor.
    pub trait_max: u8,
}

/// One character. Its arrays are in the model's order, and zero past its `trait_count` or `class_count`.
#[repr(C)]
pub struct UsgraphCharacter {
    pub id: u64,
    pub position: UsgraphVec2,
    /// Its class, as a place in UsgraphImmunityInfo's `class_names`.
    pub class_index: u32,
    /// Each from 0 to the model's `trait_max`.
    pub traits: [u8; USGRAPH_MAX_TRAITS],
    /// How well its traits fit each class, in (0, 1].
    pub class_affinities: [f32; USGRAPH_MAX_CLASSES],
    /// The traits of the clone that won it its class.
    pub memory: [f32; USGRAPH_MAX_TRAITS],
    /// That clone's affinity to the class, or 0 until the character has been through a generation.
    pub memory_affinity: f32,
}

/// One of a character's nearest neighbours.
#[repr(C)]
pub struct UsgraphNeighbour {
    pub id: u64,
    /// Its class, as a place in UsgraphImmunityInfo's `class_names`.
    pub class_index: u32,
    /// The Manhattan distance to it when the list was made.
    pub distance: f32,
    /// How alike the two were then, in (0, 1].
    pub affinity: f32,
    /// Whether they interact. If not, they avoid each other.
    pub interact: bool,
}

fn padded<T: Copy, const N: usize>(items: impl IntoIterator<Item = T>, padding: T) -> [T; N] {
    let mut array = [padding; N];
    array.iter_mut().zip(items).for_each(|(place, item)| *place = item);
    array
}

fn character(immunity: Option<&UsgraphImmunity>, id: u64) -> Result<Character<'_>> {
    Ok(required(immunity, "immunity")?.inner.character(id)?)
}

/// The model's names, and how far the network has come.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_info(
    immunity: Option<&UsgraphImmunity>,
    out: Option<&mut MaybeUninit<UsgraphImmunityInfo>>,
) -> UsgraphResult {
    guard(|| {
        let UsgraphImmunity { inner, trait_names, class_names } = required(immunity, "immunity")?;
        required(out, "out")?.write(UsgraphImmunityInfo {
            trait_names: padded(trait_names.iter().map(|name| name.as_ptr()), std::ptr::null()),
            class_names: padded(class_names.iter().map(|name| name.as_ptr()), std::ptr::null()),
            trait_count: trait_names.len(),
            class_count: class_names.len(),
            characters: inner.len(),
            generations: inner.generations(),
            generation_under_way: inner.generation_under_way(),
            trait_max: inner.model().settings().trait_max,
        });
        Ok(())
    })
}

/// Lists the ids of all characters, in a repeatable order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_immunity_characters(
    immunity: Option<&UsgraphImmunity>,
    out: *mut u64,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
) -> UsgraphResult {
    guard(|| {
        let characters = required(immunity, "immunity")?.inner.characters();
        // SAFETY: the caller passes room for `capacity` items, or a null.
        unsafe { write_list(characters, Character::id, out, capacity, total) }
    })
}

/// The character with this id.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_character(
    immunity: Option<&UsgraphImmunity>,
    id: u64,
    out: Option<&mut MaybeUninit<UsgraphCharacter>>,
) -> UsgraphResult {
    guard(|| {
        let (out, character) = (required(out, "out")?, character(immunity, id)?);
        let ([x, y], memory) = (character.position(), character.memory());
        out.write(UsgraphCharacter {
            id,
            position: UsgraphVec2 { x, y },
            class_index: character.class() as u32,
            traits: padded(character.traits().iter().copied(), 0),
            class_affinities: padded(character.class_affinities(), 0.0),
            memory: padded(memory.iter().flat_map(|memory| memory.traits).copied(), 0.0),
            memory_affinity: memory.map_or(0.0, |memory| memory.affinity),
        });
        Ok(())
    })
}

/// Lists a character's nearest neighbours, nearest first, as of the last generation or refresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_immunity_neighbours(
    immunity: Option<&UsgraphImmunity>,
    id: u64,
    out: *mut UsgraphNeighbour,
    capacity: usize,
    total: Option<&mut MaybeUninit<usize>>,
) -> UsgraphResult {
    guard(|| {
        let convert = |Neighbour { id, class, distance, affinity, interact, .. }| UsgraphNeighbour {
            id,
            class_index: class as u32,
            distance,
            affinity,
            interact,
        };
        let neighbours = character(immunity, id)?.neighbours();
        // SAFETY: the caller passes room for `capacity` items, or a null.
        unsafe { write_list(neighbours, convert, out, capacity, total) }
    })
}

/// How alike any two characters are now, in (0, 1]. Above one half they interact.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_affinity(
    immunity: Option<&UsgraphImmunity>,
    a: u64,
    b: u64,
    out: Option<&mut MaybeUninit<f32>>,
) -> UsgraphResult {
    guard(|| {
        required(out, "out")?.write(required(immunity, "immunity")?.inner.affinity(a, b)?);
        Ok(())
    })
}
