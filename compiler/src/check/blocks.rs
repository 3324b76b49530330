//! The steps that hold chains. One with an error still gives its chains, so that their arrows are checked.

use usgraph_dsl::syntax::{Arg, Arms, Call, Expr};

use super::checker::Checker;
use super::report::listed;
use crate::diagnostic::Code;
use crate::graph::{Action, Chain, Rounds};
use crate::interface::Type;

/// Each word that can stand before a block, how it is written, and what other tools call it.
const BLOCKS: [(&str, &str, &[&str]); 6] = [
    ("within", "within(2s) { … }", &["timeout", "time_out", "time_limit", "deadline"]),
    ("repeat", "repeat(3) { … }", &["times", "for"]),
    ("loop", "loop { … }", &["forever", "every"]),
    ("attempt", "attempt(3) { … }", &["retry"]),
    ("all", "all { A, B }", &["parallel", "together", "sync", "join"]),
    ("race", "race { A, B }", &["any", "select", "first"]),
];

/// The block that a name is, or is known as elsewhere, and how that is written.
pub fn meant(name: &str) -> Option<(&'static str, &'static str)> {
    BLOCKS.iter().find(|(word, _, others)| *word == name || others.contains(&name)).map(|&(word, form, _)| (word, form))
}

impl Checker<'_> {
    pub fn block(&mut self, head: Option<&Call>, arms: &Arms) -> Action {
        let Some(Call { name, args, .. }) = head else { return Action::Block { limit: None, body: self.lone(arms) } };
        let (word, args) = (name.text.as_str(), args.as_ref());
        match word {
            "within" => {
                let limit = self.required(name, &["duration"], args).and_then(|given| self.duration(given[0], word));
                return Action::Block { limit, body: self.lone(arms) };
            }
            "loop" | "repeat" | "attempt" => {
                let params: &[&str] = if word == "loop" { &["every"] } else { &["count", "every"] };
                let bound = self.bind(word, params, args);
                if word != "loop" && bound.sound && bound.args[0].is_none() {
                    self.demand(name, args, &["count"], "(count, every: DURATION) { … }");
                }
                let every = bound.args[params.len() - 1].and_then(|every| self.every(every, word));
                let count = bound.args[0].filter(|_| word != "loop").and_then(|it| self.scalar(&it.value, Type::Int));
                let rounds =
                    count.map_or(Rounds::Loop, if word == "repeat" { Rounds::Repeat } else { Rounds::Attempt });
                return Action::Loop { rounds, every, body: self.lone(arms) };
            }
            "all" | "race" => drop(self.bind(word, &[], args)),
            _ => {
                let words = || BLOCKS.iter().map(|&(word, ..)| word);
                let error =
                    self.at(Code::UnknownName, name.span, format!("there is no block `{word}`"), "unknown block");
                let error = match meant(word) {
                    Some((ours, form)) => error.hint(format!("write `{form}`")).suggest(self.place(name.span), ours),
                    None => self.report.suggest(
                        error.hint(format!("the blocks are {}; steps are joined by `->`", listed(words(), "and"))),
                        word,
                        words(),
                    ),
                };
                self.add(error);
            }
        }
        Action::Arms { race: word == "race", arms: arms.bodies.iter().map(|body| self.body(body)).collect() }
    }

    /// It must be named, so that `loop(3)` is not taken for three rounds.
    fn every(&mut self, arg: &Arg, word: &str) -> Option<crate::graph::Duration> {
        if arg.name.is_some() {
            return self.duration(&arg.value, "every");
        }
        let error =
            self.at(Code::Arguments, arg.span, format!("this option of `{word}` has no name"), "it needs a name");
        self.fail(error.hint("write `every: DURATION` for a rate, or `repeat(COUNT)` for a number of rounds"))
    }

    pub fn fork(&mut self, cases: &[(Expr, Arms)], otherwise: Option<&Arms>) -> Action {
        let cases = cases.iter().map(|(condition, arms)| {
            (self.scalar(condition, Type::Bool).unwrap_or_else(|| self.exprs.bool(false)), self.lone(arms))
        });
        Action::If { cases: cases.collect(), otherwise: otherwise.map(|arms| self.lone(arms)) }
    }

    /// The chain of a block that has no arms.
    fn lone(&mut self, arms: &Arms) -> Chain {
        let chain = self.body(&arms.bodies[0]);
        if let Some(second) = arms.bodies.get(1) {
            let comma = second.chain.steps[0].arrow;
            let error = self.at(Code::Step, comma, "only `all` and `race` have arms", "a second arm starts here");
            self.add(error.hint("join steps with `->`, or run them side by side in `all { A, B }`"));
        }
        chain
    }
}
