//! Users' text, made safe for C++ comments and strings.

use std::fmt::Write;

use crate::code::{Code, put};

impl Code {
    /// A user's documentation, as C++ comments.
    pub(crate) fn cpp_doc(&mut self, doc: &str) {
        for line in doc.lines() {
            put!(self, "/// {}", comment(line));
        }
    }
}

/// Text for one line of a `//` comment, from which it cannot escape.
pub fn comment(text: &str) -> String {
    let hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let mut safe = text.replace(hidden, " ").trim().replace("*/", "* /").replace("/*", "/ *");
    // A backslash, or its trigraph, would join the next line to this one. So would the last byte of a character, if
    // MSVC reads the file in a double-byte code page.
    if safe.ends_with('\\') || safe.ends_with("??/") || safe.ends_with(|c: char| !c.is_ascii()) {
        safe.push_str(" .");
    }
    safe
}

/// A literal of the text's UTF-8 bytes, whatever encoding the compiler assumes.
pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        let _ = match byte {
            b'"' | b'\\' | b'?' => write!(literal, "\\{}", byte as char),
            b' '..=b'~' => write!(literal, "{}", byte as char),
            _ => write!(literal, "\\{byte:03o}"),
        };
    }
    literal + "\""
}

#[test]
fn text_stays_text() {
    assert_eq!(comment("a */ \"b\" \\ "), "a * / \"b\" \\ .");
    assert_eq!(comment("a\rint b;??/"), "a int b;??/ .");
    assert_eq!(string("é\"??/\\1"), r#""\303\251\"\?\?/\\1""#);
}
