//! Gathers diagnostics, up to a limit, and words the parts that many of them share.

use super::limits::MAX_DIAGNOSTICS;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::source::Span;

/// Names compared in one run to find what was meant. Past it, a huge graph with many errors gets no suggestions.
const MAX_COMPARISONS: usize = 300_000;
const LONGEST_COMPARED: usize = 48;
/// The arrows shown at each end of a very long cycle.
const CYCLE_ENDS: usize = 25;

#[derive(Default)]
pub struct Report {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub advice: Vec<Diagnostic>,
    comparisons: std::cell::Cell<usize>,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let list = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
            Severity::Advice => return self.advice.push(diagnostic),
        };
        if list.len() <= MAX_DIAGNOSTICS {
            list.push(diagnostic);
        }
    }

    pub fn is_full(&self) -> bool {
        self.errors.len() > MAX_DIAGNOSTICS
    }

    /// Warnings wait until the errors are mended, since an error often causes some.
    pub fn finish(self) -> Vec<Diagnostic> {
        let (mut list, code, kind) = match self.errors.is_empty() {
            true => (self.warnings, Code::MoreWarnings, "warnings"),
            false => (self.errors, Code::Limit, "errors"),
        };
        list.sort_by_key(Diagnostic::span);
        if let Some(last) = list.get_mut(MAX_DIAGNOSTICS) {
            let message = format!("there are more than {MAX_DIAGNOSTICS} {kind}, and the rest are not shown");
            *last = Diagnostic::new(code, message, last.span(), "one of them is here")
                .hint("mend the ones above, and check again");
        }
        list
    }

    /// Adds "did you mean" if one of the candidates is close to the name at the diagnostic's place.
    pub fn suggest<'a>(&self, error: Diagnostic, name: &str, candidates: impl Iterator<Item = &'a str>) -> Diagnostic {
        if self.is_full() || name.len() > LONGEST_COMPARED {
            return error;
        }
        let (lower, allowed) = (name.to_lowercase(), name.chars().count().div_ceil(3).min(3));
        let mut best = None;
        for candidate in candidates {
            self.comparisons.set(self.comparisons.get() + 1);
            if self.comparisons.get() > MAX_COMPARISONS {
                return error;
            }
            if candidate.len().abs_diff(name.len()) <= allowed && candidate != name {
                // Ties go by spelling, so that the order of a hash map never shows.
                let rated = (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate);
                if rated.0 <= allowed && rated.0 < lower.chars().count() && best.is_none_or(|best| rated < best) {
                    best = Some(rated);
                }
            }
        }
        let span = error.span();
        match best {
            Some((_, meant)) => error.hint(format!("did you mean `{meant}`?")).suggest(span, meant),
            None => error,
        }
    }
}

/// A cycle of `length` links. `link` gives each one's owner and place; the last leads back to the first's owner.
pub fn cycle<'a>(
    code: Code,
    message: &str,
    verb: &str,
    length: usize,
    link: impl Fn(usize) -> (&'a str, Span),
) -> Diagnostic {
    let ((first, _), (last, span)) = (link(0), link(length - 1));
    let closing = match length {
        1 => format!("`{last}` {verb} itself"),
        _ => format!("and `{last}` {verb} `{first}` again"),
    };
    let hidden = if length > 2 * CYCLE_ENDS { CYCLE_ENDS..length - CYCLE_ENDS } else { 0..0 };
    let message = match hidden.len() {
        0 => message.to_owned(),
        count => format!("{message} of {length}, of which {count} in the middle are not shown"),
    };
    (0..hidden.start).chain(hidden.end..length - 1).fold(Diagnostic::new(code, message, span, closing), |error, at| {
        let (from, span) = link(at);
        error.label(span, format!("`{from}` {verb} `{}`", link(at + 1).0))
    })
}

/// As in "`a`, `b` and `c`".
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>, last_word: &str) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> = names.into_iter().take(MOST + 1).map(|name| format!("`{name}`")).collect();
    if let Some(extra) = names.get_mut(MOST) {
        *extra = "others".into();
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
