//! What the details panel changes: values, arguments, prefixes, doc comments and order.

use std::collections::BTreeMap;

use usgraph_dsl::syntax::Span;
use usgraph_dsl::token::{TokenKind, tokens};

use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{BOX, Kind, Port};

pub fn valid_name(name: &str) -> Result<(), Refusal> {
    if usgraph_dsl::RESERVED.contains(&name) {
        Err(Refusal::new(format!("`{name}` is a reserved word. Choose another name.")))
    } else if usgraph_dsl::is_name(name) {
        Ok(())
    } else {
        Err(Refusal::new(format!(
            "`{name}` is not a name. Use letters, digits and underscores, and start with a letter."
        )))
    }
}

/// Refuses a value that would reach past its own place, into the text around it.
fn contained(value: &str) -> Result<(), Refusal> {
    if let Some((whole, rest)) = value.split_once(',')
        && whole.parse::<i64>().is_ok()
        && rest.starts_with(|first: char| first.is_ascii_digit())
    {
        return Err(Refusal::new(format!("A number has no comma. Write `{whole}.{rest}` or `{whole}{rest}`.")));
    }
    let mut depth = 0;
    for token in tokens(value) {
        let text = &value[token.span.range()];
        depth += i32::from(matches!(text, "(" | "{" | "[")) - i32::from(matches!(text, ")" | "}" | "]"));
        let swallows = token.kind == TokenKind::Comment && text.starts_with("//") && token.span.end == value.len();
        let next_entry = matches!(text, "," | ":" | "=" | "->" | "evaluator" | "when" | "while" | "finally");
        let next_item = text != "enum" && usgraph_dsl::token::DECLARATIONS.contains(&text);
        if depth < 0 || swallows || next_item || (depth == 0 && next_entry) {
            return Err(Refusal::new(format!("`{text}` does not belong in this field, which holds one value.")));
        }
    }
    if depth == 0 { Ok(()) } else { Err(Refusal::new("A bracket is not closed.")) }
}

