//! Indented lines of C++, and users' text made safe for comments and strings.

use std::fmt::Write;

/// Indents by the braces that end and start its lines.
pub struct Code {
    text: String,
    indent: &'static str,
    depth: usize,
}

/// Adds formatted lines to a [`Code`].
macro_rules! put {
    ($code:expr, $($format:tt)*) => { $code.lines(&format!($($format)*)) };
}
pub(crate) use put;

impl Code {
    pub fn new(indent: &'static str) -> Self {
        Self { text: String::new(), indent, depth: 0 }
    }

    /// Leading space in `text` is dropped.
    pub fn lines(&mut self, text: &str) {
        for line in text.split('\n').map(str::trim) {
            if line.is_empty() {
                self.gap();
                continue;
            }
            let scopes = !line.starts_with("//") && !line.starts_with("namespace ") && !line.contains("// namespace");
            if scopes && line.starts_with('}') {
                self.depth -= 1;
                if self.text.ends_with("\n\n") {
                    self.text.pop();
                }
            }
            let outdented = matches!(line, "public:" | "protected:" | "private:");
            let depth = if line.starts_with('#') { 0 } else { self.depth - usize::from(outdented) };
            self.text.extend(std::iter::repeat_n(self.indent, depth).chain([line, "\n"]));
            self.depth += usize::from(scopes && line.ends_with('{'));
        }
    }

    /// An empty line, unless there is one already or a block has just opened.
    pub fn gap(&mut self) {
        if !["\n\n", "{\n", "public:\n", "protected:\n", "private:\n"].iter().any(|end| self.text.ends_with(end)) {
            self.text.push('\n');
        }
    }

    pub fn doc(&mut self, doc: &str) {
        for line in doc.lines() {
            put!(self, "/// {}", comment(line));
        }
    }

    pub fn finish(self) -> String {
        self.text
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
