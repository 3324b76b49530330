//! Choices. A part with an error gets its default, so that the rest is still checked.

use usgraph_dsl::syntax::{Arg, ExprKind};

use super::checker::Checker;
use super::declare::WrittenChoice;
use crate::diagnostic::Code;
use crate::graph::{Choice, Duration, Evaluator, Pick};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, Table};
use crate::interface::Type;

pub const CHOICE_OPTIONS: [&str; 5] = ["pick", "top", "threshold", "momentum", "rethink"];
pub const PICKS: [(&str, Pick); 3] = [("best", Pick::Best), ("first", Pick::First), ("weighted", Pick::Weighted)];

impl Checker<'_> {
    pub fn choice(
        &mut self,
        id: ChoiceId,
        outlined: &WrittenChoice,
        all: &mut Table<EvaluatorId, Evaluator>,
    ) -> Choice {
        let (choice, doc) = (outlined.written, outlined.doc);
        self.file = outlined.file;
        let [pick, top, threshold, momentum, rethink] =
            self.options("a choice", CHOICE_OPTIONS, choice.options.as_ref());
        let pick = pick.map_or(Some(Pick::Best), |pick| self.word_option("pick", &pick.value, &PICKS));
        if let (Some(top), Some(Pick::Best | Pick::First)) = (top, pick) {
            let warning =
                self.at(Code::NoEffect, top.span, "`top` has an effect only with `pick: weighted`", "ignored");
            self.add(warning.hint("add `pick: weighted`, or remove `top`"));
        }
        let never = |arg: &&Arg| matches!(&arg.value.kind, ExprKind::Name(name) if name.text == "never");
        let rethink = rethink.filter(|arg| !never(arg) || self.value_names.contains_key("never"));
        Choice {
            name: choice.name.text.clone(),
            doc: doc.to_owned(),
            pick: pick.unwrap_or(Pick::Best),
            top: self.amount(top, "top", 1.0),
            threshold: self.amount(threshold, "threshold", f32::MAX),
            momentum: self.amount(momentum, "momentum", f32::MAX),
            rethink: self.timer(rethink, "rethink"),
            evaluators: (outlined.evaluators.iter().flatten())
                .map(|&(file, written)| all.push(self.evaluator_in(file, all.next_id(), id, written)))
                .collect(),
            fallback: choice.fallback.as_ref().map(|chain| self.chain(chain)),
            span: self.place(choice.name.span),
        }
    }

    /// An option that runs from 0, which is its default, to `most`.
    fn amount(&mut self, arg: Option<&Arg>, option: &str, most: f32) -> ExprId {
        let Some((arg, id)) = arg.and_then(|arg| Some((arg, self.scalar(&arg.value, Type::Float)?))) else {
            return self.exprs.float(0.0);
        };
        if let Some(value) =
            self.exprs.constant(id).map(|word| word.float()).filter(|value| !(0.0..=most).contains(value))
        {
            let hint =
                if most == 1.0 { "write a number from 0 to 1" } else { "write a finite number that is 0 or more" };
            self.add(
                self.at(Code::OutOfRange, arg.value.span, format!("`{option}` cannot be {value}"), "out of range")
                    .hint(hint),
            );
        }
        id
    }

    pub fn timer(&mut self, arg: Option<&Arg>, option: &str) -> Option<Duration> {
        self.duration(&arg?.value, option)
    }
}
