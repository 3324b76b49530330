//! A brain's `explain`: every score of the active choices in full. It is generic, so a game that never calls it
//! compiles none of it.

use super::Out;
use super::scope::Scope;
use super::text::quoted;
use crate::code::put;
use crate::ids::{ChoiceId, ExprId};
use crate::program::Offer;

impl Out<'_> {
    pub(super) fn explain(&mut self) {
        let program = self.program;
        let mut choices: Vec<ChoiceId> =
            program.choices.ids().filter(|&id| !program.choices[id].offers.is_empty()).collect();
        choices.sort_by_key(|&id| program.choices[id].level);
        self.reporting("explain");
        for &id in &choices {
            let ([first, last], label) = (self.frame_codes(id), self.labels.choice(id));
            put!(self, "if let {first}..={last} = {} {{", self.slot(program.levels[program.choices[id].level].frame));
            put!(self, "explain_{label}(brain, blackboard, game, agent, report);\n}}");
        }
        self.lines("}");
        choices.into_iter().for_each(|id| self.explain_choice(id));
    }

    fn reporting(&mut self, name: &str) {
        put!(self, "\n{}, report: &mut dyn FnMut(rt::Score<'_, rt::Entity>)) {{", self.reading(name));
    }

    /// A function of its own, so that the stack of a debug build does not grow with the number of choices.
    fn explain_choice(&mut self, id: ChoiceId) {
        let (program, choice) = (self.program, &self.program.choices[id]);
        self.reporting(&format!("explain_{}", self.labels.choice(id)));
        let mut scope = Scope::new(program, self.reported(&choice.offers));
        for offers in choice.offers.chunk_by(|a, b| a.evaluator == b.evaluator) {
            match program.evaluators[offers[0].evaluator].each {
                None => self.report(&mut scope, offers),
                Some(list) => {
                    self.visit(list);
                    scope.block(|scope| self.report(scope, offers));
                    self.lines("});");
                }
            }
        }
        self.lines("}");
    }

    fn reported(&self, offers: &[Offer]) -> Vec<ExprId> {
        let pairs = offers.iter().flat_map(|offer| &self.program.evaluators[offer.evaluator].pairs);
        offers.iter().map(|offer| offer.score).chain(pairs.flat_map(|pair| [pair.input, pair.value])).collect()
    }

    /// `offers` are those of one evaluator, of which at most one is eligible.
    fn report(&mut self, scope: &mut Scope<'_>, offers: &[Offer]) {
        let program = self.program;
        let evaluator = &program.evaluators[offers[0].evaluator];
        let choice = &program.choices[evaluator.choice];
        let level = &program.levels[choice.level];
        let mut pairs = Vec::new();
        for pair in &evaluator.pairs {
            let [input, value] = [pair.input, pair.value].map(|id| scope.value(self, id));
            pairs.push(format!("rt::Pair::new({}, {input}, {value})", quoted(&pair.input_text)));
        }
        let scores: Vec<String> = offers.iter().map(|offer| scope.value(self, offer.score)).collect();
        let score = scores.into_iter().reduce(|a, b| format!("f32::max({a}, {b})")).unwrap_or_default();
        let mut picked = format!("{} == {}", self.slot(level.frame), evaluator.branch.frame.code());
        if let Some(record) = level.record.filter(|_| evaluator.each.is_some()) {
            picked += &format!(" && {} == Some(record.id)", self.slot(record));
        }
        let target = evaluator
            .each
            .map_or("None".into(), |list| format!("Some(({:?}, record.id))", program.interface.lists[list].name));
        put!(self, "let pairs = [{}];", pairs.join(", "));
        put!(
            self,
            "report(rt::Score::new([{:?}, {:?}], {}, {target}, {score}, {picked}, &pairs));",
            choice.name,
            evaluator.name,
            evaluator.rank
        );
    }
}
