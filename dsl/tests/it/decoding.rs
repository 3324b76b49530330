//! Files in the encodings that editors save.

use usgraph_dsl::{decode, encode_like, parse};

const TEXT: &str = "task größe\r\n// 😀\r\n";

#[test]
fn unicode_encodings_are_read_and_written_back() {
    for text in [TEXT.to_owned(), format!("\u{FEFF}{TEXT}")] {
        let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(decode(&bytes).unwrap(), TEXT);
            assert_eq!(encode_like(&bytes, TEXT), bytes);
        }
    }
    assert_eq!(decode(b"").unwrap(), "");
}

#[test]
fn anything_else_is_refused_with_its_line_and_cause() {
    let cases: [(&[u8], usize, &str); 6] = [
        (b"task a\ntask gr\xF6\xDFe", 2, "not UTF-8 text"),
        (b"\xFF\xFEa\0\n\0b", 2, "not UTF-16LE text"),
        (b"\xFF\xFE\0\xD8a\0", 1, "not UTF-16LE text"),
        (b"\xFF\xFE\0\0a\0\0\0", 1, "not UTF-16LE text"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", 1, "as plain text"),
        (b"task a\ntask b\ntask c\0", 3, "zero byte"),
    ];
    for (bytes, line, cause) in cases {
        let error = decode(bytes).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn invisible_characters_are_spaces() {
    assert_eq!(parse("\u{FEFF}task\u{A0}a\u{200B}\u{202F}task b // c\rtask d").file.items.len(), 3);
}
