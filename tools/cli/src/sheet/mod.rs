//! The one CSV reader. It takes tables as spreadsheets and people save them, and its errors name the file, the row
//! and the column.

mod cell;
mod comments;
mod layout;
mod records;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use cell::Decimals;
pub use cell::{Cell, is_number};
use comments::Doubts;
use layout::Layout;
use records::{Record, Records};
use usgraph_dsl::quoted;

use crate::error::{Error, Result};

const MAX_ROWS: usize = 4_000_000;
const MAX_CELLS: usize = 16_000_000;

/// A header and the rows below it. Cells are trimmed; titles, `#` comments and empty rows are left out.
pub struct Sheet {
    path: PathBuf,
    header: Vec<String>,
    header_line: usize,
    decimals: Decimals,
    /// The text of all cells, back to back, so that a large table costs little more than its file.
    text: String,
    /// Where each cell starts in `text`, and where the last ends.
    bounds: Vec<u32>,
    /// Each row's line, how many hollow rows came before it, and where its cells end in `bounds`.
    rows: Vec<(u32, u32, u32)>,
    /// About rows that could be read in two ways.
    warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    line: usize,
    hollow: u32,
    bounds: &'a [u32],
}

impl Sheet {
    /// `known` says whether a cell is the name of a column, in any letter case: it is given lower case. The row near
    /// the top with the most such names is the header. Columns of other names are the caller's to refuse or skip.
    pub fn read(path: &Path, known: impl Fn(&str) -> bool) -> Result<Self> {
        Self::parse(path, &crate::files::read_text(path)?, known).inspect(Self::warn)
    }

    fn warn(&self) {
        self.warnings.iter().for_each(|warning| errln!("warning: {}: {warning}", self.path.display()));
    }

    fn parse(path: &Path, text: &str, known: impl Fn(&str) -> bool) -> Result<Self> {
        let Some(layout) = Layout::detect(text, &known) else {
            let mut records = Records::new(text, b',');
            records.next();
            let empty = || "the file is empty; its first row should name the columns".into();
            return Err(Error::in_file(path, records.fault.unwrap_or_else(empty)));
        };
        Self::with_layout(path, text, layout, known)
    }

    /// A table of numbers that has no header. Its columns are lettered as in a spreadsheet, and every row is kept.
    pub fn parse_numbers(path: &Path, text: &str) -> Result<Self> {
        Self::with_layout(path, text, Layout::of_numbers(text), |_| false).inspect(Self::warn)
    }

    fn with_layout(path: &Path, text: &str, layout: Layout, known: impl Fn(&str) -> bool) -> Result<Self> {
        let mut sheet = Self {
            path: path.to_owned(),
            header: layout.header,
            header_line: layout.line,
            decimals: Decimals::new(layout.delimiter),
            text: String::new(),
            bounds: vec![0],
            rows: Vec::new(),
            warnings: Vec::new(),
        };
        for (column, name) in sheet.header.iter().enumerate().take(layout::MAX_COLUMNS) {
            if known(&name.to_lowercase()) && sheet.header[..column].contains(name) {
                return Err(sheet.header_error(column, "an earlier column has the same name"));
            }
        }
        if sheet.header.len() > layout::MAX_COLUMNS {
            return Err(Error::in_file(path, format_args!("there are more than {} columns", layout::MAX_COLUMNS)));
        }
        let mut records = Records::new(text, layout.delimiter);
        let (mut hollow, mut doubts) = (0, Doubts::default());
        let first_is_read = known(&sheet.header[0].to_lowercase());
        while let Some(record) = records.next() {
            if record.line > layout.line {
                hollow += record.hollow;
                if first_is_read && record.after_hash().is_some() || doubts.is_comment(&record, &sheet) {
                    continue;
                }
                sheet.push(Record { hollow: std::mem::take(&mut hollow), ..record })?;
            }
            if sheet.rows.len() > MAX_ROWS || sheet.bounds.len() > MAX_CELLS + 1 {
                return Err(Error::in_file(path, "the table is past the limit of 4 million rows or 16 million cells"));
            }
        }
        sheet.warnings = doubts.warnings(sheet.rows.len());
        if !first_is_read && layout.line > 0 {
            sheet.drop_total();
        }
        records.fault.map_or(Ok(sheet), |fault| Err(Error::in_file(path, fault)))
    }

