//! Puts steps into blocks and takes them out, and changes a block's kind and arms.

use usgraph_dsl::syntax::Span;

use super::add::creating;
use super::{Splice, Work};
use crate::Refusal;
use crate::outline::{GROUP, Kind, NOTHING, Part, Port};

/// Up to the opening brace.
fn head(word: &str) -> Result<&'static str, Refusal> {
    Ok(match word {
        GROUP => "{",
        "if" => "if true {",
        "loop" => "loop {",
        "repeat" => "repeat(3) {",
        "attempt" => "attempt(3) {",
        "within" => "within(5s) {",
        "all" => "all {",
        "race" => "race {",
        _ => return Err(Refusal::new(format!("There is no block `{word}`."))),
    })
}

fn runs_side_by_side(word: &str) -> bool {
    matches!(word, "all" | "race")
}

impl Work<'_> {
    /// The block goes around these steps and those between them. With none, it is a new and empty one.
    pub(super) fn wrap(&mut self, word: &str, targets: &[String]) -> Result<(), Refusal> {
        let open = format!("{} ", head(word)?);
        let close = if runs_side_by_side(word) { format!(", {NOTHING} }}") } else { " }".to_owned() };
        let steps = targets.iter().map(|id| Ok(&self.outline[self.own(id)?])).collect::<Result<Vec<_>, Refusal>>()?;
        let Some(span) = steps.iter().map(|step| step.span).reduce(|a, b| a.min(b).to(a.max(b))) else {
            return self.apply(vec![self.draft(creating("", &format!("{open}{NOTHING}{close}")))]);
        };
        if steps.iter().any(|step| step.kind != Kind::Step || step.parent != steps[0].parent) {
            return Err(Refusal::new("A block goes around steps of one chain."));
        }
        let open = Splice::insert(span.start, "").then_splice(creating("", &open));
        self.apply(vec![open, Splice::insert(span.end, close)])
    }

    pub(super) fn unwrap(&mut self, index: usize) -> Result<(), Refusal> {
        let block = &self.outline[index];
        let filled: Vec<&Part> = self.arms(index)?.into_iter().filter(|arm| arm.link(Port::Next).is_some()).collect();
        let [arm] = filled[..] else { return Err(Refusal::new("A block is taken apart only with steps in one arm.")) };
        let cleans_up = arm.slot("finally").is_some_and(|slot| slot.value.is_some());
        if cleans_up || block.kind != Kind::Step || !block.prefixes.is_empty() || block.link(Port::Else).is_some() {
            return Err(Refusal::new("A block is taken apart only without `try`, `atomic`, `else` and `finally`."));
        }
        let chain = self.body(arm)?;
        let around = [Span { end: chain.start, ..block.span }, Span { start: chain.end, ..block.span }];
        // Comments inside the braces stay.
        let kept = |span: Span| {
            let comments = self.tree.file.comments.iter().filter(|comment| span.range().contains(&comment.start));
            let lines = comments.map(|&comment| format!(" {}\n{}", self.at(comment), self.indent(chain.start)));
            Splice::replace(span, lines.collect::<String>())
        };
        self.apply(around.map(kept).into())
    }

    fn arms(&self, block: usize) -> Result<Vec<&Part>, Refusal> {
        let arms: Vec<&Part> = self.outline.children(block).filter(|part| part.kind == Kind::Arm).collect();
        if arms.is_empty() { Err(Refusal::new("That is not a block.")) } else { Ok(arms) }
    }

    /// Makes a block one of another kind. The arguments stay where the new kind takes the same.
    pub(super) fn reword_block(&mut self, index: usize, word: &str) -> Result<(), Refusal> {
        let block = &self.outline[index];
        if block.name == "if" || word == "if" || (self.arms(index)?.len() > 1 && !runs_side_by_side(word)) {
            return Err(Refusal::new(format!("This block cannot become `{word}`.")));
        }
        let pair = [&*block.name, word];
        let splice = if pair.iter().all(|word| matches!(*word, "repeat" | "attempt")) {
            Splice::reword(block.anchor, word)
        } else {
            Splice::reword(Span { start: block.anchor.start, end: self.body(block)?.start + 1 }, head(word)?)
        };
        self.apply(vec![splice])
    }

    /// For an `if`, a new arm is its `else`, or if it has one an `else if` in front of that.
    pub(super) fn new_arm(&self, index: usize) -> Result<Splice, Refusal> {
        let (word, arms) = (&self.outline[index].name, self.arms(index)?);
        let last = arms[arms.len() - 1];
        Ok(match &*last.name {
            "else" => Splice::insert(last.span.start, format!("else if true {{ {NOTHING} }} ")),
            "if" | "else if" => Splice::insert(last.span.end, format!(" else {{ {NOTHING} }}")),
            _ if !runs_side_by_side(word) => return Err(Refusal::new(format!("A `{word}` block has one arm."))),
            _ if self.starts_line(last.span.start) => {
                Splice::insert(last.span.end, format!(",\n{}{NOTHING}", self.indent(last.span.start)))
            }
            _ => Splice::insert(last.span.end, format!(", {NOTHING}")),
        })
    }

    /// The spans to erase to remove an arm. `later` is the first one after it that stays.
    pub(super) fn arm_spans(&self, arm: &Part, later: Option<&Part>) -> Vec<Span> {
        match (&*arm.name, later.zip(arm.parent)) {
            ("", _) => [arm.span].into_iter().chain(self.comma(arm.span)).collect(),
            ("if", Some((later, block))) => {
                vec![Span { start: self.outline[block].anchor.start, end: later.span.start + "else".len() }]
            }
            _ => vec![arm.span],
        }
    }
}
