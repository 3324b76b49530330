//! `tick_all`. For a block of agents it first finds who is about to score which choice, and scores those in vector
//! lanes; then it ticks each agent in turn, with the picks as hints.
//!
//! A pick can be found ahead only where nothing comes between: for a rethink that is due, and for the choices that
//! open a pass. Any other is scored when the tick gets there.

use std::collections::BTreeMap;

use usgraph_runtime::crowd::Hints;

use super::columns::MOST_COLUMNS;
use super::scope::Scope;
use super::{INLINE, Out};
use crate::code::put;
use crate::ids::ChoiceId;
use crate::program::{Action, Target};

/// Every agent is tested against every choice that is scored ahead, so only the first few are.
const MOST_CHOICES: u32 = 24;
/// A kernel with fewer operations costs less than gathering its inputs.
const FEWEST_OPERATIONS: usize = 4;

impl Out<'_> {
    pub(super) fn takes_hints(&self, id: ChoiceId) -> bool {
        let choice = &self.program.choices[id];
        let operations = || self.program.exprs.needed(choice.offers.iter().map(|offer| offer.score), |_| false).len();
        id.0 < MOST_CHOICES
            && choice.level < Hints::LEVELS
            && choice.evaluators.len() <= Hints::EVALUATORS
            && self.kernels[id].as_ref().is_some_and(|inputs| inputs.len() <= MOST_COLUMNS)
            && operations() >= FEWEST_OPERATIONS
    }

    /// The choice that control reaches from here with nothing done on the way.
    fn opening(&self, mut target: Target) -> Option<ChoiceId> {
        loop {
            match target {
                Target::Choice(choice) => return Some(choice),
                Target::Step(step) => match self.program.steps[step].action {
                    Action::Do { body, .. } => target = body,
                    _ => return None,
                },
                Target::End { .. } => return None,
            }
        }
    }

    pub(super) fn crowd(&mut self) {
        let game = self.game();
        let params = "brains: &mut [Brain], blackboards: &mut [Blackboard], game: &mut G, dt: f32";
        let entry = match self.features.live {
            Some(_) => "rt::live::tick_all(first, brains, blackboards, game, dt, tick_crowd::<G>);",
            // One agent has nothing to share, so it is spared even the loop.
            None => {
                "match (brains, blackboards) {
                    ([brain], [blackboard]) => _ = brain.tick_as(first, blackboard, game, dt),
                    (brains, blackboards) => tick_crowd(first, brains, blackboards, game, dt),
                }"
            }
        };
        put!(
            self,
            "
            /// Ticks a crowd, scoring in vector lanes. The results are those of [`Brain::tick_as`] on each agent in turn,
            /// provided that one agent's tasks do not change what another senses in the same tick.
            ///
            /// # Panics
            /// If there are not as many blackboards as brains.
            #[inline]
            pub fn tick_all<G: {game}>({params}) {{
                tick_all_from(0, brains, blackboards, game, dt);
            }}

            /// [`tick_all`] for a part of a crowd, whose first agent has the index `first`.
            ///
            /// # Panics
            /// If there are not as many blackboards as brains.
            #[inline]
            pub fn tick_all_from<G: {game}>(first: usize, {params}) {{
                {entry}
            }}

            fn tick_crowd<G: {game}>(first: usize, {params}) {{
                assert!(brains.len() == blackboards.len(), \"tick_all needs one blackboard for each brain\");
                let micros = time::tick_micros(dt);"
        );
        let ahead: Vec<ChoiceId> = self.program.choices.ids().filter(|&id| self.takes_hints(id)).collect();
        put!(
            self,
            "if {} {{
                for (index, (brain, blackboard)) in brains.iter_mut().zip(blackboards).enumerate() {{
                    advance(brain, micros);
                    tick(brain, blackboard, game, first + index, dt, crowd::Hints::NONE);
                }}
                return;
            }}",
            if ahead.is_empty() { "true" } else { "brains.len() < crowd::SMALLEST" }
        );
        if ahead.is_empty() {
            return self.lines("}");
        }
        self.lines(
            "let mut agent = first;
            for (brains, blackboards) in brains.chunks_mut(crowd::BLOCK).zip(blackboards.chunks_mut(crowd::BLOCK)) {
                let mut hints = [crowd::Hints::NONE; crowd::BLOCK];
                look_ahead(brains, blackboards, micros, &mut hints);
                for ((brain, blackboard), hints) in brains.iter_mut().zip(blackboards).zip(&hints) {
                    tick(brain, blackboard, game, agent, dt, *hints);
                    agent += 1;
                }
            }
            }",
        );
        self.look_ahead(&ahead);
    }

    fn look_ahead(&mut self, ahead: &[ChoiceId]) {
        let program = self.program;
        let step = self.slot(program.state.step);
        self.lines(
            "
            /// Moves a block's clocks on, and finds the picks that its ticks will need.
            #[inline(never)]
            fn look_ahead(brains: &mut [Brain], blackboards: &[Blackboard], micros: u64, hints: &mut [crowd::Hints; crowd::BLOCK]) {
                let blackboards = &blackboards[..brains.len()];",
        );
        for n in ahead.iter().map(|id| id.0) {
            put!(self, "let mut room{n} = [0; crowd::BLOCK];\nlet mut queue{n} = crowd::Queue::new(&mut room{n});");
        }
        self.lines("for (agent, brain) in brains.iter_mut().enumerate() {\nadvance(brain, micros);");
        for &id in ahead {
            let ([first, last], level) = (self.frame_codes(id), &program.levels[program.choices[id].level]);
            let rethinks = format!("matches!({}, {first}..={last}) & {}", self.slot(level.frame), self.is_due(id));
            let opens = if self.opening(program.root) == Some(id) { &format!(" | ({step} == 0)") } else { "" };
            put!(self, "queue{}.push_if(agent as u8, ({rethinks}){opens});", id.0);
        }
        self.lines("}");
        ahead.iter().for_each(|&id| self.score_queue(id, ahead));
        self.lines("}");
    }

    /// An agent between passes goes on into the queue of the choice that its pick opens.
    fn score_queue(&mut self, id: ChoiceId, ahead: &[ChoiceId]) {
        let (program, n) = (self.program, id.0);
        let inputs = self.kernels[id].clone().expect("a choice that takes hints has a kernel");
        put!(self, "\n// {}\nif queue{n}.pays() {{", program.choices[id].name);
        self.declare_columns(&inputs);
        put!(
            self,
            "for batch in queue{n}.batches() {{
                for (lane, &agent) in (0..lanes::BATCH).zip(batch) {{
                    let (brain, blackboard) = (&brains[usize::from(agent)], &blackboards[usize::from(agent)]);"
        );
        self.fill_columns(&mut Scope::new(program, inputs.iter().copied()), &inputs);
        let args: Vec<String> = inputs.iter().map(|&id| self.column(id)).collect();
        put!(
            self,
            "}}
            let picks: [u32; lanes::BATCH] = lanes::map(batch.len(), {INLINE} |lane| kernel_{}({}).0);
            for (&agent, &index) in batch.iter().zip(&picks) {{
                hints[usize::from(agent)].set({}, index);",
            self.labels.choice(id),
            args.join(", "),
            program.choices[id].level
        );
        let mut opened: BTreeMap<ChoiceId, Vec<String>> = BTreeMap::new();
        for (index, branch) in program.branches(id).enumerate() {
            if let Some(next) = self.opening(branch.target).filter(|next| ahead.contains(next)) {
                opened.entry(next).or_default().push(index.to_string());
            }
        }
        if !opened.is_empty() {
            put!(self, "let brain = &brains[usize::from(agent)];\nif {} == 0 {{", self.slot(program.state.step));
            for (next, indexes) in opened {
                put!(self, "queue{}.push_if(agent, matches!(index, {}));", next.0, indexes.join(" | "));
            }
            self.lines("}");
        }
        self.lines("}\n}\n}");
    }
}
