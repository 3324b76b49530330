//! Curves in the rows of a CSV file: a row for each key, or a curve table with a row for each curve.

use crate::curve::{Curve, Mode, number};
use crate::{Result, quoted};

/// A row of a CSV file that holds something.
#[derive(Clone, Debug)]
pub struct Row {
    line: usize,
    cells: Vec<String>,
    /// Where each cell stands in the file, once others have been taken out.
    columns: Vec<usize>,
}

impl Row {
    /// `line` counts from 1. The cells run up to the last that is not empty, and numbers have a decimal point.
    pub fn new(line: usize, cells: Vec<String>) -> Self {
        Self { line, cells, columns: Vec::new() }
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn number(&self, column: usize) -> Result<f64> {
        number(self.cell(column)).ok_or_else(|| {
            let found =
                if self.cell(column).is_empty() { "an empty cell".to_owned() } else { quoted(self.cell(column)) };
            format!(
                "row {}, column {}: expected a number, found {found}",
                self.line,
                self.columns.get(column).unwrap_or(&column) + 1
            )
        })
    }

    fn numbers_after_name(&self) -> Result<Vec<f64>> {
        (1..self.cells.len()).map(|column| self.number(column)).collect()
    }
}

pub(crate) fn curves(rows: &[Row], mode: Mode, notes: &mut Vec<String>) -> Result<Vec<Curve>> {
    // Titles and headings come before the first number.
    let start = rows.iter().position(|row| row.cell(0) == "---" || row.cells.iter().any(|cell| number(cell).is_some()));
    let start =
        start.ok_or("there is no curve in it: expected property text, JSON, rows of `time,value` or a curve table")?;
    let (headings, rows) = (rows[..start].last(), &rows[start..]);
    let time =
        headings.filter(|it| it.cells.len() > 1).and_then(|it| it.cells.iter().position(|cell| names_time(cell)));
    let starts_with_time =
        |row: &Row| number(row.cell(0)).is_some() && (row.line == rows[0].line || row.cells.len() <= 2);
    let has_time = time.is_some_and(|time| rows[0].cell(0) != "---" && number(rows[0].cell(time)).is_some());
    if has_time || rows.iter().take(2).any(starts_with_time) {
        match headings.filter(|headings| headings.cells.len() >= rows[0].cells.len()) {
            Some(headings) => {
                let (headings, rows) = without_remarks(headings, rows, 0, notes);
                key_rows(Some(&headings), &rows, mode)
            }
            None => key_rows(None, rows, mode),
        }
    } else {
        let (header, rows) = without_remarks(&rows[0], &rows[1..], 1, notes);
        curve_rows(&header, &rows, mode, notes)
    }
}

/// Takes out each column, from `first` on, that has a word for its heading and no number below.
fn without_remarks(headings: &Row, rows: &[Row], first: usize, notes: &mut Vec<String>) -> (Row, Vec<Row>) {
    let mut has_number = vec![false; headings.cells.len()];
    for row in rows.iter().chain([headings]) {
        has_number.iter_mut().zip(&row.cells).for_each(|(has, cell)| *has |= number(cell).is_some());
    }
    let is_remark = |column: usize| column >= first && has_number.get(column) == Some(&false);
    let remarks: Vec<usize> = (0..has_number.len()).filter(|column| is_remark(*column)).collect();
    // What is left must be a curve, or else the words are the fault to report.
    if headings.cells.len() - remarks.len() < 2 {
        return (headings.clone(), rows.to_vec());
    }
    let note =
        |&column: &usize| format!("the column {} holds no numbers, and is left out", quoted(headings.cell(column)));
    notes.extend(remarks.iter().filter(|&&column| !headings.cell(column).is_empty()).map(note));
    let without = |row: &Row| {
        let kept = row.cells.iter().enumerate().filter(|(column, _)| !is_remark(*column));
        let (columns, cells) = kept.map(|(column, cell)| (column, cell.clone())).unzip();
        Row { line: row.line, cells, columns }
    };
    (without(headings), rows.iter().map(without).filter(|row| row.cells.iter().any(|cell| !cell.is_empty())).collect())
}

/// Unreal's form has one column of values. Under a row of headings there may be several.
fn key_rows(headings: Option<&Row>, rows: &[Row], mode: Mode) -> Result<Vec<Curve>> {
    let time = headings.and_then(|headings| headings.cells.iter().position(|it| names_time(it))).unwrap_or(0);
    // The one column of values is headed `value` or the like, which is no name for a curve.
    let headings = headings.filter(|headings| headings.cells.len() > 2);
    let width = headings.map_or(2, |headings| headings.cells.len());
    if let Some(row) = rows.iter().find(|row| row.cells.len() > width) {
        let hint = "a number with a decimal comma needs quotes, and several curves need a row of headings";
        return Err(format!("row {}: expected {width} cells, found {}; {hint}", row.line, row.cells.len()));
    }
    let curve = |column| {
        let points = rows.iter().map(|row| Ok([row.number(time)?, row.number(column)?])).collect::<Result<Vec<_>>>()?;
        Ok(Curve::through(headings.map(|headings| headings.cell(column)), points, mode))
    };
    (0..width).filter(|column| *column != time).map(curve).collect()
}

/// `Time` or `time (s)`, but not a curve such as `Time Pressure`.
fn names_time(heading: &str) -> bool {
    heading.split(['(', '[']).next().is_some_and(|name| name.trim().eq_ignore_ascii_case("time"))
}

fn curve_rows(header: &Row, rows: &[Row], mode: Mode, notes: &mut Vec<String>) -> Result<Vec<Curve>> {
    let times = header.numbers_after_name()?;
    if times.is_empty() {
        return Err(format!("row {}: expected the table's times after its first cell", header.line));
    }
    let mut sorted = times.clone();
    sorted.sort_by(f64::total_cmp);
    if let Some(twice) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(format!("row {}: the time {} heads two columns", header.line, twice[0]));
    }
    let mut curves = Vec::new();
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        let values = row.numbers_after_name()?;
        if values.len() == times.len() {
            let points = times.iter().zip(values).map(|(time, value)| [*time, value]);
            curves.push(Curve::through(Some(row.cell(0)), points, mode));
        } else {
            // Unreal exports every row under the times of the longest, whether they are its own or not.
            let (name, counts) = (quoted(row.cell(0)), format!("{} values for {} times", values.len(), times.len()));
            notes.push(format!("row {}: {name} is left out, since it has {counts}; export it by itself", row.line));
        }
    }
    if curves.is_empty() {
        return Err(format!("row {}: no row below has a name and a value for each of these times", header.line));
    }
    Ok(curves)
}
