//! Telling a comment from a row whose label starts with `#`, such as the match `#1041`.

use super::Sheet;
use super::cell::is_number;
use super::records::Record;

/// The rows that start with `#` and are otherwise shaped like data.
#[derive(Default)]
pub struct Doubts {
    first_read: Option<usize>,
    read: usize,
    first_skipped: Option<usize>,
}

impl Doubts {
    /// For a table whose first column may hold any label.
    pub fn is_comment(&mut self, record: &Record, sheet: &Sheet) -> bool {
        let Some(rest) = record.after_hash() else { return false };
        let has_header = sheet.header_line > 0;
        let has_numbers = record.cells[1..].iter().any(|cell| is_number(cell));
        let is_full = record.cells.len() > 1 && record.width == sheet.header.len();
        // Without a header, a number in the first column is a time, and the row has been switched off.
        if !(has_numbers || is_full) || (!has_header && is_number(rest.trim())) {
            return true;
        }
        if rest.starts_with(char::is_whitespace) {
            self.first_skipped = self.first_skipped.or((has_numbers && is_full).then_some(record.line));
            return true;
        }
        self.first_read.get_or_insert(record.line);
        self.read += 1;
        false
    }

    /// Where every row starts with `#`, there is no doubt.
    pub fn warnings(&self, rows: usize) -> Vec<String> {
        let read = self.first_read.filter(|_| self.read < rows).map(|line| {
            format!(
                "row {line} starts with `#`, and is read as data, as are others like it; delete it if it is a comment"
            )
        });
        let skipped = self.first_skipped.map(|line| {
            format!(
                "row {line} starts with `# `, and is skipped, as are others like it; remove the space if it is data"
            )
        });
        read.into_iter().chain(skipped).collect()
    }
}
