//! Hot reload in C++: a graph's machine as bytes, and the header with which a running game takes them up.
//!
//! An instruction knows no word of USL, so a new word needs nothing here. `runtime/cpp`'s `reload_*.hpp` read and run
//! what this writes.

mod code;
pub mod cpp;
mod declarations;
mod functions;
mod layout;
mod statements;
mod values;
mod writer;

use self::writer::Writer;
use crate::program::Program;
use crate::record::{Description, Widths};

/// How a machine file starts, in every version.
pub const MAGIC: &str = "usgraph machine ";
const VERSION: u32 = 1;

/// What is added to the name of a graph's file.
pub const SUFFIX: &str = ".machine";

/// The contents of `FILE.usl.machine`.
pub fn bytes(program: &Program, description: &Description) -> Vec<u8> {
    let mut body = Writer::default();
    body.text(&program.interface.name);
    body.text(&description.pieces().collect::<String>());
    for sort in declarations::of(&program.interface) {
        body.rows(&sort, |body, declared| declared.write(body));
    }
    body.rows(&Widths::of(program).slots, |body, &width| body.number(width));
    layout::write(&mut body, &crate::layout::layout(program));
    functions::flatten(program, &crate::machine::without_lanes(program)).write(&mut body);

    let fnv = body.bytes.iter().fold(0x811c_9dc5, |sum: u32, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let head = [body.bytes.len() as u32, fnv].map(u32::to_le_bytes);
    [format!("{MAGIC}{VERSION}\n").as_bytes(), head.as_flattened(), &body.bytes].concat()
}
