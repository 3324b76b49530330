//! Making, changing and saving an immune network.

mod query;

use std::ffi::CString;
use std::mem::MaybeUninit;

use usgraph_immunity::{Model, Network};

use crate::arguments::{array, required};
use crate::bytes::UsgraphBytes;
use crate::result::{UsgraphResult, c_string, guard};

/// Characters with drifting traits, a class, and neighbours to seek or avoid.
pub struct UsgraphImmunity {
    inner: Network,
    trait_names: Vec<CString>,
    class_names: Vec<CString>,
}

/// A point on the map.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UsgraphVec2 {
    pub x: f32,
    pub y: f32,
}

impl From<UsgraphVec2> for [f32; 2] {
    fn from(UsgraphVec2 { x, y }: UsgraphVec2) -> Self {
        [x, y]
    }
}

impl UsgraphImmunity {
    fn boxed(inner: Network) -> *mut Self {
        let [trait_names, class_names] = [inner.model().traits(), inner.model().classes()]
            .map(|names| names.iter().map(|name| c_string(name)).collect());
        Box::into_raw(Box::new(Self { inner, trait_names, class_names }))
    }
}

/// Runs a change to the network, whose own result is of no use to C.
fn change(
    immunity: Option<&mut UsgraphImmunity>,
    body: impl FnOnce(&mut Network) -> crate::result::Result,
) -> UsgraphResult {
    guard(|| body(&mut required(immunity, "immunity")?.inner))
}

/// Makes an empty network with the preset's nine traits and six classes.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_new(
    seed: u64,
    out: Option<&mut MaybeUninit<*mut UsgraphImmunity>>,
) -> UsgraphResult {
    guard(|| {
        required(out, "out")?.write(UsgraphImmunity::boxed(Network::new(Model::space(), seed)));
        Ok(())
    })
}

/// Makes an empty network with the game's own traits, classes and settings, from the contents of a TOML file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_immunity_new_from_toml(
    toml: *const std::ffi::c_char,
    size: usize,
    seed: u64,
    out: Option<&mut MaybeUninit<*mut UsgraphImmunity>>,
) -> UsgraphResult {
    guard(|| {
        // SAFETY: the caller passes a valid array or a null.
        let contents = unsafe { array(toml.cast::<u8>(), size, "toml") }?;
        required(out, "out")?.write(UsgraphImmunity::boxed(Network::new(Model::from_toml(contents)?, seed)));
        Ok(())
    })
}

/// Frees a network. A null is left alone.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_free(immunity: Option<Box<UsgraphImmunity>>) {
    drop(immunity);
}

/// Adds a character with random traits, under an id of the game's choosing.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_spawn(
    immunity: Option<&mut UsgraphImmunity>,
    id: u64,
    position: UsgraphVec2,
) -> UsgraphResult {
    change(immunity, |network| Ok(network.spawn(id, position).map(drop)?))
}

/// Adds a character with these traits, in the model's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_immunity_spawn_with(
    immunity: Option<&mut UsgraphImmunity>,
    id: u64,
    position: UsgraphVec2,
    traits: *const u8,
    count: usize,
) -> UsgraphResult {
    change(immunity, |network| {
        // SAFETY: the caller passes a valid array or a null.
        Ok(network.spawn_with(id, position, unsafe { array(traits, count, "traits") }?).map(drop)?)
    })
}

/// Replaces a character with a new one under the same id.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_respawn(
    immunity: Option<&mut UsgraphImmunity>,
    id: u64,
    position: UsgraphVec2,
) -> UsgraphResult {
    change(immunity, |network| Ok(network.respawn(id, position).map(drop)?))
}

/// Removes a character.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_remove(immunity: Option<&mut UsgraphImmunity>, id: u64) -> UsgraphResult {
    change(immunity, |network| Ok(network.remove(id)?))
}

/// Moves a character. Lists of neighbours follow at the next generation or refresh.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_set_position(
    immunity: Option<&mut UsgraphImmunity>,
    id: u64,
    position: UsgraphVec2,
) -> UsgraphResult {
    change(immunity, |network| Ok(network.set_position(id, position)?))
}

/// Gives a character other traits, and the class nearest to them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_immunity_set_traits(
    immunity: Option<&mut UsgraphImmunity>,
    id: u64,
    traits: *const u8,
    count: usize,
) -> UsgraphResult {
    // SAFETY: the caller passes a valid array or a null.
    change(immunity, |network| Ok(network.set_traits(id, unsafe { array(traits, count, "traits") }?)?))
}

/// Runs a whole generation, or the rest of the one under way.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_generation(immunity: Option<&mut UsgraphImmunity>) -> UsgraphResult {
    change(immunity, |network| {
        network.generation();
        Ok(())
    })
}

/// Does about `characters` characters' worth of a generation, starting one if none is under way. However it is
/// spread over frames, the result is the same, and shows only when `out_finished` is set to true.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_advance_generation(
    immunity: Option<&mut UsgraphImmunity>,
    characters: usize,
    out_finished: Option<&mut MaybeUninit<bool>>,
) -> UsgraphResult {
    change(immunity, |network| {
        required(out_finished, "out_finished")?.write(network.advance_generation(characters));
        Ok(())
    })
}

/// Finds and labels everyone's nearest neighbours again. It changes no trait or class.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_refresh_neighbours(immunity: Option<&mut UsgraphImmunity>) -> UsgraphResult {
    change(immunity, |network| {
        network.refresh_neighbours();
        Ok(())
    })
}

/// Saves the whole state, the model and a generation under way included, in the same format as the Rust crate.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_immunity_save(
    immunity: Option<&UsgraphImmunity>,
    out: Option<&mut MaybeUninit<UsgraphBytes>>,
) -> UsgraphResult {
    guard(|| {
        required(out, "out")?.write(required(immunity, "immunity")?.inner.save().into());
        Ok(())
    })
}

/// Makes a network that goes on exactly as the saved one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn usgraph_immunity_load(
    data: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<*mut UsgraphImmunity>>,
) -> UsgraphResult {
    guard(|| {
        // SAFETY: the caller passes a valid array or a null.
        let bytes = unsafe { array(data, size, "data") }?;
        required(out, "out")?.write(UsgraphImmunity::boxed(Network::load(bytes)?));
        Ok(())
    })
}
