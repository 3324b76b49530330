//! Splitting a table's text into rows and cells.

use std::io::{Read, Take};

use super::layout::MAX_COLUMNS;

/// The `csv` crate holds a whole row, at eight bytes or more a cell.
const MAX_ROW_BYTES: u64 = 1 << 20;

pub struct Record<'a> {
    pub line: usize,
    /// How many rows of nothing but delimiters came just before it.
    pub hollow: u32,
    /// Up to the last that holds something.
    pub cells: Vec<&'a str>,
    /// With the empty cells at its end.
    pub width: usize,
}

impl<'a> Record<'a> {
    /// What follows the `#` in its first cell, if it could be a comment. `#N/A` and `#REF!` are a spreadsheet's errors,
    /// and a lone `#` before other cells heads a column of row numbers.
    pub fn after_hash(&self) -> Option<&'a str> {
        let rest = self.cells[0].strip_prefix('#').filter(|rest| !rest.starts_with(char::is_uppercase))?;
        (self.cells.len() == 1 || !rest.is_empty()).then_some(rest)
    }
}

/// The rows that hold something.
pub struct Records<'a> {
    text: &'a [u8],
    reader: csv::Reader<Take<&'a [u8]>>,
    record: csv::StringRecord,
    /// An offset, and its line. The `csv` crate's own count is off after empty lines, and misses a lone CR.
    counted: (usize, usize),
    /// Why the rows ended before the text did.
    pub fault: Option<String>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let text = text.as_bytes();
        let reader =
            csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.take(0));
        Self { text, reader, record: csv::StringRecord::new(), counted: (0, 1), fault: None }
    }

    pub fn next(&mut self) -> Option<Record<'_>> {
        let mut hollow = 0;
        loop {
            let after_last = self.reader.position().byte() as usize;
            self.reader.get_mut().set_limit(MAX_ROW_BYTES);
            let more = self.reader.read_record(&mut self.record);
            if let Some(cause) = self.fault_since(after_last) {
                self.fault = Some(format!("row {}: {cause}", self.line_of_row_after(after_last)));
                return None;
            }
            if !more.expect("UTF-8 in memory, with rows of any width, is always read") {
                return None;
            }
            let Some(empty) = self.record.iter().rev().position(|cell| !clean(cell).is_empty()) else {
                hollow += u32::from(self.record.len() > 1);
                continue;
            };
            let width = self.record.len() - empty;
            let line = self.line_of_row_after(after_last);
            return Some(Record {
                line,
                hollow,
                width: self.record.len(),
                cells: self.record.iter().take(width.min(MAX_COLUMNS + 1)).map(clean).collect(),
            });
        }
    }

    /// What is wrong with the row that has just been read. A quote left open would silently swallow the rest.
    fn fault_since(&self, offset: usize) -> Option<&'static str> {
        let rest = &self.text[offset..];
        let last_cell_has_rows =
            || self.record.iter().next_back().is_some_and(|cell| cell.trim().contains(['\r', '\n']));
        if self.reader.get_ref().limit() == 0 {
            Some("it is longer than the limit of 1 MiB; is a quote left open?")
        } else if self.reader.position().byte() as usize == self.text.len()
            && last_cell_has_rows()
            && rest.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
        {
            Some("a quote opens here and is never closed")
        } else {
            None
        }
    }

    fn line_of_row_after(&mut self, offset: usize) -> usize {
        let start = offset + self.text[offset..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let ends_line = |&at: &usize| match self.text[at] {
            b'\r' => self.text.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.counted = (start, self.counted.1 + (self.counted.0..start).filter(ends_line).count());
        self.counted.1
    }
}

/// Without spaces, invisible marks, and the quotes that the `csv` crate keeps if a space came before them.
fn clean(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
