//! Writes a brain: its state, and the class through which a game runs it.

use crate::code::{Code, put};
use crate::program::{Program, Slot, SlotType};

pub fn state(code: &mut Code, program: &Program) {
    let layout = |slot: &Slot| match slot.ty {
        SlotType::Bool => (1, "bool", " = false"),
        SlotType::U8 => (1, "std::uint8_t", " = 0"),
        SlotType::U16 => (2, "std::uint16_t", " = 0"),
        SlotType::U32 => (4, "std::uint32_t", " = 0"),
        SlotType::U64 => (8, "std::uint64_t", " = 0"),
        SlotType::Float => (4, "float", " = 0.0f"),
        SlotType::Entity => (8, "Entity", ""),
    };
    let mut slots: Vec<&Slot> = program.slots.iter().collect();
    slots.sort_by_key(|slot| std::cmp::Reverse(layout(slot).0));
    code.lines("struct State {");
    for slot in slots {
        let (_, ty, zero) = layout(slot);
        code.cpp_doc(&slot.doc);
        put!(code, "{ty} {}{zero};", slot.name);
    }
    code.lines("};\n");
}

/// `detail` is the namespace of `State` and `Run`.
pub fn class(code: &mut Code, program: &Program, detail: &str) {
    code.lines(
        "/// One agent's progress through the graph. It holds no pointer: a copy is a snapshot.
        ///
        /// `game` is any object with these members. A list's function calls `visit(record)` for each record; it may be a
        /// template in the visitor's type, which lets the compiler inline the scoring.
        ///",
    );
    super::types::describe_game(code, &program.interface);
    let seed =
        program.state.random.map_or(String::new(), |slot| format!(" state.{} = seed; ", program.slots[slot].name));
    let dues = program.levels.iter().filter_map(|level| level.due);
    let dues: String = dues.map(|due| format!("state.{} = true;\n", program.slots[due].name)).collect();
    put!(
        code,
        "class Brain {{
        public:
            /// The same as `Brain(0)`.
            Brain() = default;
            /// A brain between passes. `seed` starts its own random numbers.
            explicit Brain([[maybe_unused]] std::uint64_t seed) {{{seed}}}

            /// Advances by `dt` seconds. Gives `Running`, or the result of the pass if it ends in this tick.
            template <class Game>
            usgraph::Status tick(Blackboard& blackboard, Game& game, float dt) {{
                return tick_as(0, blackboard, game, dt);
            }}

            /// The same, for the agent that the game knows by this index.
            template <class Game>
            usgraph::Status tick_as(std::size_t agent, Blackboard& blackboard, Game& game, float dt) {{
                return {detail}::Run<Game>{{state, blackboard, game, agent, dt}}.tick();
            }}

            /// Ends the pass, if one is under way: aborts the running task and ends every branch.
            template <class Game>
            void abort(Blackboard& blackboard, Game& game) {{
                abort_as(0, blackboard, game);
            }}

            /// The same, for the agent that the game knows by this index.
            template <class Game>
            void abort_as(std::size_t agent, Blackboard& blackboard, Game& game) {{
                {detail}::Run<Game>{{state, blackboard, game, agent, 0.0f}}.interrupt(0);
                state.step = 0;
            }}

            /// Makes every active choice due at the next tick.
            void rethink() {{
            {dues}}}

            /// Ends the running task, if this is its ticket, and says whether it was. The next tick takes the result.
            bool finish(usgraph::Ticket ticket, bool success) {{
                const bool current = running() && static_cast<std::uint32_t>(ticket) == state.ticket;
                if (current) state.finished = success ? 1 : 2;
                return current;
            }}

            /// The task that has started and not ended, if there is one.
            std::optional<Task> running() const {{
                Task task{{}};
                return {detail}::running_task(state, task) ? std::optional<Task>(task) : std::nullopt;
            }}

            /// Calls `report(const usgraph::Score&)` for each evaluator of each active choice, outermost first, with how
            /// it scores now. It changes nothing.
            template <class Game, class Report>
            void explain(const Blackboard& blackboard, Game& game, Report&& report) const {{
                explain_as(0, blackboard, game, report);
            }}

            /// The same, for the agent that the game knows by this index.
            template <class Game, class Report>
            void explain_as(std::size_t agent, const Blackboard& blackboard, Game& game, Report&& report) const {{
                using Look = {detail}::Run<Game, const {detail}::State, const Blackboard>;
                Look{{state, blackboard, game, agent, 0.0f}}.explain(report);
            }}

        private:
            {detail}::State state;
        }};

        static_assert(std::is_trivially_copyable_v<Brain> && std::is_trivially_copyable_v<Blackboard>);

        /// Ticks each agent of a crowd in turn, under its index.
        template <class Game>
        void tick_all(Brain* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt) {{
            for (std::size_t agent = 0; agent < count; ++agent) brains[agent].tick_as(agent, blackboards[agent], game, dt);
        }}\n"
    );
}
