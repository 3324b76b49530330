//! The brain: its fields, and the methods that a game calls.

use super::text::comment;
use super::{ARGS, INLINE, Out};
use crate::code::put;
use crate::program::{Clock, SlotType};

impl Out<'_> {
    pub(super) fn brain(&mut self) {
        self.fields();
        let (game, senses, state) = (self.game(), self.senses(), self.program.state);
        let finished = &self.program.slots[state.finished].name;
        let ticket = &self.program.slots[state.ticket].name;
        let live_tick = match self.features.live {
            Some(_) => "if let Some(status) = rt::live::tick(self, blackboard, game, agent, dt) {\nreturn status;\n}\n",
            None => "",
        };
        let live_abort = self.if_interpreted("rt::live::abort(self, blackboard, game, agent, 0.0)");
        let live_finish = self.if_interpreted("rt::live::finish(self, ticket, success)");
        let live_explain = self.if_interpreted("rt::live::explain(self, blackboard, senses, agent, &mut report)");
        let live_rethink = self.if_interpreted("rt::live::rethink(self)");
        put!(
            self,
            "
            /// Advances one agent by `dt` seconds, making at most one pass. Keep calling it to loop the graph.
            #[inline]
            pub fn tick<G: {game}>(&mut self, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status {{
                self.tick_as(0, blackboard, game, dt)
            }}

            /// [`tick`](Self::tick), telling tasks and senses which agent this is.
            pub fn tick_as<G: {game}>(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status {{
                {live_tick}let brain = self;
                advance(brain, time::tick_micros(dt));
                tick({ARGS}, crowd::Hints::NONE)
            }}

            /// Ends the pass: aborts the running task, starts cooldowns and runs every `finally`.
            pub fn abort<G: {game}>(&mut self, blackboard: &mut Blackboard, game: &mut G) {{
                self.abort_as(0, blackboard, game);
            }}

            /// [`abort`](Self::abort), telling tasks and senses which agent this is.
            pub fn abort_as<G: {game}>(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G) {{
                {live_abort}interrupt(self, blackboard, game, agent, 0.0, 0);
            }}

            /// Ends the running task if this is its ticket, and says whether it was. The next tick takes the result.
            pub fn finish(&mut self, ticket: rt::Ticket, success: bool) -> bool {{
                {live_finish}let current = self.running().is_some() && ticket.to_bits() == self.{ticket};
                if current {{
                    self.{finished} = if success {{ 1 }} else {{ 2 }};
                }}
                current
            }}

            /// Scores every evaluator of every active choice as things stand, outermost first. It changes nothing.
            pub fn explain<G: {senses}>(&self, blackboard: &Blackboard, senses: &G, report: impl FnMut(rt::Score<'_, rt::Entity>)) {{
                self.explain_as(0, blackboard, senses, report);
            }}

            /// [`explain`](Self::explain), telling senses which agent this is.
            pub fn explain_as<G: {senses}>(&self, agent: usize, blackboard: &Blackboard, senses: &G, mut report: impl FnMut(rt::Score<'_, rt::Entity>)) {{
                {live_explain}explain(self, blackboard, senses, agent, &mut report);
            }}

            /// Makes every active choice due for a rethink at the next tick.
            pub fn rethink(&mut self) {{
                {live_rethink}let brain = self;"
        );
        for due in self.program.levels.iter().filter_map(|level| level.due) {
            put!(self, "{} = true;", self.slot(due));
        }
        self.lines("}");
        self.running();
        self.picked();
        self.lines("}");
        self.advance();
    }

    /// The struct, and the start of its `impl`.
    fn fields(&mut self) {
        let program = self.program;
        self.lines(
            "/// Where one agent is in the graph. It holds no pointer, so a copy of it is a snapshot to roll back to.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Brain {",
        );
        for slot in program.slots.iter() {
            let ty = match slot.ty {
                SlotType::Bool => "bool",
                SlotType::U8 => "u8",
                SlotType::U16 => "u16",
                SlotType::U32 => "u32",
                SlotType::U64 => "u64",
                SlotType::Float => "f32",
                SlotType::Entity => "Option<rt::Entity>",
            };
            put!(self, "/// {}\n{}: {ty},", comment(&slot.doc), slot.name);
        }
        if let Some(live) = &self.features.live {
            put!(self, "live: rt::live::State<[rt::live::Word; {}]>,", self.room(live));
        }
        self.lines(
            "}

            impl Brain {
                /// A brain between passes. `seed` starts its random numbers.
                #[must_use]
                pub const fn new(seed: u64) -> Self {
                    Self {",
        );
        for (id, slot) in program.slots.entries() {
            let value = match slot.ty {
                _ if program.state.random == Some(id) => "seed",
                SlotType::Bool => "false",
                SlotType::Float => "0.0",
                SlotType::Entity => "None",
                _ => "0",
            };
            put!(self, "{}: {value},", slot.name);
        }
        if self.features.live.is_some() {
            self.lines("live: rt::live::State::new(seed),");
        }
        self.lines("}\n}");
    }

    fn running(&mut self) {
        let program = self.program;
        put!(
            self,
            "
            /// The task that has started and not ended. A `wait` is none.
            #[must_use]
            pub fn running(&self) -> Option<super::Task> {{
                {}let brain = self;
                if {} == 0 {{ task_of(u32::from({})) }} else {{ None }}
            }}",
            self.if_interpreted("rt::live::running(self).map(|(task, _)| super::Task::ALL[task])"),
            self.slot(program.state.finished),
            self.slot(program.state.step)
        );
    }

    fn picked(&mut self) {
        let program = self.program;
        self.lines(
            "
            /// The evaluator whose branch of this choice is running. A fallback is none.
            #[must_use]
            pub fn picked(&self, choice: &str) -> Option<&'static str> {",
        );
        put!(self, "{}let brain = self;\nmatch choice {{", self.if_interpreted("rt::live::picked(self, choice)"));
        for choice in program.choices.iter() {
            put!(self, "{:?} => match {} {{", choice.name, self.slot(program.levels[choice.level].frame));
            for evaluator in choice.evaluators.iter().map(|&id| &program.evaluators[id]) {
                put!(self, "{} => Some({:?}),", evaluator.branch.frame.code(), evaluator.name);
            }
            self.lines("_ => None,\n},");
        }
        self.lines("_ => None,\n}\n}");
    }

    fn advance(&mut self) {
        put!(self, "\n/// Moves every clock on.\n{INLINE}\nfn advance(brain: &mut Brain, micros: u64) {{");
        for (id, slot) in self.program.slots.entries() {
            let field = self.slot(id);
            let micros = if slot.ty == SlotType::U32 { "time::narrow(micros)" } else { "micros" };
            match slot.clock {
                Clock::Still => {}
                Clock::Down => put!(self, "{field} = {field}.saturating_sub({micros});"),
                Clock::Up => put!(self, "{field} = {field}.saturating_add({micros});"),
                Clock::Since => put!(self, "{field} = time::count_since({field}, micros);"),
            }
        }
        self.lines("}");
    }
}