impl Work<'_> {
    pub(super) fn set(&mut self, index: usize, values: &BTreeMap<String, String>) -> Result<(), Refusal> {
        let mut splices = Vec::new();
        for (name, value) in values {
            let value = value.trim();
            // Clean-up is a chain of its own.
            value
                .splitn(if name == "finally" { usize::MAX } else { 1 }, "->")
                .try_for_each(|piece| contained(piece.trim()))?;
            let slot = self.outline[index]
                .slot(name)
                .ok_or_else(|| Refusal::new(format!("There is no {name} to set here.")))?;
            match (slot.value, slot.optional) {
                (Some(span), Some((after, _))) if value.is_empty() => {
                    let lead = tokens(&self.text[after..span.start]).filter(|token| token.kind != TokenKind::Comment);
                    let lead = lead.map(|token| Span { start: after + token.span.start, end: after + token.span.end });
                    splices.extend(self.erase(lead.chain([span]).collect()));
                }
                (Some(_), None) if value.is_empty() => {
                    return Err(Refusal::new(format!("The {name} cannot be empty.")));
                }
                (Some(span), _) if self.at(span) != value => splices.push(Splice::reword(span, value)),
                (None, Some((after, lead))) if !value.is_empty() => {
                    splices.push(Splice::insert(after, lead).then(value))
                }
                _ => {}
            }
        }
        self.apply(splices)
    }

    /// The empty name stands for the one that has none, such as the duration of `wait`.
    pub(super) fn argument(&mut self, index: usize, name: &str, value: &str) -> Result<(), Refusal> {
        contained(value)?;
        let arguments =
            self.outline[index].arguments.as_ref().ok_or_else(|| Refusal::new("This takes no arguments."))?;
        let entry =
            if name.is_empty() { value.to_owned() } else { valid_name(name).map(|()| format!("{name}: {value}"))? };
        let items = arguments.written.as_ref().map_or(&[][..], |args| &args.items);
        let position_name = |number: usize| arguments.positions.get(number).map(String::as_str);
        let named = |number: usize| items[number].name.as_ref().map(|name| &*name.text).or(position_name(number));
        let splices = match (&arguments.written, (0..items.len()).find(|&number| named(number) == Some(name))) {
            (_, None) if value.is_empty() => Vec::new(),
            (None, _) => vec![Splice::insert(arguments.after, format!("({entry})"))],
            (Some(args), None) => {
                vec![self.enlist(args.span, items.last().map(|last| last.span), Splice::insert(0, entry), false)]
            }
            (Some(_), Some(number)) if !value.is_empty() => vec![Splice::replace(items[number].value.span, value)],
            (Some(args), Some(_)) if items.len() == 1 => {
                vec![Splice::replace(args.span, if self.outline[index].compound { "()" } else { "" })]
            }
            (Some(_), Some(number)) => {
                let span = items[number].span;
                // Those after it would slip into its position, so they get their names.
                let later = (number + 1..items.len()).filter(|&later| items[later].name.is_none());
                let names = later.filter_map(|later| {
                    Some(Splice::insert(items[later].span.start, position_name(later)?).then(": "))
                });
                names.chain(self.erase([span].into_iter().chain(self.comma(span)).collect())).collect()
            }
        };
        self.apply(splices)
    }

    pub(super) fn prefix(&mut self, index: usize, word: &str, on: bool) -> Result<(), Refusal> {
        let step = &self.outline[index];
        if step.kind != Kind::Step || !matches!(word, "try" | "atomic") {
            return Err(Refusal::new("Only a step can be `try` or `atomic`."));
        }
        let written = |word| step.prefixes.iter().find(|(other, _)| *other == word).map(|(_, span)| *span);
        let splices = match (written(word), on) {
            (Some(span), false) => self.erase(vec![span]),
            (None, true) if word == "try" => vec![Splice::insert(step.span.start, "try ")],
            (None, true) => vec![Splice::insert(written("do").unwrap_or(step.anchor).start, "atomic ")],
            _ => Vec::new(),
        };
        self.apply(splices)
    }

    pub(super) fn retarget(&mut self, index: usize, name: &str) -> Result<(), Refusal> {
        if self.outline[index].is_block() {
            return self.reword_block(index, name);
        }
        valid_name(name)?;
        let (step, (prefix, call)) = (&self.outline[index], self.call(name));
        if !step.kind.is_step() || step.output(Port::Calls).is_some() == prefix.is_empty() {
            return Err(Refusal::new(format!("This node cannot run `{name}`.")));
        }
        if let Some(node) = self.outline.declaration(name).filter(|_| !prefix.is_empty()) {
            self.allow(index, node)?;
        }
        let written = step.arguments.as_ref().and_then(|arguments| arguments.written.as_ref());
        self.apply(vec![Splice::reword(written.map_or(step.anchor, |args| step.anchor.to(args.span)), call)])
    }

    pub(super) fn document(&mut self, index: usize, doc: &str) -> Result<(), Refusal> {
        let part = &self.outline[index];
        if !part.is_written() {
            return Err(Refusal::new("Link the root to a node before describing it."));
        }
        if part.kind == Kind::Box {
            let words: Vec<&str> = [BOX].into_iter().chain(doc.split_whitespace()).collect();
            return self.apply(vec![Splice::reword(part.span, words.join(" "))]);
        }
        let old = self.doc_lines(part);
        let indent = self.indent(part.span.start);
        let lines = doc.trim_end().split_terminator(['\n', '\r']);
        let lines: String = lines.map(|line| format!("{}\n{indent}", format!("/// {line}").trim_end())).collect();
        let splices = if lines.is_empty() {
            self.erase(old)
        } else if self.starts_line(part.span.start) {
            self.erase(old).into_iter().chain([Splice::insert(part.span.start, lines)]).collect()
        } else {
            let gap = Span { start: self.text[..part.span.start].trim_end_matches(' ').len(), end: part.span.start };
            vec![Splice::replace(gap, format!("\n{indent}{lines}").replace('\n', "\n    "))]
        };
        self.apply(splices)
    }

    pub(super) fn swap(&mut self, index: usize, up: bool) -> Result<(), Refusal> {
        let part = &self.outline[index];
        let siblings =
            || self.outline.own().filter(|(_, other)| other.parent == part.parent && other.kind == part.kind);
        let other = if up { siblings().rfind(|(at, _)| *at < index) } else { siblings().find(|(at, _)| *at > index) };
        let Some((_, other)) = other.filter(|_| !part.kind.is_step()) else { return Ok(()) };
        let [a, b] = [part, other].map(|part| {
            let span = self.commented(part);
            // A remark at the end of the line goes along, if both end their lines.
            (span, Span { start: span.start, end: self.after_remark(span.end) })
        });
        let own_lines = [a.1, b.1].iter().all(|span| self.text[span.end..].starts_with(['\r', '\n']));
        let (a, b) = if own_lines { (a.1, b.1) } else { (a.0, b.0) };
        self.apply(vec![
            Splice::replace(a, "").then_splice(self.carry(b)),
            Splice::replace(b, "").then_splice(self.carry(a)),
        ])
    }
}
