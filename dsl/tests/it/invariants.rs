//! What must hold for any text at all. The fuzz targets use this file too.

use usgraph_dsl::token::{TokenKind, tokens};
use usgraph_dsl::{format, parse};

/// The syntax tree with the numbers in its spans left out.
fn meaning(text: &str) -> String {
    let tree = format!("{:?}", parse(text).file.items);
    tree.split("Span { start").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect()
}

fn without_commas(text: &str) -> Vec<&str> {
    let kept = tokens(text).filter(|token| token.kind != TokenKind::Punctuation || &text[token.span.range()] != ",");
    kept.map(|token| text[token.span.range()].trim_end()).collect()
}

/// Errors point into the text. Formatting keeps meaning and comments, and a second run changes nothing.
pub fn assert_invariants(text: &str) {
    match format(text) {
        Err(errors) => {
            assert_eq!(errors, parse(text).errors, "formatting broke:\n{text}");
            assert!(errors.iter().all(|error| text.get(error.span.range()).is_some()), "{errors:?}");
        }
        Ok(once) => {
            assert_eq!(without_commas(&once), without_commas(text));
            assert!(meaning(&once) == meaning(text), "the meaning changed from:\n{text}\nto:\n{once}");
            let twice = format(&once).expect("formatted text parses");
            assert!(twice == once, "not stable:\n{text}\n--- became:\n{once}\n--- and then:\n{twice}");
        }
    }
}
