//! Chooses line breaks: a group stays on one line if it fits, and otherwise breaks at each of its own gaps.

const WIDTH: usize = 100;
const INDENT: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// Takes no room when lines are measured, so that a comment never pushes code onto another line.
    Comment(&'a str),
    /// A `//` comment after code. Those on neighbouring lines are aligned.
    Remark(&'a str),
    /// A comma that appears only if the group is broken, or only if it is not.
    Comma {
        when_broken: bool,
    },
    Space,
    /// A line end if the group is broken; else a space, or nothing.
    Gap {
        spaced: bool,
    },
    /// A line end, which breaks all the groups around it.
    Newline,
    /// Adds an empty line if a line has just ended.
    Blank,
    Open,
    Close,
    Indent,
    Dedent,
}

impl Piece<'_> {
    fn flat_width(self) -> usize {
        match self {
            Piece::Text(text) => text.chars().count(),
            Piece::Space | Piece::Gap { spaced: true } | Piece::Comma { when_broken: false } => 1,
            Piece::Newline => WIDTH + 1,
            _ => 0,
        }
    }
}

/// For each `Open`, the width of its group on one line, and of what follows up to the next chance to break.
fn measure(pieces: &[Piece]) -> Vec<usize> {
    let mut needs = vec![0; pieces.len()];
    let (mut to_end, mut to_break, mut closes) = (0, 0, Vec::new());
    for (index, piece) in pieces.iter().enumerate().rev() {
        to_end += piece.flat_width();
        match piece {
            Piece::Close => closes.push((to_end, to_break)),
            Piece::Open => {
                let (after, tail) = closes.pop().expect("groups are balanced");
                needs[index] = to_end - after + tail;
            }
            Piece::Gap { .. } | Piece::Newline => to_break = 0,
            // What follows a group matters only if the group around it is broken.
            Piece::Comma { when_broken } => to_break += usize::from(*when_broken),
            Piece::Comment(_) | Piece::Remark(_) => to_break = 0,
            _ => to_break += piece.flat_width(),
        }
    }
    needs
}

/// White space that is written only once more text follows.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Owed {
    #[default]
    Nothing,
    Space,
    Newline,
    Blank,
}

#[derive(Default)]
struct Line<'a> {
    code: String,
    width: usize,
    remark: Option<&'a str>,
}

#[derive(Default)]
struct Page<'a> {
    lines: Vec<Line<'a>>,
    owed: Owed,
    indent: usize,
}

impl Page<'_> {
    fn owe(&mut self, space: Owed) {
        self.owed = self.owed.max(space);
    }

    fn column(&self) -> usize {
        match self.lines.last() {
            Some(line) if self.owed < Owed::Newline => line.width + usize::from(self.owed == Owed::Space),
            _ => self.indent,
        }
    }

    fn write(&mut self, text: &str) {
        let column = self.column();
        if self.owed == Owed::Blank && !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        if self.owed >= Owed::Newline || self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        let line = self.lines.last_mut().expect("a line was just started");
        line.code.extend(std::iter::repeat_n(' ', column - line.width));
        line.code.push_str(text);
        line.width = column + text.chars().count();
        self.owed = Owed::Nothing;
    }

    fn finish(self, line_end: &str) -> String {
        let mut text = String::new();
        for run in self.lines.chunk_by(|above, below| above.remark.is_some() && below.remark.is_some()) {
            let column = run.iter().map(|line| line.width).filter(|width| *width <= WIDTH).max().unwrap_or(0);
            for line in run {
                text.push_str(&line.code);
                if let Some(remark) = line.remark {
                    text.extend(std::iter::repeat_n(' ', column.saturating_sub(line.width) + 1));
                    text.push_str(remark);
                }
                text.push_str(line_end);
            }
        }
        text
    }
}

pub(super) fn print(pieces: &[Piece], line_end: &str) -> String {
    let mut page = Page::default();
    let mut groups = Vec::new();
    for (piece, need) in pieces.iter().zip(measure(pieces)) {
        let is_broken = groups.last().copied().unwrap_or(true);
        match *piece {
            Piece::Text(text) | Piece::Comment(text) => page.write(text),
            Piece::Remark(text) => page.lines.last_mut().expect("a remark follows code").remark = Some(text),
            Piece::Comma { when_broken } if when_broken == is_broken => page.write(","),
            Piece::Gap { .. } if is_broken => page.owe(Owed::Newline),
            Piece::Space | Piece::Gap { spaced: true } => page.owe(Owed::Space),
            Piece::Newline => page.owe(Owed::Newline),
            Piece::Blank if page.owed == Owed::Newline => page.owe(Owed::Blank),
            Piece::Open => groups.push(is_broken && page.column() + need > WIDTH),
            Piece::Close => drop(groups.pop()),
            Piece::Indent => page.indent += INDENT,
            Piece::Dedent => page.indent -= INDENT,
            Piece::Comma { .. } | Piece::Gap { .. } | Piece::Blank => {}
        }
    }
    page.finish(line_end)
}
