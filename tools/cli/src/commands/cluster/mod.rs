//! `usl cluster`: turns a playtest's log of deaths into deadly areas and a map.

mod log;
mod map;
mod report;

use std::path::PathBuf;

use usgraph_clustering::{Clustering, Settings};

use crate::error::{Error, Result};
use crate::files;

/// Find the deadly areas in a log of deaths
#[derive(clap::Args)]
pub struct Args {
    /// A table with the columns x, y and z; optionally kind (victim or instigator), time, and facing_x, facing_y
    /// and facing_z
    #[arg(value_name = "DEATHS.csv")]
    deaths: PathBuf,
    /// The radius of every area, in the log's units
    #[arg(long, default_value_t = Settings::default().radius, value_name = "R", allow_negative_numbers = true)]
    radius: f64,
    /// Forget deaths at this age, in the units of the time column
    #[arg(long, value_name = "AGE", allow_negative_numbers = true)]
    max_age: Option<f64>,
    /// How to print the areas
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also draw a map
    #[arg(long, value_parser = files::svg_path, value_name = "FILE.svg")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// The deadliest first
    #[default]
    Table,
    /// By id, each with its members: the data rows, counted from 0
    Json,
}

pub fn run(args: Args) -> Result {
    let mut settings = Settings::default().radius(args.radius);
    settings.max_age = args.max_age;
    let mut clustering = Clustering::new(settings).map_err(Error::usage)?;
    let columns = log::replay(&args.deaths, &mut clustering)?;
    if let Some(svg) = &args.svg {
        let title = args.deaths.file_name().unwrap_or_default().to_string_lossy();
        files::write(svg, map::draw(&clustering, &title))?;
    }
    match args.format {
        Format::Table => out!("{}", report::table(&clustering, &columns)),
        Format::Json => outln!("{}", report::json(&clustering, &columns)),
    }
}
