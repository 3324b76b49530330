//! The layout of chains and blocks.

use super::print::Piece;
use super::writer::{List, Writer};
use crate::syntax::{Action, Arms, Body, Chain, Finally, Step};

const GAP: Piece = Piece::Gap { spaced: true };

impl Writer<'_> {
    /// The first step stays on the line of what leads to it. If the rest do not fit there, each gets a line.
    pub fn chain(&mut self, chain: Option<&Chain>, finally: Option<&Finally>) {
        let steps = chain.map_or(&[][..], |chain| &chain.steps);
        if steps.is_empty() && finally.is_none() {
            return;
        }
        self.push(Piece::Space);
        self.indented(Self::comments);
        self.group(|writer| {
            if !steps.is_empty() {
                writer.indented(Self::word);
            }
            writer.steps(steps, finally);
        });
    }

    fn steps(&mut self, steps: &[Step], finally: Option<&Finally>) {
        steps.iter().take(1).for_each(|first| self.step(first));
        self.indented(|writer| {
            for step in steps.iter().skip(1) {
                writer.gap(GAP);
                writer.word();
                writer.step(step);
            }
            let Some(finally) = finally else { return };
            writer.gap(GAP);
            writer.group(|writer| {
                writer.word();
                writer.call(&finally.calls[0]);
                writer.indented(|writer| {
                    for call in &finally.calls[1..] {
                        writer.gap(GAP);
                        writer.word();
                        writer.call(call);
                    }
                });
            });
        });
    }

    fn step(&mut self, step: &Step) {
        for _ in [step.try_word, step.atomic_word, step.do_word].iter().flatten() {
            self.word();
        }
        self.action(&step.action);
        if let Some(otherwise) = &step.otherwise {
            self.infix();
            self.action(otherwise);
        }
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Call(call) => self.call(call),
            Action::Block { head, arms } => {
                if let Some(head) = head {
                    self.call(head);
                    self.push(Piece::Space);
                }
                self.group(|writer| writer.arms(arms));
            }
            Action::If { cases, otherwise, .. } => self.group(|writer| {
                for (index, (condition, arms)) in cases.iter().enumerate() {
                    if index > 0 {
                        writer.infix();
                    }
                    writer.word();
                    writer.expr(condition);
                    writer.push(Piece::Space);
                    writer.arms(arms);
                }
                if let Some(arms) = otherwise {
                    writer.infix();
                    writer.arms(arms);
                }
            }),
        }
    }

    fn arms(&mut self, arms: &Arms) {
        let style = if arms.bodies.len() > 1 { List::Arms } else { List::Braces };
        self.list(style, &arms.bodies, |writer, Body { chain, finally, .. }| {
            writer.group(|writer| writer.steps(&chain.steps, finally.as_ref()));
        });
    }
}
