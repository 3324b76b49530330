//! Turns Unreal's float curves into `curve` declarations, and says what could not be kept exactly. It does no I/O.
//!
//! Every form of input becomes a list of `Curve`s. Each of those is cut into segments over the inputs 0 to 1,
//! which are then written as keys.

mod clipboard;
mod curve;
mod extend;
mod property;
mod segment;
mod table;
mod tree;
mod write;

pub use curve::Mode;
pub use table::Row;
use usgraph_dsl::quoted;

/// The most keys that one import may read or make.
pub const MAX_KEYS: usize = 50_000;

/// What the input itself does not say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// For a curve that has no name of its own.
    pub name: String,
    /// For the keys of a table, which holds no modes.
    pub mode: Mode,
    /// Stretches the times over 0 to 1, and likewise the values if they leave that range.
    pub normalize: bool,
}

/// The declarations, and how they differ from the curves in Unreal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Formatted USL.
    pub text: String,
    /// One sentence for each difference.
    pub notes: Vec<String>,
}

/// An error is a sentence that names the place and the cause.
type Result<T> = std::result::Result<T, String>;

/// Imports property text, JSON, or keys copied in the curve editor. `None` if the text is none of these.
pub fn from_text(text: &str, options: &Options) -> Option<Result<Imported>> {
    let start = text.trim_start();
    let mut notes = Vec::new();
    let curves = if start.starts_with("Begin Object") {
        clipboard::curves(text, &mut notes)
    } else if start.starts_with(['{', '[']) {
        let json = serde_json::from_str(&text.replace('\u{A0}', " "))
            .map_err(|error| format!("the JSON is not valid: {error}"));
        json.and_then(|json| tree::curves(&json, options.mode, &mut notes))
    } else if property::is_property_text(start) {
        property::parse(text).and_then(|value| tree::curves(&value, options.mode, &mut notes))
    } else {
        return None;
    };
    Some(curves.and_then(|curves| write::declarations(curves, options, notes)))
}

/// Imports the rows of a CSV file: `time,value` pairs, or a curve table.
///
/// # Errors
/// A sentence that names the row and the cause.
pub fn from_table(rows: &[Row], options: &Options) -> Result<Imported> {
    let mut notes = Vec::new();
    let curves = table::curves(rows, options.mode, &mut notes)?;
    write::declarations(curves, options, notes)
}
