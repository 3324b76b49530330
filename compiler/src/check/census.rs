//! Counts tokens, nodes and steps before any text is parsed, which takes many times as long.

use usgraph_dsl::limits::{MAX_BYTES, MAX_TOKENS};

use super::files::place;
use super::limits::{MAX_NODES, MAX_STEPS};
use crate::diagnostic::{Code, Diagnostic};
use crate::ids::FileId;

/// Of a graph and its libraries together.
#[derive(Default)]
pub struct Census {
    tokens: usize,
    nodes: usize,
    steps: usize,
}

impl Census {
    /// Adds a file, and gives an error at the place where a limit is passed.
    pub fn add(&mut self, file: FileId, text: &str) -> Option<Diagnostic> {
        // The parser refuses such a file at once, for its size.
        let text = if text.len() > MAX_BYTES { "" } else { text };
        usgraph_dsl::token::tokens(text).find_map(|token| {
            let word = &text[token.span.range()];
            self.tokens += 1;
            self.nodes += usize::from(matches!(word, "sequence" | "choice" | "evaluator"));
            // Every step follows an arrow, bar the first of a sequence.
            self.steps += usize::from(matches!(word, "->" | "sequence"));
            let (limit, what, hint) = self.excess()?;
            let message = format!("there are more than the limit of {limit} {what}");
            let error = Diagnostic::new(Code::Limit, message, place(file, token.span), "the limit is passed here");
            Some(error.hint(hint))
        })
    }

    pub fn is_past_a_limit(&self) -> bool {
        self.excess().is_some()
    }

    /// The limit, what it counts, and what to do.
    fn excess(&self) -> Option<(usize, &'static str, &'static str)> {
        if self.nodes > MAX_NODES {
            Some((MAX_NODES, "sequences, choices and evaluators", "split the graph"))
        } else if self.steps > MAX_STEPS {
            Some((MAX_STEPS, "steps", "share the steps that repeat in a `sequence`, or split the graph"))
        } else {
            (self.tokens > MAX_TOKENS).then_some((MAX_TOKENS, "words and symbols", "split the graph"))
        }
    }
}
