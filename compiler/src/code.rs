//! Indented lines of generated code, for every back end.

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
            let directive = line.starts_with('#') && !line.starts_with("#[");
            let depth = if directive { 0 } else { self.depth - usize::from(outdented) };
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

    pub fn finish(self) -> String {
        self.text
    }
}
