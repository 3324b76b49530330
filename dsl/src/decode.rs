//! From the bytes that an editor or a spreadsheet saved to text, and back.

/// Bytes that are not text in an encoding that can be told for certain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    /// The line of the first bad byte, counted from 1.
    pub line: usize,
    /// What is wrong there, and what to do.
    pub cause: String,
}

impl std::fmt::Display for DecodeError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for DecodeError {}

/// Reads UTF-8 or UTF-16 of either byte order, with or without a byte-order mark, which is dropped.
///
/// # Errors
/// For any other encoding, and for data that is not text. A legacy code page is never guessed.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Err(error_after("", "the file is in UTF-32")),
        [b'P', b'K', 3, 4, ..] => Err(error_after("", "the file is a zip archive or a workbook, not text")),
        [0x1F, 0x8B, ..] => Err(error_after("", "the file is compressed with gzip, not text")),
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if zeros_gather_at(1, bytes) => utf16(bytes, u16::from_le_bytes),
        _ if zeros_gather_at(0, bytes) => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }?;
    match text.find('\0') {
        Some(at) => Err(error_after(&text[..at], "there is a zero byte, so the file is not text")),
        None => Ok(text),
    }
}

/// Writes `text` in the encoding of `original`, with its byte-order mark if it had one.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let utf16 = |mark: &[u8], unit: fn(u16) -> [u8; 2]| {
        mark.iter().copied().chain(text.encode_utf16().flat_map(unit)).collect()
    };
    match original {
        [0xEF, 0xBB, 0xBF, ..] => [&original[..3], text.as_bytes()].concat(),
        [0xFF, 0xFE, ..] => utf16(&original[..2], u16::to_le_bytes),
        [0xFE, 0xFF, ..] => utf16(&original[..2], u16::to_be_bytes),
        _ if zeros_gather_at(1, original) => utf16(&[], u16::to_le_bytes),
        _ if zeros_gather_at(0, original) => utf16(&[], u16::to_be_bytes),
        _ => text.as_bytes().to_vec(),
    }
}

/// In UTF-16 every space, digit and line end has a zero byte, always on the same side.
fn zeros_gather_at(side: usize, bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |side: usize| sample.chunks_exact(2).filter(|unit| unit[side] == 0).count();
    zeros(side) * 16 > sample.len() && zeros(side) > 4 * zeros(1 - side)
}

fn utf8(bytes: &[u8]) -> Result<String, DecodeError> {
    let Some(chunk) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    match chunk.invalid().first() {
        None => Ok(chunk.valid().to_owned()),
        Some(_) if bytes.contains(&0) => Err(error_after(chunk.valid(), "the file holds binary data, not text")),
        Some(byte) => {
            let cause =
                format!("byte 0x{byte:02X} is not UTF-8, so the file may be in an encoding such as Windows-1252");
            Err(error_after(chunk.valid(), &cause))
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeError> {
    let mut text = String::with_capacity(bytes.len() / 2);
    for decoded in char::decode_utf16(bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]))) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return Err(error_after(&text, "the UTF-16 text has half of a surrogate pair")),
        }
    }
    if bytes.len() % 2 == 1 {
        return Err(error_after(&text, "the UTF-16 text ends in the middle of a character"));
    }
    Ok(text)
}

fn error_after(read: &str, cause: &str) -> DecodeError {
    DecodeError { line: read.matches('\n').count() + 1, cause: format!("{cause}; save it as UTF-8 text") }
}
