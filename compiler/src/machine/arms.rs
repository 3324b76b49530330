//! `all` and `race`. Each strand has functions of its own, which call those of its arms.

use usgraph_runtime::Status;

use super::Builder;
use super::body::Body;
use super::compose::{call, int, local, number, truth};
use super::form::{Function, Inline, Ty, Value};
use super::names::placed;
use crate::ids::{StepId, StrandId};
use crate::program::Target;

impl Builder<'_> {
    /// The strand that has this level.
    pub(super) fn strand_at(&self, depth: usize) -> StrandId {
        let found = self.program.strands.entries().find(|(_, strand)| strand.levels.contains(&depth));
        found.expect("every level is a strand's").0
    }

    /// Aborts all that a strand has under way.
    pub(super) fn stop(&self, body: &mut Body, strand: StrandId) {
        body.run(call(&self.in_strand("interrupt", strand), [int(0)]));
    }

    /// The block's status in this tick.
    pub(super) fn run_arms(&self, id: StepId, race: bool, arms: &[(StrandId, Target)]) -> Value {
        let (name, step) = (format!("run_arms_{}", id.0), &self.program.steps[id]);
        let function = Function::new(&name, &placed("Gives each arm its turn, until one decides", &step.line));
        self.define(function.param("first", Ty::BOOL).returns(Ty::Status).inline(Inline::Maybe), |body| {
            let [running, success, failure] = [Status::Running, Status::Success, Status::Failure].map(Value::Status);
            let result = body.variable("result", Ty::Status, success);
            let watches: Vec<_> = arms.iter().skip(1).map(|&(arm, _)| self.watch(body, arm)).collect();
            body.labelled("arms", false, |body, label| {
                for (turn, &(arm, start)) in arms.iter().enumerate() {
                    let is_live = Value::Slot(self.program.strands[arm].step).differs_from(number(0));
                    let has_turn = local("first").or(is_live);
                    body.when(truth(race).and(has_turn.clone().negated()), |body| {
                        body.comment("Only a panic leaves an arm of a race idle.".to_owned());
                        body.unlikely();
                        body.store(result.clone(), failure.clone());
                        body.leave_unless(truth(false), label);
                    });
                    body.when(truth(race).or(has_turn), |body| {
                        turn.checked_sub(1).into_iter().for_each(|later| self.check_watch(body, &watches[later]));
                        let status = body.variable("outcome", Ty::Status, running.clone());
                        let start = call(&self.in_strand("go_on", arm), [self.names.target(start)]);
                        body.either(
                            local("first"),
                            |body| body.store(status.clone(), start),
                            |body| body.store(status.clone(), call(&self.in_strand("visit", arm), [])),
                        );
                        let counts = if race {
                            truth(true)
                        } else {
                            status.clone().differs_from(Value::Status(Status::Success))
                        };
                        body.when(counts, |body| body.store(result.clone(), status.clone()));
                        let goes_on =
                            if race { status.is(running.clone()) } else { status.differs_from(failure.clone()) };
                        body.leave_unless(goes_on, label);
                    });
                }
            });
            body.when(result.clone().differs_from(running), |body| {
                arms.iter().for_each(|&(arm, _)| self.stop(body, arm))
            });
            body.give(result);
        });
        call(&name, [local("first")])
    }
}