    /// A spreadsheet's last row may sum the others up.
    fn drop_total(&mut self) {
        let is_total = |row: &Row| {
            let label = row.cell(0).text().trim_end_matches(':').to_lowercase();
            ["total", "totals", "grand total", "sum", "average", "mean"].contains(&label.as_str())
        };
        if let Some(line) = self.rows().last().filter(is_total).map(Row::line) {
            self.warnings.push(format!("row {line} is left out as a total; if it is data, give it another label"));
            self.rows.pop();
        }
    }

    fn push(&mut self, Record { line, hollow, cells, .. }: Record) -> Result {
        // Tables that were joined end to end repeat their header.
        if cells == self.header {
            return Ok(());
        }
        for (column, cell) in cells.into_iter().enumerate() {
            if !cell.is_empty() && self.header.get(column).is_none_or(String::is_empty) {
                let hint = "name the column, or put the number in quotes if it has a decimal comma";
                return Err(self.error(line, column, format_args!("{} has no heading; {hint}", quoted(cell))));
            }
            if column < self.header.len() {
                self.decimals.observe(cell);
                self.text.push_str(cell);
                self.bounds.push(self.text.len() as u32);
            }
        }
        self.rows.push((line as u32, hollow, self.bounds.len() as u32));
        Ok(())
    }

    /// The names of the columns as the file writes them. A column with an empty name holds nothing.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The column of exactly this name, or else the first that differs from it only in letter case.
    pub fn column(&self, name: &str) -> Option<usize> {
        let lower = name.to_lowercase();
        let exact = self.header.iter().position(|heading| heading == name);
        exact.or_else(|| self.header.iter().position(|heading| heading.to_lowercase() == lower))
    }

    /// As `column`, for one that must be there.
    pub fn require(&self, name: &str) -> Result<usize> {
        self.column(name).ok_or_else(|| {
            let found: Vec<String> = self.header.iter().take(12).map(|heading| quoted(heading)).collect();
            let (line, found) = (self.header_line, found.join(", "));
            Error::in_file(&self.path, format_args!("row {line}: there is no column `{name}`, only {found}"))
        })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().enumerate().map(|(index, &(line, hollow, end))| {
            let start = index.checked_sub(1).map_or(0, |earlier| self.rows[earlier].2 - 1);
            Row { sheet: self, line: line as usize, hollow, bounds: &self.bounds[start as usize..end as usize] }
        })
    }

    pub fn header_error(&self, column: usize, cause: impl Display) -> Error {
        self.error(self.header_line, column, cause)
    }

    pub fn header_warning(&self, column: usize, cause: impl Display) {
        errln!("warning: {}: column {}: {cause}", self.path.display(), quoted(&self.header[column]));
    }

    fn error(&self, line: usize, column: usize, cause: impl Display) -> Error {
        let name = self.header.get(column).filter(|name| !name.is_empty());
        let column = name.map_or_else(|| (column + 1).to_string(), |name| quoted(name));
        Error::in_file(&self.path, format_args!("row {line}, column {column}: {cause}"))
    }
}

impl<'a> Row<'a> {
    /// Its line in the file, counted from 1, which is also its number in a spreadsheet.
    pub fn line(self) -> usize {
        self.line
    }

    /// How many rows of nothing but delimiters were left out just before it.
    pub fn hollow_before(self) -> u32 {
        self.hollow
    }

    /// No cell from this column on holds anything.
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// A row that ends early has empty cells from there on.
    pub fn cell(self, column: usize) -> Cell<'a> {
        let bounds = self.bounds.get(column..column + 2);
        let text = bounds.map_or("", |bounds| &self.sheet.text[bounds[0] as usize..bounds[1] as usize]);
        Cell { sheet: self.sheet, line: self.line, column, text }
    }
}
