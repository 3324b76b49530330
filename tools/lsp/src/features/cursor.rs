//! What kind of thing may be written at a place. It goes by the tokens before, since half-typed text has no tree.

use usgraph_compiler::index::DefinitionKind as Kind;
use usgraph_dsl::token::{DECLARATIONS, OPENERS, TokenKind, tokens};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected<'a> {
    /// A comment, a string, a number, or a name that is being declared.
    Nothing,
    Declaration,
    Type,
    Step,
    /// What may follow a whole step.
    AfterStep,
    /// The name of something of this kind.
    Declared(Kind),
    EventOption,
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
    /// It is the braces of a block, which hold steps.
    is_block: bool,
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
            "(" | "{" | "[" => {
                let is_block = word == "{" && self.opens_block();
                return self.frames.push(Frame { opener: word, words: Vec::new(), is_block });
            }
            ")" | "}" | "]" if self.frames.len() > 1 => drop(self.frames.pop()),
            "enum" if self.innermost().back(0) == ":" => {}
            "choice" if self.frames[0].words == ["extend"] => {}
            _ if OPENERS.contains(&word) && self.depth() == 0 && is_complete(self.frames[0].back(0)) => {
                self.frames[0].words.clear()
            }
            _ if DECLARATIONS.contains(&word) => self.frames = vec![Frame::default()],
            _ => {}
        }
        self.frames.last_mut().expect("the declaration's frame stays").words.push(word);
    }

    pub fn declaration(&self) -> &'a str {
        self.frames[0].words.first().copied().unwrap_or_default()
    }

    pub fn declared_name(&self) -> &'a str {
        self.frames[0].words.get(1).copied().unwrap_or_default()
    }

    /// How many brackets are open.
    pub fn depth(&self) -> usize {
        self.frames.len() - 1
    }

    /// The word in front of the innermost bracket.
    pub fn callee(&self) -> &'a str {
        self.frames.iter().rev().nth(1).map_or("", |outer| outer.back(0))
    }

    pub fn is_in_block(&self) -> bool {
        self.innermost().is_block
    }

    /// Whether a `{` here would hold steps: it stands in a chain, and not in an evaluator's head.
    fn opens_block(&self) -> bool {
        let frame = self.innermost();
        let latest = frame.words.iter().rfind(|word| matches!(**word, "->" | "=" | "evaluator"));
        match (self.depth(), self.declaration()) {
            _ if frame.is_block => true,
            (0, "root" | "sequence" | "choice") | (1, "choice" | "extend") => {
                frame.opener != "(" && latest.is_some_and(|word| *word != "evaluator")
            }
            _ => false,
        }
    }

    pub fn is_in_evaluator(&self) -> bool {
        matches!(self.declaration(), "choice" | "extend") && self.frames.len() > 2 && self.frames[1].opener == "{"
    }

    /// Whether `x` and the families are values here.
    pub fn is_in_curve(&self) -> bool {
        let is_pair = |clauses: &Frame| {
            clauses.words.iter().rfind(|word| matches!(**word, ":" | "when" | "while" | ",")) == Some(&":")
        };
        self.declaration() == "curve"
            || (self.is_in_evaluator()
                && self.frames[2].opener == "{"
                && !self.frames[2].is_block
                && is_pair(&self.frames[2]))
    }

    pub fn expected(&self) -> Expected<'a> {
        let frame = self.innermost();
        let last = frame.back(0);
        if !self.is_in_text && self.frames[0].words == ["extend", "choice"] {
            return Expected::Declared(Kind::Choice);
        } else if self.is_in_text
            || frame.words == ["event"] && self.depth() == 0
            || DECLARATIONS.contains(&last)
            || last == "evaluator"
        {
            return Expected::Nothing;
        } else if last == "." {
            return Expected::Member(frame.back(1));
        }
        let Some(outer) = self.frames.iter().rev().nth(1) else {
            return match (self.declaration(), last) {
                ("sequence", "=") => Expected::Step,
                ("root" | "sequence" | "choice", _) => in_chain(frame).unwrap_or(Expected::Declaration),
                _ if wants_operand(last) => Expected::Value,
                _ => Expected::Declaration,
            };
        };
        let is_outermost = self.frames.len() == 2;
        let starts_element = matches!(last, "" | ",");
        match (frame.opener, self.declaration()) {
            _ if frame.is_block && starts_element => Expected::Step,
            _ if frame.is_block => in_chain(frame).unwrap_or(Expected::AfterStep),
            ("(", "event") if is_outermost && starts_element => Expected::EventOption,
            ("{", "blackboard" | "targets" | "event") | ("(", "task" | "sequence" | "let")
                if outer.words.len() <= 3 && !outer.words.contains(&"=") && is_outermost =>
            {
                match last {
                    ":" => Expected::Type,
                    _ if wants_operand(last) => Expected::Value,
                    _ => Expected::Nothing,
                }
            }
            ("{", _) if outer.back(0) == "enum" || outer.back(1) == "enum" => Expected::Nothing,
            ("{", _) if outer.back(0) == "keys" => Expected::KeyMode,
            ("{", "extend") if is_outermost && last == "remove" => Expected::Declared(Kind::Evaluator),
            ("{", "choice" | "extend") if is_outermost => in_chain(frame).unwrap_or(Expected::Evaluator),
            ("{", "choice" | "extend") if outer.head() == "evaluator" => match last {
                ":" => Expected::Curve,
                _ if wants_operand(last) => Expected::Value,
                _ => Expected::Clause,
            },
            ("{", "test") if is_outermost => match (frame.back(1), last) {
                (_, "expect" | "finish") | ("expect" | "!", "running" | "picked" | "status") => Expected::InTest(last),
                ("finish", _) if !matches!(last, "success" | "failure") => Expected::InTest("outcome"),
                (_, "send") => Expected::Declared(Kind::Event),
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

fn is_complete(last: &str) -> bool {
    !wants_operand(last) && !leads_to_step(last) && !DECLARATIONS.contains(&last) && !matches!(last, "." | "event")
}

fn leads_to_step(word: &str) -> bool {
    matches!(word, "->" | "=" | "try" | "atomic" | "do" | "else" | "finally")
}

fn in_chain<'a>(frame: &Frame) -> Option<Expected<'a>> {
    let in_condition = frame.words.iter().rfind(|word| matches!(**word, "if" | "}")) == Some(&"if");
    if in_condition {
        Some(Expected::Value)
    } else if leads_to_step(frame.back(0)) {
        Some(Expected::Step)
    } else {
        let ends_block = frame.back(0) == "}"
            && frame
                .words
                .iter()
                .rfind(|it| leads_to_step(it) || **it == "evaluator")
                .is_some_and(|it| leads_to_step(it));
        (ends_block || leads_to_step(frame.head())).then_some(Expected::AfterStep)
    }
}
