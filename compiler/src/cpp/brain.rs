//! The brain: the state, and what a game calls on top of the machine's entries.

use std::collections::BTreeMap;

use super::Printer;
use super::names::{name, send, type_name};
use super::values::ty;
use crate::code::{Code, put};
use crate::ids::ChoiceId;
use crate::interface::{Event, Type, Variable};
use crate::machine::for_event;
use crate::machine::form::Ty;
use crate::program::{Choice, Slot, SlotType};

impl Printer<'_> {
    pub(super) fn state(&mut self) {
        let mut slots: Vec<&Slot> = self.program.slots.iter().collect();
        slots.sort_by_key(|slot| std::cmp::Reverse(slot.ty.largest().max(SlotType::U8.largest())));
        self.code.lines("struct State {");
        for (slot, of) in slots.into_iter().filter_map(|slot| Some((slot, Ty::of_member(slot)?))) {
            self.code.cpp_doc(&slot.doc);
            put!(self.code, "{} {}{{}};", ty(&of), slot.name);
        }
        self.code.lines("};\n");
    }

    /// `detail` is the namespace of the state and the machine.
    pub(super) fn class(&mut self, detail: &str, in_family: bool) {
        let program = self.program;
        self.code.lines(
            "/// One agent's progress through the graph. It holds no pointer: a copy is a snapshot.
            ///
            /// `game` is any object with these members. A list's function calls `visit(record)` for each record; it may be a
            /// template in the visitor's type, which lets the compiler inline the scoring.
            ///",
        );
        super::types::describe_game(&mut self.code, &program.interface);
        let seed =
            program.state.random.map_or(String::new(), |slot| format!(" brain.{} = seed; ", program.slots[slot].name));
        let entry =
            |name: &str, args: &[&str]| format!("{detail}::{}", self.call(name, args.iter().map(|&it| it.to_owned())));
        let tick = entry("tick_agent", &["usgraph::detail::tick_micros(dt)"]);
        let finish = entry("finish", &["static_cast<std::uint32_t>(ticket)", "success"]);
        let [abort, rethink, explain] = ["end_pass", "make_due", "explain"].map(|it| entry(it, &[]));
        let [task, ticket] = ["task_in", "ticket_in"].map(|it| entry(it, &["strand"]));
        let (strands, sends, picks) = (program.strands.len(), self.sends(detail), self.picks(in_family));
        put!(
            self.code,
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
                    usgraph::detail::start_call(agent, blackboard, game);
                    return {tick};
                }}

                /// Ends the pass, if one is under way: aborts the running tasks and ends every branch.
                template <class Game>
                void abort(Blackboard& blackboard, Game& game) {{
                    abort_as(0, blackboard, game);
                }}

                /// The same, for the agent that the game knows by this index.
                template <class Game>
                void abort_as(std::size_t agent, Blackboard& blackboard, Game& game) {{
                    const float dt = 0.0f;
                    usgraph::detail::start_call(agent, blackboard, game, dt);
                    {abort};
                }}

                /// Makes every active choice due at the next tick.
                void rethink() {{
                    {rethink};
                }}

                /// Ends a running task, if this is its ticket, and says whether it was. The next tick takes the result.
                bool finish(usgraph::Ticket ticket, bool success) {{
                    return {finish};
                }}

                /// Calls `visit(Task, usgraph::Ticket)` for each task that has started and not ended, in the order of their arms.
                template <class Visit>
                void for_each_running(Visit&& visit) const {{
                    for (std::int32_t strand = 0; strand < {strands}; ++strand) {{
                        const std::int32_t task = {task};
                        if (task >= 0) visit(static_cast<Task>(task), static_cast<usgraph::Ticket>({ticket}));
                    }}
                }}

                /// The first of those tasks, if there is one.
                std::optional<Task> running() const {{
                    for (std::int32_t strand = 0; strand < {strands}; ++strand) {{
                        const std::int32_t task = {task};
                        if (task >= 0) return static_cast<Task>(task);
                    }}
                    return std::nullopt;
                }}

                /// The evaluator whose branch of a choice is running, as in `picked<Choice::NAME>()`. A fallback is none.
                template <class Of>
                std::optional<Of> picked() const {{
                    return picked_in(static_cast<Of*>(nullptr));
                }}
                {sends}
                /// Calls `report(const usgraph::Score&)` for each evaluator of each active choice, outermost first, with how
                /// it scores now. It changes nothing.
                template <class Game, class Report>
                void explain(const Blackboard& blackboard, Game& game, Report&& report) const {{
                    explain_as(0, blackboard, game, report);
                }}

                /// The same, for the agent that the game knows by this index.
                template <class Game, class Report>
                void explain_as(std::size_t agent, const Blackboard& blackboard, Game& game, Report&& report) const {{
                    usgraph::detail::start_call(agent, blackboard, game, report);
                    {explain};
                }}

            private:
                friend struct usgraph::detail::Inside;
                {detail}::State brain;

                {picks}
                template <class Game>
                using Ticker = {detail}::Ticker<Game>;
            }};

            static_assert(std::is_trivially_copyable_v<Brain> && std::is_trivially_copyable_v<Blackboard>);\n"
        );
    }

    /// An overload of `picked_in` for each choice.
    fn picks(&self, in_family: bool) -> String {
        let (program, mut code) = (self.program, Code::new(""));
        let mut copies: BTreeMap<ChoiceId, Vec<&Choice>> = BTreeMap::new();
        program
            .choices
            .iter()
            .filter(|it| !it.evaluators.is_empty())
            .for_each(|it| copies.entry(it.original).or_default().push(it));
        for (id, copies) in copies {
            let of = format!("Choice::{}", name(&program.choices[id].name));
            put!(code, "std::optional<{of}> picked_in({of}*) const {{");
            for choice in copies {
                put!(code, "switch (brain.{}) {{", program.slots[program.levels[choice.level].frame].name);
                for evaluator in choice.evaluators.iter().map(|&id| &program.evaluators[id]) {
                    put!(code, "case {}: return {of}::{};", evaluator.branch.frame.code(), name(&evaluator.name));
                }
                code.lines("default: break;\n}");
            }
            code.lines("return std::nullopt;\n}\n");
        }
        // Another graph of its family may have a choice that this one lacks.
        let other = if in_family { " { return std::nullopt; }" } else { " = delete;" };
        put!(code, "template <class Of>\nstd::optional<Of> picked_in(Of*) const{other}");
        code.finish()
    }

    /// A member function for each event.
    fn sends(&self, detail: &str) -> String {
        let (interface, mut code) = (&self.program.interface, Code::new(""));
        let param = |field: &Variable| if field.name == "brain" { "brain_".to_owned() } else { name(&field.name) };
        for (id, Event { list, .. }) in interface.events() {
            let params = list.fields.iter().map(|field| format!("{} {}", type_name(interface, field.ty), param(field)));
            let scalars = list.fields.iter().map(|field| match (field.ty, param(field)) {
                (Type::Enum(_), it) => format!("static_cast<std::int32_t>({it})"),
                (ty, it) => ty.scalar_names(&it).join(", "),
            });
            let (params, call) = (params.collect::<Vec<_>>().join(", "), self.call(&for_event("send", id), scalars));
            code.cpp_doc(if list.doc.is_empty() { "Sends this event." } else { &list.doc });
            put!(code, "void {}({params}) {{\n{detail}::{call};\n}}\n", send(&list.name));
        }
        format!("\n{}", code.finish())
    }
}
