//! Random blocks and clean-up. No two arms of a block reach one task or node.

use super::expressions::Scope;
use super::{Ty, Writer};

impl Writer {
    pub(super) fn block(&mut self, scope: Scope) -> String {
        self.depth += 1;
        let block = match self.rng.below(13) {
            0 => "fail".into(),
            1 => format!("until({})", self.expr(Ty::Bool, 2, scope)),
            2 => format!("{{ {} }}", self.body(scope)),
            3 | 4 => {
                let mut cases =
                    self.several(1..3, |it| format!("if {} {{ {} }}", it.expr(Ty::Bool, 1, scope), it.body(scope)));
                cases.extend(self.rng.one_in(2).then(|| format!("{{ {} }}", self.body(scope))));
                cases.join(" else ")
            }
            5 => format!("within({}) {{ {} }}", self.duration(scope), self.body(scope)),
            6..9 => {
                let word = self.rng.pick(&["repeat", "attempt", "loop"]);
                let count = (word != "loop").then(|| self.expr(Ty::Int, 1, scope));
                let every = self.rng.one_in(2).then(|| format!("every: {}", self.duration(scope)));
                let options: Vec<String> = count.into_iter().chain(every).collect();
                format!("{word}({}) {{ {} }}", options.join(", "), self.body(scope))
            }
            _ => format!("{} {{ {} }}", self.rng.pick(&["all", "race"]), self.arms(scope).join(", ")),
        };
        self.depth -= 1;
        block
    }

    fn arms(&mut self, scope: Scope) -> Vec<String> {
        let (rivals, mut reach) = (self.rivals.clone(), std::mem::take(&mut self.reach));
        let arms = self.several(2..4, |writer| {
            let arm = writer.body(scope);
            writer.rivals.extend(writer.reach.clone());
            reach.append(&mut writer.reach);
            arm
        });
        (self.rivals, self.reach) = (rivals, reach);
        arms
    }

    /// A chain, now and then with its clean-up.
    pub(super) fn body(&mut self, scope: Scope) -> String {
        self.chain(scope) + &if !self.plain && self.rng.one_in(4) { self.finally(scope) } else { String::new() }
    }

    /// Any arm may run `tidy` here, since nothing else does.
    pub(super) fn finally(&mut self, scope: Scope) -> String {
        let steps = self.several(if self.plain { 1..2 } else { 1..3 }, |writer| match writer.rng.below(4) {
            0 if !writer.plain => writer.call(scope),
            1 if !writer.plain => format!("tidy({})", writer.expr(Ty::Int, 1, scope)),
            _ => writer.set(scope),
        });
        format!(" finally {}", steps.join(" -> "))
    }
}
