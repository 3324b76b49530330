//! Finding a table's delimiter and header.

use super::cell::is_number;
use super::records::Records;

/// As many as a spreadsheet has.
pub const MAX_COLUMNS: usize = 16_384;

/// How many rows with text are looked at for the header.
const HEADER_SEARCH: usize = 30;

/// On a tie the earlier wins, so that a table of one column may have decimal commas.
const DELIMITERS: [u8; 4] = *b"\t;,|";

pub struct Layout {
    pub delimiter: u8,
    pub header: Vec<String>,
    pub line: usize,
}

impl Layout {
    /// None if there is no row at all.
    pub fn detect(text: &str, known: &impl Fn(&str) -> bool) -> Option<Self> {
        let mut best = None;
        for delimiter in DELIMITERS {
            let mut records = Records::new(text, delimiter);
            let mut rows = 0;
            while let Some(record) = records.next().filter(|_| rows < HEADER_SEARCH) {
                let mut header: Vec<String> = record.cells.iter().map(|cell| (*cell).to_owned()).collect();
                // NumPy and gnuplot write the header as a comment.
                let comment = record.after_hash().inspect(|rest| header[0] = rest.trim().to_owned());
                let named = header.iter().filter(|name| known(&name.to_lowercase())).count();
                // With no known name, the widest row of words makes for the most useful error.
                let words = header.iter().filter(|name| name.starts_with(char::is_alphabetic)).count();
                let merit = (comment.is_none() && named > 0, named, words);
                if (comment.is_none() || named > 0) && best.as_ref().is_none_or(|(best, _)| merit > *best) {
                    best = Some((merit, Self { delimiter, header, line: record.line }));
                }
                rows += usize::from(comment.is_none());
            }
        }
        best.map(|(_, layout)| layout)
    }

    /// For a table with no header. Its delimiter is the one that leaves the most rows with a number in a cell after
    /// the first.
    pub fn of_numbers(text: &str) -> Self {
        let numeric_rows = |delimiter: &u8| {
            let mut records = Records::new(text, *delimiter);
            let mut next = || loop {
                let row = records.next()?;
                if row.after_hash().is_none_or(|rest| !rest.starts_with(' ') && row.cells.len() > 1) {
                    return Some(row.cells.into_iter().skip(1).any(is_number));
                }
            };
            (0..HEADER_SEARCH).filter(|_| next() == Some(true)).count()
        };
        let best = DELIMITERS.into_iter().rev().max_by_key(numeric_rows).filter(|best| numeric_rows(best) > 0);
        let letters = |column: usize| {
            let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1)).collect::<Vec<_>>();
            places.iter().rev().map(|place| char::from(b'A' + (place % 26) as u8)).collect()
        };
        Self { delimiter: best.unwrap_or(b','), header: (0..MAX_COLUMNS).map(letters).collect(), line: 0 }
    }
}
