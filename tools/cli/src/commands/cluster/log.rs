//! Reads a log of deaths into a clustering, a row an entry, so that an entry's id is its row counted from 0.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use usgraph_clustering::{Clustering, Entry, Error as Refusal, Kind};

use crate::error::{Error, Result};
use crate::sheet::{Cell, Row, Sheet};

const POSITION: [&str; 3] = ["x", "y", "z"];
const FACING: [&str; 3] = ["facing_x", "facing_y", "facing_z"];

/// Fewer rows are done before anyone could read a progress bar.
const PROGRESS_FROM: usize = 100_000;

/// Where the log keeps what. Any other column is the game's own business.
pub struct Columns {
    position: [usize; 3],
    time: Option<usize>,
    pub facing: Option<[usize; 3]>,
    pub kind: Option<usize>,
}

pub fn replay(path: &Path, clustering: &mut Clustering) -> Result<Columns> {
    let known =
        |heading: &str| POSITION.iter().chain(&FACING).chain(&["kind", "time"]).any(|name| is_called(heading, name));
    let sheet = Sheet::read(path, known)?;
    let columns = Columns::find(&sheet, clustering.settings().max_age.is_some())?;
    let count = sheet.rows().len();
    let progress = if count < PROGRESS_FROM { ProgressBar::hidden() } else { ProgressBar::new(count as u64) };
    for row in sheet.rows().progress_with(progress.with_finish(ProgressFinish::AndClear)) {
        let entry = columns.entry(row)?;
        let time = columns.time.map_or(Ok(0.0), |column| finite(row.cell(column)))?;
        let inserted = clustering.expire(time).and_then(|_| clustering.insert(entry, time));
        inserted.map_err(|refusal| columns.locate(row, &refusal))?;
    }
    Ok(columns)
}

impl Columns {
    fn find(sheet: &Sheet, ages: bool) -> Result<Self> {
        let column = |name: &str| sheet.header().iter().position(|heading| is_called(heading, name));
        let require = |name: &str| column(name).map_or_else(|| sheet.require(name), Ok);
        let three = |[x, y, z]: [&str; 3]| -> Result<_> { Ok([require(x)?, require(y)?, require(z)?]) };
        let has_facing = FACING.iter().any(|name| column(name).is_some());
        // A game may well have a column of that name for the kind of weapon or of enemy.
        let names_kinds = |&column: &usize| sheet.rows().any(|row| kind(row.cell(column)).is_some());
        Ok(Self {
            position: three(POSITION)?,
            time: ages.then(|| require("time")).transpose()?,
            facing: has_facing.then(|| three(FACING)).transpose()?,
            kind: column("kind").filter(names_kinds),
        })
    }

    fn entry(&self, row: Row) -> Result<Entry> {
        let vector = |[x, y, z]: [usize; 3]| -> Result<_> {
            Ok([finite(row.cell(x))?, finite(row.cell(y))?, finite(row.cell(z))?])
        };
        let kind = match self.kind.map(|column| row.cell(column)).filter(|cell| !cell.is_empty()) {
            Some(cell) => kind(cell).ok_or_else(|| cell.expected("`victim` or `instigator`"))?,
            None => Kind::Victim,
        };
        let facing = self.facing.filter(|columns| columns.iter().any(|&column| !row.cell(column).is_empty()));
        Ok(Entry::new(kind, vector(self.position)?).facing(facing.map_or(Ok([0.0; 3]), vector)?))
    }

    fn locate(&self, row: Row, refusal: &Refusal) -> Error {
        match (refusal, self.time) {
            (Refusal::BadTime { .. }, Some(time)) => {
                row.cell(time).error(format_args!("{refusal}; sort the rows by time"))
            }
            (Refusal::BadPosition { position, limit, .. }, _) => {
                let axis = position.iter().position(|part| part.abs() > *limit).unwrap_or(0);
                row.cell(self.position[axis]).error(refusal)
            }
            _ => row.cell(self.position[0]).error(refusal),
        }
    }
}

/// `Facing X` and `FacingX` are both `facing_x`.
fn is_called(heading: &str, name: &str) -> bool {
    let plain = |text: &str| text.replace(['_', ' ', '.', '-'], "").to_lowercase();
    plain(heading) == plain(name)
}

fn finite(cell: Cell) -> Result<f64> {
    Some(cell.float::<f64>()?).filter(|number| number.is_finite()).ok_or_else(|| cell.expected("a finite number"))
}

fn kind(cell: Cell) -> Option<Kind> {
    let names = [("victim", Kind::Victim), ("instigator", Kind::Instigator), ("killer", Kind::Instigator)];
    names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(cell.text())).map(|(_, kind)| kind)
}
