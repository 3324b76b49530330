//! The ways to tick a crowd.

use super::Printer;
use crate::code::{Code, put};
use crate::machine::Machine;

impl Printer<'_> {
    pub(super) fn crowd(&mut self) {
        let Machine { block, hints, .. } = self.machine;
        let params = "State& brain, Blackboard& blackboard, std::size_t agent";
        let [alone, hinted] = ["tick_agent", "tick_with_hints"].map(|it| self.call(it, ["micros".to_owned()]));
        let group = self.call("group_of", []);
        put!(
            self.code,
            "
            /// How the runtime's loops tick this graph's agents.
            template <class Game>
            struct Ticker {{
                using Memory = State;
                static constexpr std::size_t block = {block}, words = {hints};
                Game& game;
                float dt;
                std::uint64_t micros;

                static std::int32_t group(const State& brain) {{ return {group}; }}

                Status alone({params}) const {{
                    start_call(blackboard, agent);
                    return {alone};
                }}"
        );
        if *hints > 0 {
            put!(
                self.code,
                "
                static void move_on([[maybe_unused]] State& brain, std::uint64_t length) {{ {}; }}

                static void look(Crowd<State, Blackboard> crowd, Array<Array<std::uint32_t, words>, block>& ahead, std::uint64_t length) {{
                    {};
                }}

                USGRAPH_INLINE Status hinted({params}, Hints hints) const {{
                    start_call(blackboard, agent);
                    return {hinted};
                }}",
                self.call("advance", ["length".to_owned()]),
                self.call("look_ahead", ["ahead", "length"].map(String::from))
            );
        }
        self.code.lines("};");
    }
}

/// `body` is told whether to group the agents.
pub(super) fn entries(code: &mut Code, body: impl Fn(bool) -> String) {
    let params = "Brain* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt";
    let docs = [
        "Ticks each agent of a crowd, under its index, having scored them together in vector lanes.",
        "`tick_all`, but it takes neighbouring agents in groups by the step that they run, which makes the jumps to
        /// their tasks predictable. Each agent gets the same calls, and the order is the same on every processor.",
    ];
    for ((name, grouped), doc) in [("tick_all", false), ("tick_grouped", true)].into_iter().zip(docs) {
        put!(
            code,
            "/// `{name}` for a part of a crowd, whose first agent has the index `first`.
            template <class Game>
            void {name}_from(std::size_t first, {params}) {{
                {}
            }}

            /// {doc}
            template <class Game>
            void {name}({params}) {{
                {name}_from(0, brains, blackboards, count, game, dt);
            }}\n",
            body(grouped)
        );
    }
}
