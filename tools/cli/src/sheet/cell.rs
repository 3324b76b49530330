//! Reading one cell as a number.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use usgraph_dsl::quoted;

use super::Sheet;
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) text: &'a str,
}

impl<'a> Cell<'a> {
    pub fn text(self) -> &'a str {
        self.text
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// An error that names the file, the row and the column.
    pub fn error(self, cause: impl Display) -> Error {
        self.sheet.error(self.line, self.column, cause)
    }

    /// An error that says what the cell should have held, such as "a number".
    pub fn expected(self, what: impl Display) -> Error {
        let found = if self.is_empty() { "an empty cell".into() } else { quoted(self.text) };
        self.error(format_args!("expected {what}, found {found}"))
    }

    /// An `f32` or an `f64`, which may be NaN or infinite.
    pub fn float<T: FromStr>(self) -> Result<T> {
        self.plain_number()?.parse().map_err(|_| self.expected("a number"))
    }

    /// A whole number of any integer type. `3.0` counts, since spreadsheets write that.
    pub fn int<T: TryFrom<i128>>(self) -> Result<T> {
        let text = self.plain_whole_number()?;
        let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 1e9;
        let whole = text.parse().ok().or_else(|| text.parse().ok().filter(exact).map(|number| number as i128));
        let whole = whole.ok_or_else(|| self.expected("a whole number"))?;
        T::try_from(whole).map_err(|_| self.error(format_args!("{whole} is out of range")))
    }

    /// The text with a decimal point and an ASCII minus, if it is a number at all.
    pub fn plain_number(self) -> Result<Cow<'a, str>> {
        self.plain(false)
    }

    /// The same where a whole number is due. There `1.000` is likelier to be a thousand.
    pub fn plain_whole_number(self) -> Result<Cow<'a, str>> {
        self.plain(true)
    }

    fn plain(self, is_whole: bool) -> Result<Cow<'a, str>> {
        if self.sheet.decimals.is_in_doubt(self.text, is_whole) {
            let (whole, fraction) = (self.text.replace([',', '.'], ""), format!("{}0", self.text));
            let hint = format!("write {whole} or {fraction}");
            return Err(self.error(format_args!("`{}` may hold decimals or thousands; {hint}", self.text)));
        }
        Ok(match self.text.contains([',', '−']) {
            true => self.text.replace(',', ".").replace('−', "-").into(),
            false => self.text.into(),
        })
    }
}

/// Which decimal marks the file's numbers show beyond doubt. That settles what `1,234` means, or that nothing does.
pub struct Decimals {
    semicolons: bool,
    comma: bool,
    point: bool,
}

impl Decimals {
    pub fn new(delimiter: u8) -> Self {
        Self { semicolons: delimiter == b';', comma: false, point: false }
    }

    pub fn observe(&mut self, cell: &str) {
        match mark(cell) {
            Some((',', false)) => self.comma = true,
            Some(('.', false)) => self.point = true,
            _ => {}
        }
    }

    fn is_in_doubt(&self, cell: &str, is_whole: bool) -> bool {
        match mark(cell) {
            Some((',', true)) => self.point || !(self.comma || (self.semicolons && !is_whole)),
            Some(('.', true)) => !self.point && (self.comma || self.semicolons || is_whole),
            _ => false,
        }
    }
}

/// With either decimal mark.
pub fn is_number(cell: &str) -> bool {
    cell.replace(',', ".").replace('−', "-").parse::<f64>().is_ok()
}

/// The one mark in a number, and whether it stands where a thousands separator could.
fn mark(cell: &str) -> Option<(char, bool)> {
    let digits = cell.trim_start_matches(['-', '+', '−']);
    let (before, after) = digits.split_once([',', '.'])?;
    let numeric = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let grouped = before.len() <= 3 && !before.starts_with('0') && after.len() == 3;
    (numeric(before) && numeric(after)).then(|| (char::from(digits.as_bytes()[before.len()]), grouped))
}
