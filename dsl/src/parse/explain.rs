//! Puts a failure of the grammar into words: what was expected, what was found, and what was probably meant.

use super::Rule;
use super::reader::Reader;
use crate::syntax::Span;
use crate::token::{DECLARATIONS, OPENERS, RESERVED, TokenKind};
use crate::{SyntaxError, quoted};

/// The error for a parse that began with `start`, and stopped at the token `index` wanting one of `rules`.
pub(super) fn unexpected(reader: &Reader, index: usize, start: Rule, rules: &[Rule]) -> SyntaxError {
    let source = reader.source;
    let wanted = wanted(start, rules);
    let label = if wanted.len() <= 3 { format!("expected {}", listed(&wanted)) } else { "unexpected".to_owned() };
    let found = source.word(index);
    if index >= reader.range.end {
        let end = reader.range.clone().last().map_or(0, |last| source.tokens[last].span.end);
        let found = if found.is_empty() { "the end of the text".to_owned() } else { format!("the next `{found}`") };
        let closes =
            rules.iter().any(|rule| matches!(rule, Rule::close_brace | Rule::close_paren | Rule::close_bracket));
        return match unclosed(reader).filter(|_| closes) {
            Some((bracket, closer)) => {
                let message = format!("this `{}` is never closed", source.word(bracket));
                SyntaxError::new(source.tokens[bracket].span, message, "opened here")
                    .with_hint(format!("add `{closer}` before {found}"))
            }
            None => SyntaxError::new(
                Span { start: end, end },
                format!("expected {} before {found}", listed(&wanted)),
                label,
            ),
        };
    }
    let token = source.tokens[index];
    if token.kind == TokenKind::Invalid {
        return invalid(found, token.span);
    }
    let before = if index > reader.range.start { source.word(index - 1) } else { "" };
    let wants_name = wanted.iter().any(|what| matches!(*what, "a name" | "a step" | "a value" | "an input"));
    let is_used_as_name =
        DECLARATIONS.contains(&found) || DECLARATIONS.contains(&before) || source.word(index + 1) == ":";
    if RESERVED.contains(&found) && wants_name && is_used_as_name {
        return SyntaxError::new(token.span, format!("`{found}` is a reserved word"), "cannot be a name")
            .with_hint(format!("choose another name, such as `{found}_`"));
    }
    let shown = if token.kind == TokenKind::Text { "a string".to_owned() } else { quoted(found) };
    let error = SyntaxError::new(token.span, format!("expected {}, found {shown}", listed(&wanted)), label);
    SyntaxError { hint: hint(before, found, &wanted), ..error }
}

