//! From the bytes that an editor or a spreadsheet saved to text, and back.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
    let (text, encoding, is_malformed) = unmarked_encoding(bytes).decode(bytes);
    match text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text.into_owned()),
        Some(at) => Err(DecodeError {
            line: text[..at].matches('\n').count() + 1,
            cause: {
                let zero = if text[at..].starts_with('\0') { ", as it has a zero byte" } else { "" };
                format!("this is not {} text{zero}; save the file as plain text in UTF-8", encoding.name())
            },
        }),
    }
}

/// Writes `text` in the encoding of `original`, with its byte-order mark if it had one.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or_else(|| (unmarked_encoding(original), 0));
    let mut bytes = original[..mark].to_vec();
    // `encoding_rs` does not write UTF-16.
    match encoding {
        _ if encoding == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    bytes
}

/// The first release read UTF-16 without a mark. There every space, digit and line end has a zero byte on one side.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |side: usize| sample.chunks_exact(2).filter(|unit| unit[side] == 0).count();
    let gather = |side: usize| zeros(side) * 16 > sample.len() && zeros(side) > 4 * zeros(1 - side);
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|(side, _)| gather(*side)).map_or(UTF_8, |(_, encoding)| encoding)
}
