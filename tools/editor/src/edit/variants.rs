//! Changes what a library declares from the file that uses it: `extend`, `override` and `remove`.

use usgraph_dsl::syntax::Span;

use super::Work;
use super::add::creating;
use crate::Refusal;
use crate::outline::Kind;

impl Work<'_> {
    /// Extends a library's choice, or starts an override from a copy of the library's text. An evaluator can go instead.
    pub(super) fn vary(&mut self, index: usize, remove: bool) -> Result<(), Refusal> {
        let part = &self.outline[index];
        let text = |span: Span| &self.source_of(part)[span.range()];
        let lead = text(Span { end: part.anchor.start, ..part.span });
        let lead = format!("override {}", lead.trim_start_matches("override").trim_start());
        let copy = creating(&lead, text(Span { start: part.anchor.start, ..part.span }));
        let splice = match (part.kind, part.parent) {
            _ if part.library.is_none() => return Err(Refusal::new("That is declared in this file.")),
            (Kind::Choice, _) => self.declare(Kind::Choice, creating("extend choice ", &part.name).then(" {}")),
            (Kind::Let | Kind::Factor | Kind::Curve | Kind::Sequence, _) => self.declare(part.kind, copy),
            (Kind::Evaluator, Some(choice)) => {
                let (entry, last) = (
                    if remove { creating("remove ", &part.name) } else { copy },
                    self.outline.children(choice).last().map(|last| last.span),
                );
                self.enlist_lines(self.body(&self.outline[choice])?, last, entry)
            }
            _ => return Err(Refusal::new("That cannot be overridden.")),
        };
        self.apply(vec![splice])
    }
}
