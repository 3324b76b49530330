//! Finding a table's delimiter and header, and splitting it into rows.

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

pub struct Record<'a> {
    pub line: usize,
    /// How many rows of nothing but delimiters came just before it.
    pub hollow: u32,
    /// Up to the last that holds something.
    pub cells: Vec<&'a str>,
}

/// The rows that hold something.
pub struct Records<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    record: csv::StringRecord,
    /// An offset, and its line. The `csv` crate's own count is off after empty lines, and misses a lone CR.
    counted: (usize, usize),
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let text = text.as_bytes();
        let reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
        Self { text, reader, record: csv::StringRecord::new(), counted: (0, 1) }
    }

    pub fn next(&mut self) -> Option<Record<'_>> {
        let mut hollow = 0;
        loop {
            let after_last = self.reader.position().byte() as usize;
            let more = self.reader.read_record(&mut self.record);
            if !more.expect("UTF-8 in memory, with rows of any length, is always read") {
                return None;
            }
            let Some(empty) = self.record.iter().rev().position(|cell| !clean(cell).is_empty()) else {
                hollow += u32::from(self.record.len() > 1);
                continue;
            };
            let width = self.record.len() - empty;
            // `#N/A` and `#REF!` are a spreadsheet's errors, which must not pass for comments.
            let first = clean(&self.record[0]);
            let comment = first.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_uppercase));
            if comment && (width == 1 || first.len() > 1) {
                continue;
            }
            let line = self.line_of_row_after(after_last);
            return Some(Record {
                line,
                hollow,
                cells: self.record.iter().take(width.min(MAX_COLUMNS + 1)).map(clean).collect(),
            });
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
