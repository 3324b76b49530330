//! What kind of thing may be written at a place. It goes by the tokens before, since half-typed text has no tree.

use usgraph_dsl::token::{DECLARATIONS, TokenKind, tokens};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected<'a> {
    /// A comment, a string, a number, or a name that is being declared.
    Nothing,
    Declaration,
    Type,
    Step,
    /// What may follow a whole step, inside a choice or outside.
    AfterStep {
        in_choice: bool,
    },
    Evaluator,
    Clause,
    Curve,
    KeyMode,
    Value,
    /// What follows `OWNER.`.
    Member(&'a str),
    ChoiceOption,
    EvaluatorOption,
    /// The value of one of those options, or of a factor's `of`.
    OptionValue(&'a str),
    /// The start of an argument of this callee.
    Argument(&'a str),
    Statement,
    /// What follows this word of a test.
    InTest(&'a str),
}

/// The innermost declaration or bracket, and the words that stand directly in it so far.
#[derive(Default)]
struct Frame<'a> {
    opener: &'a str,
    words: Vec<&'a str>,
}

impl<'a> Frame<'a> {
    /// The last word for 0, the one before it for 1, and so on. A closed bracket is its closing word.
    fn back(&self, count: usize) -> &'a str {
        self.words.iter().rev().nth(count).copied().unwrap_or_default()
    }

    /// The keyword in `KEYWORD NAME(…)`, when that is how the words end.
    fn head(&self) -> &'a str {
        self.back(if self.back(0) == ")" { 2 } else { 1 })
    }
}

pub struct Cursor<'a> {
    /// The declaration, and then each bracket that is open in it.
    frames: Vec<Frame<'a>>,
    is_in_text: bool,
}

impl<'a> Cursor<'a> {
    /// The word that is being typed at `offset` is left out.
    pub fn at(text: &'a str, offset: usize) -> Self {
        let mut cursor = Self { frames: vec![Frame::default()], is_in_text: false };
        for token in tokens(text).take_while(|token| token.span.start < offset) {
            let (word, reaches) = (&text[token.span.range()], token.span.end >= offset);
            match token.kind {
                TokenKind::Word if reaches => {}
                TokenKind::Number | TokenKind::Invalid if reaches => cursor.is_in_text = true,
                TokenKind::Comment => {
                    cursor.is_in_text = token.span.end > offset || (reaches && word.starts_with("//"))
                }
                TokenKind::Text if token.span.end > offset => cursor.is_in_text = true,
                _ => cursor.read(word),
            }
        }
        cursor
    }

    fn innermost(&self) -> &Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    fn read(&mut self, word: &'a str) {
        match word {
            "(" | "{" | "[" => return self.frames.push(Frame { opener: word, words: Vec::new() }),
            ")" | "}" | "]" if self.frames.len() > 1 => drop(self.frames.pop()),
            "enum" if self.innermost().back(0) == ":" => {}
            _ if DECLARATIONS.contains(&word) => self.frames = vec![Frame::default()],
            _ => {}
        }
        self.frames.last_mut().expect("the declaration's frame stays").words.push(word);
    }

    pub fn declaration(&self) -> &'a str {
        self.frames[0].words.first().copied().unwrap_or_default()
    }

    pub fn is_in_evaluator(&self) -> bool {
        self.declaration() == "choice" && self.frames.len() > 2 && self.frames[1].opener == "{"
    }

    /// Whether `x` and the families are values here.
    pub fn is_in_curve(&self) -> bool {
        let is_pair = |clauses: &Frame| {
            clauses.words.iter().rfind(|word| matches!(**word, ":" | "when" | "while" | ",")) == Some(&":")
        };
        self.declaration() == "curve"
            || (self.is_in_evaluator() && self.frames[2].opener == "{" && is_pair(&self.frames[2]))
    }

    pub fn expected(&self) -> Expected<'a> {
        let frame = self.innermost();
        let last = frame.back(0);
        if self.is_in_text || DECLARATIONS.contains(&last) || last == "evaluator" {
            return Expected::Nothing;
        } else if last == "." {
            return Expected::Member(frame.back(1));
        }
        let Some(outer) = self.frames.iter().rev().nth(1) else {
            return match (self.declaration(), last) {
                ("sequence", "=") => Expected::Step,
                ("root" | "sequence" | "choice", _) => in_chain(frame, false).unwrap_or(Expected::Declaration),
                _ if wants_operand(last) => Expected::Value,
                _ => Expected::Declaration,
            };
        };
        let is_outermost = self.frames.len() == 2;
        let starts_element = matches!(last, "" | ",");
        match (frame.opener, self.declaration()) {
            ("{", "blackboard" | "targets") | ("(", "task") if is_outermost => match last {
                ":" => Expected::Type,
                _ if wants_operand(last) => Expected::Value,
                _ => Expected::Nothing,
            },
            ("{", _) if outer.back(0) == "enum" || outer.back(1) == "enum" => Expected::Nothing,
            ("{", _) if outer.back(0) == "keys" => Expected::KeyMode,
            ("{", "choice") if is_outermost => in_chain(frame, true).unwrap_or(Expected::Evaluator),
            ("{", "choice") if outer.head() == "evaluator" => match last {
                ":" => Expected::Curve,
                _ if wants_operand(last) => Expected::Value,
                _ => Expected::Clause,
            },
            ("{", "test") if is_outermost => match (frame.back(1), last) {
                (_, "expect" | "finish") | ("expect", "running" | "picked" | "status") => Expected::InTest(last),
                _ if wants_operand(last) => Expected::Value,
                _ => Expected::Statement,
            },
            ("(", _) => match outer.back(1) {
                "choice" | "evaluator" | "factor" if last == ":" => Expected::OptionValue(frame.back(1)),
                "choice" if starts_element => Expected::ChoiceOption,
                "evaluator" if starts_element => Expected::EvaluatorOption,
                "factor" => Expected::Argument("factor"),
                _ if starts_element => Expected::Argument(outer.back(0)),
                _ => Expected::Value,
            },
            _ => Expected::Value,
        }
    }
}

fn wants_operand(last: &str) -> bool {
    matches!(last, "when" | "while" | "if" | "match")
        || last.ends_with(['=', '<', '>', '+', '-', '*', '/', '%', '!', '&', '|'])
}

fn in_chain<'a>(frame: &Frame, in_choice: bool) -> Option<Expected<'a>> {
    let leads_to_step = |word| matches!(word, "->" | "=" | "try" | "atomic" | "do" | "else" | "finally");
    if leads_to_step(frame.back(0)) {
        Some(Expected::Step)
    } else {
        leads_to_step(frame.head()).then_some(Expected::AfterStep { in_choice })
    }
}
