//! The numbers, texts and rows that a machine file is made of.

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    /// As LEB128.
    pub fn number(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = u32>) {
        numbers.into_iter().for_each(|number| self.number(number));
    }

    /// Each is 0 for none, or else the index plus 1.
    pub fn optional(&mut self, indexes: impl IntoIterator<Item = Option<u32>>) {
        self.numbers(indexes.into_iter().map(|index| index.map_or(0, |index| index + 1)));
    }

    /// A NUL, which only a comment can hold, becomes a space, as it does in generated C++.
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.bytes.extend(text.bytes().map(|byte| if byte == 0 { b' ' } else { byte }));
    }

    pub fn rows<T>(&mut self, rows: &[T], write: impl Fn(&mut Self, &T)) {
        self.number(rows.len() as u64);
        rows.iter().for_each(|row| write(self, row));
    }
}
