//! The values of names, numbers and strings.

use super::Result;
use crate::SyntaxError;
use crate::syntax::{ExprKind, Span};
use crate::token::digits_end;
use unicode_normalization::UnicodeNormalization;

pub(super) fn name(token: &str) -> String {
    let name = token.strip_prefix("r#").unwrap_or(token);
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// An `Int`, a `Float` or a `Duration`.
pub(super) fn number(token: &str, span: Span) -> Result<ExprKind> {
    let too_large = || SyntaxError::new(span, "this number is too large", "does not fit in 32 bits");
    let whole = |digits: &str, radix| {
        u64::from_str_radix(&digits.replace('_', ""), radix).map(ExprKind::Int).map_err(|error| match error.kind() {
            std::num::IntErrorKind::PosOverflow => too_large(),
            _ => SyntaxError::new(span, format!("this is not a number in base {radix}"), "a digit is wrong or missing"),
        })
    };
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = token.strip_prefix(prefix) {
            return whole(digits.strip_suffix("i32").unwrap_or(digits), radix);
        }
    }
    let (digits, suffix) = token.split_at(digits_end(token));
    let digits = digits.replace('_', "");
    let duration = |scale: fn(f64) -> f64| {
        let seconds = digits.parse().ok().map(scale).filter(|seconds| *seconds <= f64::from(f32::MAX));
        seconds.map(ExprKind::Duration).ok_or_else(too_large)
    };
    match suffix {
        "" | "i32" if digits.bytes().all(|byte| byte.is_ascii_digit()) => whole(&digits, 10),
        "" | "f32" => digits.parse().ok().filter(|v: &f32| v.is_finite()).map(ExprKind::Float).ok_or_else(too_large),
        "ms" => duration(|count| count / 1000.0),
        "s" => duration(|count| count),
        "min" => duration(|count| count * 60.0),
        _ => {
            let hint = match suffix {
                "f" | "F" | "f64" => "write the number without a suffix",
                _ => "a duration ends in `ms`, `s` or `min`, and a name cannot start with a digit",
            };
            let message = format!("a number cannot end in {}", crate::quoted(suffix));
            Err(SyntaxError::new(span, message, "unknown suffix").with_hint(hint))
        }
    }
}

pub(super) fn string(token: &str, span: Span) -> Result<String> {
    if let Some(raw) = token.strip_prefix('r') {
        let quoted = raw.trim_matches('#');
        return Ok(quoted[1..quoted.len() - 1].replace("\r\n", "\n"));
    }
    let mut value = String::new();
    let mut rest = &token[1..token.len() - 1];
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.push_str(&plain.replace("\r\n", "\n"));
        if escaped.starts_with(['\n', '\r']) {
            rest = escaped.trim_start();
            continue;
        }
        let Some((character, length)) = escape(escaped) else {
            let start = span.end - escaped.len() - 2;
            let span = Span { start, end: start + 1 + escaped.chars().next().map_or(0, char::len_utf8) };
            return Err(SyntaxError::new(span, "this is not an escape that a string can hold", "unknown escape")
                .with_hint("in a path, write `/` between folders; for a backslash itself, write `\\\\`"));
        };
        value.push(character);
        rest = &escaped[length..];
    }
    Ok(value + &rest.replace("\r\n", "\n"))
}

/// The character meant by what follows a backslash, and how many bytes say so.
fn escape(text: &str) -> Option<(char, usize)> {
    let code = |hex: &str| u32::from_str_radix(hex, 16).ok().filter(|_| !hex.starts_with('+')).and_then(char::from_u32);
    Some(match text.chars().next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        '0' => ('\0', 1),
        same @ ('\\' | '"' | '\'') => (same, 1),
        'x' => (code(text.get(1..3)?).filter(char::is_ascii)?, 3),
        'u' => {
            let (hex, _) = text.strip_prefix("u{")?.split_once('}')?;
            (code(&hex.replace('_', ""))?, hex.len() + 3)
        }
        _ => return None,
    })
}
