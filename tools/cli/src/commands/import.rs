//! `usl import curve`: prints Unreal's float curves as `curve` declarations.

use std::path::{Path, PathBuf};

use usgraph_import::{Mode, Options, Row};

use crate::error::{Error, Result};
use crate::files;
use crate::sheet::Sheet;

/// Turn another tool's data into USL
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Print Unreal's float curves as `curve` declarations
    Curve {
        /// Property text, copied keys, JSON, CSV or a curve table; `-` reads standard input
        file: PathBuf,
        /// The name for a curve that has none in the file [default: the file's name]
        #[arg(long, value_parser = name)]
        name: Option<String>,
        /// How to join the keys of a CSV file or curve table, which holds no modes
        #[arg(long, value_enum, default_value = "linear")]
        mode: KeyMode,
        /// Stretch the times over 0 to 1, and likewise values that leave that range
        #[arg(long)]
        normalize: bool,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KeyMode {
    Linear,
    Constant,
    Cubic,
}

fn name(text: &str) -> std::result::Result<String, &'static str> {
    if usgraph_dsl::is_name(text) {
        Ok(text.to_owned())
    } else {
        Err("use letters, digits and `_`, and no reserved word")
    }
}

pub fn run(Args { what: What::Curve { file, name, mode, normalize } }: Args) -> Result {
    let (file, bytes) = files::read_or_input(&file, usgraph_dsl::limits::MAX_BYTES)?;
    if bytes.starts_with(&[0xC1, 0x83, 0x2A, 0x9E]) {
        return Err(Error::in_file(
            file,
            "this is a binary asset; in Unreal, copy its keys or export it as JSON or CSV",
        ));
    }
    let text = usgraph_dsl::decode(&bytes).map_err(|error| Error::in_file(file, error))?;
    let stem = file.file_stem().filter(|_| file != Path::new(files::INPUT)).unwrap_or_default();
    let mode = match mode {
        KeyMode::Linear => Mode::Linear,
        KeyMode::Constant => Mode::Constant,
        KeyMode::Cubic => Mode::Cubic,
    };
    let options = Options { name: name.unwrap_or_else(|| stem.to_string_lossy().into_owned()), mode, normalize };
    let imported = match usgraph_import::from_text(&text, &options) {
        Some(imported) => imported,
        None => usgraph_import::from_table(&rows(file, &text)?, &options),
    };
    let imported = imported.map_err(|cause| Error::in_file(file, cause))?;
    for note in &imported.notes {
        errln!("warning: {}: {note}", file.display());
    }
    out!("{}", imported.text)
}

fn rows(file: &Path, text: &str) -> Result<Vec<Row>> {
    let sheet = Sheet::parse_numbers(file, text)?;
    let (mut rows, mut count) = (Vec::new(), 0);
    for row in sheet.rows() {
        // A table's names and titles take cells too.
        count += row.width();
        if count > 3 * usgraph_import::MAX_KEYS {
            return Err(Error::in_file(
                file,
                format_args!("there are more keys than the limit of {}", usgraph_import::MAX_KEYS),
            ));
        }
        let cell = |column| {
            let cell = row.cell(column);
            let plain = cell.plain_number()?;
            Ok(if plain.parse::<f64>().is_ok() { plain.into_owned() } else { cell.text().to_owned() })
        };
        rows.push(Row::new(row.line(), (0..row.width()).map(cell).collect::<Result<_>>()?));
    }
    Ok(rows)
}
