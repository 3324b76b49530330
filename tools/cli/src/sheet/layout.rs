//! Finding a table's delimiter and header.

use super::records::{Record, Records};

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
            for _ in 0..HEADER_SEARCH {
                let Some(Record { line, cells, .. }) = records.next() else { break };
                let header: Vec<String> = cells.into_iter().map(str::to_owned).collect();
                let named = header.iter().filter(|name| known(&name.to_lowercase())).count();
                // With no known name, the widest row of words makes for the most useful error.
                let words = header.iter().filter(|name| name.starts_with(char::is_alphabetic)).count();
                if best.as_ref().is_none_or(|(merit, _)| (named, words) > *merit) {
                    best = Some(((named, words), Self { delimiter, header, line }));
                }
            }
        }
        best.map(|(_, layout)| layout)
    }

    /// For a table with no header. Its delimiter is the one that leaves the most rows with a number in every cell
    /// after the first.
    pub fn of_numbers(text: &str) -> Self {
        let numeric_rows = |delimiter: &u8| {
            let mut records = Records::new(text, *delimiter);
            let is_number = |cell: &str| cell.replace(',', ".").replace('−', "-").parse::<f64>().is_ok();
            let mut next =
                || records.next().map(|row| row.cells.len() > 1 && row.cells.into_iter().skip(1).all(is_number));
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
