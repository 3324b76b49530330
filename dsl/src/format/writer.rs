//! Copies the source's tokens into pieces to print, and places the comments between them.

use super::print::{Piece, print};
use crate::token::{TokenKind, tokens};

/// A token or comment of the source. Commas are not kept, since the layout decides on them.
#[derive(Clone, Copy, Default)]
struct Atom<'a> {
    text: &'a str,
    is_comment: bool,
    /// Line ends since the atom before.
    lines_before: usize,
    after_comma: bool,
}

pub(super) struct Writer<'a> {
    /// Ends in an empty atom.
    atoms: Vec<Atom<'a>>,
    next: usize,
    pieces: Vec<Piece<'a>>,
    line_end: &'static str,
}

/// How the elements between two brackets are set apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    /// `(a, b)`, with a comma after each when broken.
    Commas,
    /// `{ a, b }`, with no commas when broken.
    Braces,
    /// `{ a, b }`, with a comma after each when broken.
    Arms,
    /// Always one to a line.
    Lines,
}

impl<'a> Writer<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut atoms, mut line_end, mut end, mut atom) = (Vec::new(), None, 0, Atom::default());
        let mut read_space = |space: &str| {
            line_end =
                line_end.or_else(|| space.find('\n').map(|at| if space[..at].ends_with('\r') { "\r\n" } else { "\n" }));
            space.matches('\n').count().max(space.matches('\r').count())
        };
        for token in tokens(text) {
            atom.lines_before = atom.lines_before.max(read_space(&text[end..token.span.start]));
            end = token.span.end;
            match &text[token.span.range()] {
                "," => atom.after_comma = true,
                word => {
                    let is_comment = token.kind == TokenKind::Comment;
                    atoms.push(Atom { text: word.trim_end(), is_comment, ..std::mem::take(&mut atom) });
                }
            }
        }
        read_space(&text[end..]);
        atoms.push(Atom { lines_before: 1, ..Atom::default() });
        Self { atoms, next: 0, pieces: Vec::new(), line_end: line_end.unwrap_or("\n") }
    }

    pub fn finish(mut self) -> String {
        self.comments();
        print(&self.pieces, self.line_end)
    }

    fn next_token(&self) -> usize {
        self.next + self.atoms[self.next..].iter().take_while(|atom| atom.is_comment).count()
    }

    pub fn peek(&self) -> &'a str {
        self.atoms[self.next_token()].text
    }

    /// Whether the source has a comma between the last token and the next.
    pub fn at_comma(&self) -> bool {
        self.atoms[self.next..=self.next_token()].iter().any(|atom| atom.after_comma)
    }

    pub fn push(&mut self, piece: Piece<'a>) {
        self.pieces.push(piece);
    }

    pub fn token(&mut self) {
        self.comments();
        self.push(Piece::Text(self.atoms[self.next].text));
        self.next += 1;
    }

    /// The next token, and a space after it.
    pub fn word(&mut self) {
        self.token();
        self.push(Piece::Space);
    }

    /// The next token with a space on either side.
    pub fn infix(&mut self) {
        self.push(Piece::Space);
        self.word();
    }

    pub fn gap(&mut self, gap: Piece<'a>) {
        self.trailing_comments();
        self.push(gap);
    }

    /// A gap between elements, where an empty line of the source is kept.
    pub fn paragraph(&mut self, gap: Piece<'a>) {
        self.gap(gap);
        if self.atoms[self.next].lines_before > 1 {
            self.push(Piece::Blank);
        }
    }

    pub fn group(&mut self, inside: impl FnOnce(&mut Self)) {
        // A comment in front of a group is no reason to break it.
        if !matches!(self.peek(), "(" | "[") {
            self.comments();
        }
        self.push(Piece::Open);
        inside(self);
        self.push(Piece::Close);
    }

    pub fn indented(&mut self, inside: impl FnOnce(&mut Self)) {
        self.push(Piece::Indent);
        inside(self);
        self.push(Piece::Dedent);
    }

    /// Two brackets and the elements between them, which break with the group that the caller has opened.
    pub fn list<T>(&mut self, style: List, elements: &[T], mut element: impl FnMut(&mut Self, &T)) {
        let (edge, between) = match style {
            List::Lines => (Piece::Newline, Piece::Newline),
            _ => (Piece::Gap { spaced: style != List::Commas }, Piece::Gap { spaced: true }),
        };
        self.token();
        if elements.is_empty() && !self.atoms[self.next].is_comment {
            return self.token();
        }
        self.indented(|writer| {
            writer.gap(edge);
            for (index, each) in elements.iter().enumerate() {
                element(writer, each);
                if index + 1 < elements.len() {
                    writer.separator(style);
                    writer.paragraph(between);
                } else if matches!(style, List::Commas | List::Arms) {
                    writer.comments_before_comma();
                    writer.push(Piece::Comma { when_broken: true });
                }
            }
            if !elements.is_empty() {
                writer.trailing_comments();
                let next = writer.atoms[writer.next];
                if next.is_comment && next.lines_before > 1 {
                    writer.paragraph(Piece::Newline);
                }
            }
            writer.comments();
        });
        self.push(edge);
        self.token();
    }

    fn separator(&mut self, style: List) {
        self.comments_before_comma();
        match style {
            // Without its comma, an element in parentheses would look like the arguments of the one before.
            _ if matches!(style, List::Commas | List::Arms) || self.peek() == "(" => self.push(Piece::Text(",")),
            List::Braces => self.push(Piece::Comma { when_broken: false }),
            _ => {}
        }
    }

    /// In `a /* why */, b` the comment belongs to `a`.
    fn comments_before_comma(&mut self) {
        let on_line =
            self.atoms[self.next..].iter().take_while(|atom| atom.text.starts_with("/*") && atom.lines_before == 0);
        let count = on_line.count();
        let before = self.atoms[self.next..=self.next + count].iter().position(|atom| atom.after_comma);
        for _ in 0..before.unwrap_or(0) {
            self.pieces.extend([Piece::Space, Piece::Comment(self.atoms[self.next].text)]);
            self.next += 1;
        }
    }

    /// The comments that end the line of the last token.
    fn trailing_comments(&mut self) {
        let count = self.atoms[self.next..].iter().take_while(|atom| atom.is_comment && atom.lines_before == 0).count();
        if self.next == 0 || count == 0 || self.atoms[self.next + count].lines_before == 0 {
            return;
        }
        for atom in &self.atoms[self.next..self.next + count] {
            if atom.text.starts_with("//") {
                self.pieces.push(Piece::Remark(atom.text));
            } else {
                self.pieces.extend([Piece::Space, Piece::Comment(atom.text)]);
            }
        }
        self.next += count;
        self.push(Piece::Newline);
    }

    /// All the comments up to the next token.
    pub fn comments(&mut self) {
        self.trailing_comments();
        while self.atoms[self.next].is_comment {
            let (comment, after) = (self.atoms[self.next], self.atoms[self.next + 1]);
            let follows_bracket = self.next > 0 && matches!(self.atoms[self.next - 1].text, "(" | "[");
            if comment.lines_before > 0 {
                self.push(Piece::Newline);
            } else if self.next > 0 && !follows_bracket {
                self.push(Piece::Space);
            }
            self.push(Piece::Comment(comment.text));
            let closes = matches!(after.text, ")" | "]" | "}");
            match after.lines_before {
                0 if closes => {}
                0 => self.push(Piece::Space),
                2.. if !closes => self.pieces.extend([Piece::Newline, Piece::Blank]),
                _ => self.push(Piece::Newline),
            }
            self.next += 1;
        }
    }
}