/// The innermost bracket that is still open at the end, and what would close it.
fn unclosed(reader: &Reader) -> Option<(usize, char)> {
    let mut open = Vec::new();
    for index in reader.range.clone() {
        match reader.source.word(index) {
            "(" => open.push((index, ')')),
            "{" => open.push((index, '}')),
            "[" => open.push((index, ']')),
            ")" | "}" | "]" => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

fn wanted(start: Rule, rules: &[Rule]) -> Vec<&'static str> {
    let mut wanted = Vec::new();
    for rule in rules {
        let what = match rule {
            Rule::EOI if start == Rule::lone_expression => "the end",
            _ => describe(*rule),
        };
        if !wanted.contains(&what) {
            wanted.push(what);
        }
    }
    // Nearly anything can be continued by these, which only buries the likely fix.
    if wanted.contains(&"an operator") {
        wanted.retain(|what| !matches!(*what, "`(`" | "`.`"));
    }
    if wanted.contains(&"a value") {
        wanted.retain(|what| !matches!(*what, "a name" | "a number"));
    }
    wanted.sort_by_key(|what| (!what.starts_with('`'), matches!(*what, "a declaration" | "the end"), *what));
    wanted
}

fn describe(rule: Rule) -> &'static str {
    use Rule as R;
    match rule {
        R::name | R::field | R::entry => "a name",
        R::text => "a string in double quotes",
        R::field_type | R::type_name => "a type",
        R::step | R::action | R::body | R::fork | R::try_word | R::atomic_word | R::do_word => "a step",
        R::evaluator => "`evaluator`",
        R::when_clause => "`when`",
        R::while_clause => "`while`",
        R::pair | R::input => "an input",
        R::operator => "an operator",
        R::branch | R::case => "`if`",
        R::arm => "a variant",
        R::key | R::signed | R::number => "a number",
        R::mode => "a mode (`linear`, `constant`, `cubic`)",
        R::outcome => "`success` or `failure`",
        R::status => "`running`, `success` or `failure`",
        R::tick | R::set | R::finish | R::abort | R::rethink | R::expect | R::send => {
            "a statement (`tick`, `set`, `send`, `expect`, `finish`, `abort`, `rethink`)"
        }
        R::else_word => "`else`",
        R::finally_word | R::clean_up => "`finally`",
        R::choice_word => "`choice`",
        R::substitute => "`override`",
        R::removal => "`remove`",
        R::of => "`of`",
        R::chain | R::arrow => "`->`",
        R::fat_arrow => "`=>`",
        R::equals => "`=`",
        R::colon => "`:`",
        R::comma => "`,`",
        R::dot | R::member => "`.`",
        R::bar => "`|`",
        R::open_paren | R::args => "`(`",
        R::close_paren => "`)`",
        R::open_brace | R::evaluators | R::clauses | R::arms | R::changes => "`{`",
        R::close_brace => "`}`",
        R::close_bracket => "`]`",
        R::call | R::term => "a name",
        R::expr | R::arg | R::record | R::list | R::prefix | R::constant | R::paren | R::ladder => "a value",
        R::literal | R::selection | R::keys | R::expect_running | R::expect_picked | R::expect_status => "a value",
        _ => "a declaration",
    }
}

fn listed(wanted: &[&str]) -> String {
    match wanted {
        [] => "something else".to_owned(),
        [only] => (*only).to_owned(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}

fn hint(before: &str, found: &str, wanted: &[&str]) -> Option<String> {
    let wants = |what| wanted.contains(&what);
    let hint = match found {
        _ if before == "override" && wants("a declaration") => {
            "`override` takes a `let`, a `factor`, a `curve` or a `sequence`; change a choice with `extend choice`"
        }
        _ if before == "else" && wants("`if`") && wants("`{`") => {
            "an `else` after an `if` belongs to the `if`, and takes braces; to catch a failure, put the `if` in braces"
        }
        _ if wants("`->`") && wants("`,`") && wants("`finally`") && !wants("`evaluator`") && crate::is_name(found) => {
            "steps are joined by `->`, and the arms of a block are set apart by commas"
        }
        "." if wants("a value") || wants("a number") => "a number starts with a digit, as in `0.5`",
        "=" if wants("`:`") || (wants("`)`") && wants("`,`")) => "a name takes its value after `:`, and `==` compares",
        "=" if wants("an operator") => "`==` compares two values",
        "=" | "=>" | "-" | ">" if wants("`->`") => "steps are joined by `->`",
        "->" | ":" if wants("`=`") => "write `=` here",
        "->" if wants("`{`") && !wants("an operator") => {
            "an evaluator needs braces before its arrow, even if they are empty: `{}`"
        }
        "->" | ":" if wants("`=>`") => "an arm is written `variant => value`",
        "and" if wants("an operator") => "write `&&` for \"and\"",
        "or" | "|" if wants("an operator") => "write `||` for \"or\"",
        _ if before == "not" => "write `!` for \"not\"",
        "ms" | "s" | "min" if before.starts_with(|c: char| c.is_ascii_digit()) => {
            "write the unit right after the number"
        }
        "try" | "atomic" | "do" if matches!(before, "try" | "atomic" | "do") => {
            "prefixes come in the order `try atomic do`"
        }
        "evaluator" if wants("a declaration") => "an evaluator belongs inside the braces of a `choice`",
        "<" | ">" | "<=" | ">=" | "==" | "!=" | "!" if wants("`:`") || wants("`when`") => {
            "a condition starts with `when`"
        }
        "+" | "-" | "*" | "/" if wants("`:`") && wants("`.`") => "put an input that is a formula in parentheses",
        _ if wants("an input") && found.starts_with(|c: char| c.is_ascii_digit()) => {
            "put an input that is a formula in parentheses"
        }
        "-" if crate::is_name(before) && wants("a declaration") => "a name cannot hold `-`; write `_`",
        "}" | "," if wants("`:`") && wants("`.`") => "an input needs a curve, as in `health: rising`",
        _ if wanted == ["`else`"] => "an `if` has a value either way, so it needs an `else`",
        _ if wants("a declaration") && !wants("`else`") && !wants("an operator") && crate::is_name(found) => {
            return Some(format!("a declaration starts with one of: {}", [DECLARATIONS, OPENERS].concat().join(", ")));
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn invalid(found: &str, span: Span) -> SyntaxError {
    let first = found.chars().next().unwrap_or_default();
    let opening = Span { start: span.start, end: span.start + first.len_utf8() };
    let hint = match first {
        '/' => {
            return SyntaxError::new(opening, "this comment is never closed", "opened here")
                .with_hint("end it with `*/`");
        }
        '"' | 'r' => return SyntaxError::new(opening, "this string is never closed", "opened here"),
        ';' => "remove it: nothing in USL ends with a semicolon",
        '#' => "a comment starts with `//`",
        '\'' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' => "a string goes in plain double quotes: \"…\"",
        '→' | '⟶' | '➔' => "write an arrow as `->`",
        '−' | '–' | '—' | '‐' | '‑' => "write a plain `-`; a word processor may have replaced it",
        '&' => "write `&&` for \"and\"",
        '^' => "write `pow(base, exponent)` for a power",
        '?' => "write `if condition { a } else { b }`",
        _ => "outside strings and comments, only names may have characters beyond plain ASCII",
    };
    let shown = if first.is_ascii_graphic() {
        format!("`{first}`")
    } else {
        format!("`{}` (U+{:04X})", first.escape_debug(), u32::from(first))
    };
    let error = SyntaxError::new(span, format!("the character {shown} has no meaning here"), "unexpected character");
    if first.is_ascii() && hint.starts_with("outside") { error } else { error.with_hint(hint) }
}
