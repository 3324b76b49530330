//! A choice for one agent: scoring it, remembering the pick, and starting the branch.

use std::collections::BTreeMap;

use super::scope::Scope;
use super::text::place;
use super::values::scalar;
use super::{INLINE, Out, kernel};
use crate::code::put;
use crate::graph::Pick;
use crate::ids::{ChoiceId, ExprId};
use crate::interface::Cell;
use crate::program::{Offer, Target};

impl Out<'_> {
    pub(super) fn choice(&mut self, id: ChoiceId) {
        self.extra(id);
        self.decide(id);
        let choice = &self.program.choices[id];
        let (label, inputs) = (self.labels.choice(id), self.kernels[id].clone());
        if let Some(inputs) = &inputs {
            self.kernel(id, inputs);
        }
        self.lines("");
        self.doc(&choice.doc, &format!("Scores `{}`.", choice.name));
        let random = if choice.pick == Pick::Weighted { ", state: &mut u64" } else { "" };
        put!(
            self,
            "#[inline(never)]\n{}{random}) -> pick::Pick<Extra{}> {{",
            self.reading(&format!("score_{label}")),
            id.0
        );
        if let Some(inputs) = inputs {
            let packs = self.packs(choice);
            if !packs.is_empty() {
                // A debug build has no vectors to gain, and compiles faster without this.
                put!(self, "#[cfg(not(debug_assertions))]\nlet (index, raw) = lanes::widest(#[inline(always)] || {{");
                let mut scope = Scope::new(self.program, kernel::roots(self.program, choice));
                self.score_packs(&mut scope, &packs);
                self.contest(choice, &mut scope);
                self.lines("(index, raw)\n});\n#[cfg(debug_assertions)]");
            }
            self.lines("let (index, raw) = {");
            let args = self.values(0, &inputs).join(", ");
            put!(self, "kernel_{label}({args})\n}};");
            put!(
                self,
                "pick::Pick {{ index, extra: Extra{} {} }}",
                id.0,
                if self.commits(id) { "{ raw }" } else { "{}" }
            );
        } else {
            self.score_in_turn(id);
        }
        self.lines("}");
        self.take(id);
    }

    pub(super) fn commits(&self, id: ChoiceId) -> bool {
        self.program.choices[id].evaluators.iter().any(|&id| self.program.evaluators[id].commit)
    }

    /// The place of an offer's evaluator in its choice.
    pub(super) fn index_of(&self, offer: &Offer) -> u32 {
        offer.evaluator.0 - self.program.choices[self.program.evaluators[offer.evaluator].choice].evaluators[0].0
    }

    /// The struct of what a branch takes from its scoring.
    fn extra(&mut self, id: ChoiceId) {
        let program = self.program;
        put!(self, "\n#[derive(Clone, Copy, Default)]\nstruct Extra{} {{", id.0);
        if self.commits(id) {
            self.lines("raw: f32,");
        }
        if program.has_records(&program.choices[id]) {
            self.lines("record: Option<rt::Entity>,");
        }
        let intos = program.choices[id].evaluators.iter().flat_map(|&id| program.evaluators[id].into.iter().copied());
        for (cell, value) in intos.collect::<BTreeMap<Cell, ExprId>>() {
            put!(self, "{}: {},", into_field(cell), scalar(program.exprs.kind(value)));
        }
        self.lines("}");
    }

    fn decide(&mut self, id: ChoiceId) {
        let (program, n, label) = (self.program, id.0, self.labels.choice(id));
        let choice = &program.choices[id];
        let level = &program.levels[choice.level];
        put!(self, "\n/// Picks in `{}` ({}), and restarts its timer.\n{INLINE}", choice.name, place(&choice.line));
        put!(self, "{}, hints: crowd::Hints) -> pick::Pick<Extra{n}> {{", self.acting(&format!("decide_{label}")));
        let first = self.frame_codes(id)[0];
        let score = format!("score_{label}(brain, blackboard, game, agent");
        if let Some(state) = program.state.random.filter(|_| choice.pick == Pick::Weighted) {
            put!(self, "let mut state = {0};\nlet pick = {score}, &mut state);\n{0} = state;", self.slot(state));
        } else if self.takes_hints(id) {
            // A hint has no raw score, which only starting an evaluator with `commit` needs.
            let commits = choice.evaluators.iter().enumerate().filter(|(_, id)| program.evaluators[**id].commit);
            let commits: Vec<String> = commits.map(|(index, _)| index.to_string()).collect();
            put!(self, "let pick = match hints.get({}) {{", choice.level);
            if !commits.is_empty() {
                put!(
                    self,
                    "Some(index @ ({})) if index + {first} != u32::from({}) => {score}),",
                    commits.join(" | "),
                    self.slot(level.frame)
                );
            }
            put!(self, "Some(index) => pick::Pick {{ index, extra: Extra{n}::default() }},\nNone => {score}),\n}};");
        } else {
            put!(self, "let pick = {score});");
        }
        if let Some(last) = choice.last {
            let count = choice.evaluators.len();
            put!(self, "{} = math::select(pick.index < {count}, pick.index + {first}, 0) as _;", self.slot(last));
        }
        if let Some(record) = choice.last_record {
            put!(self, "{} = pick.extra.record;", self.slot(record));
        }
        if let Some(due) = level.due {
            put!(self, "{} = false;", self.slot(due));
        }
        if let Some((timer, duration)) = level.timer.zip(choice.timed_rethink()) {
            self.start_timer(timer, duration);
        }
        self.lines("pick\n}");
    }

    fn take(&mut self, id: ChoiceId) {
        let (program, n, label) = (self.program, id.0, self.labels.choice(id));
        let choice = &program.choices[id];
        let level = &program.levels[choice.level];
        put!(self, "\n/// Starts the picked branch of `{}`.\n#[inline]", choice.name);
        put!(
            self,
            "fn take_{label}(brain: &mut Brain, blackboard: &mut Blackboard, pick: pick::Pick<Extra{n}>) -> Next {{"
        );
        put!(self, "let (frame, next) = match pick.index {{");
        for (index, evaluator) in choice.evaluators.iter().map(|&id| &program.evaluators[id]).enumerate() {
            let branch = format!("({}, {})", evaluator.branch.frame.code(), self.target(evaluator.branch.target));
            if evaluator.into.is_empty() {
                put!(self, "{index} => {branch},");
                continue;
            }
            put!(self, "{index} => {{");
            evaluator.into.iter().for_each(|&(cell, _)| self.write(cell, format!("pick.extra.{}", into_field(cell))));
            put!(self, "{branch}\n}}");
        }
        let (frame, target) =
            choice.fallback.map_or((0, Target::End { success: false }), |it| (it.frame.code(), it.target));
        put!(self, "_ => ({frame}, {}),\n}};\n{} = frame;", self.target(target), self.slot(level.frame));
        let record = if program.has_records(choice) { "pick.extra.record" } else { "None" };
        for (slot, value) in
            [(level.elapsed, "0"), (level.held.filter(|_| self.commits(id)), "pick.extra.raw"), (level.record, record)]
        {
            if let Some(slot) = slot {
                put!(self, "{} = {value};", self.slot(slot));
            }
        }
        self.lines("next\n}");
    }
}

/// The field of an extra that holds what `into` writes to this cell.
pub(super) fn into_field(cell: Cell) -> String {
    format!("key{}_{}", cell.key.0, cell.part)
}
