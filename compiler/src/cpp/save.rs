//! Writes `GRAPH.save.hpp`: the layout of Rust's saves as C++ tables, and the functions that a game calls.

use usgraph_runtime::save::{Action, Frame, Next, Scalar, Step, Timer, ValueType};

use crate::code::{Code, put};
use crate::cpp::names::name;
use crate::cpp::text::string;
use crate::cpp::{self, BANNER};
use crate::interface::{Interface, Type};
use crate::layout::layout;
use crate::program::{Program, Slot};

/// The relative path and the text of the graph's header for saves, and then of each header that only saves need.
pub fn files(program: &Program) -> Vec<(String, String)> {
    let own = (format!("{}.save.hpp", program.interface.name), header(program, &cpp::header_name(&program.interface)));
    [own].into_iter().chain(runtime()).collect()
}

pub(crate) fn runtime() -> impl Iterator<Item = (String, String)> {
    usgraph_cpp::SAVE_HEADERS.iter().map(|(path, text)| ((*path).to_owned(), format!("{BANNER}\n{text}")))
}

/// `plain` is the file name of the graph's own header.
pub(crate) fn header(program: &Program, plain: &str) -> String {
    graph_header(program, plain, None)
}

/// As `files`, for the family that has the interface `shared`, and for each of its graphs.
pub fn family_files(shared: &Interface, members: &[&Program]) -> Vec<(String, String)> {
    let file = |interface: &Interface| format!("{}.save.hpp", interface.name);
    let (mut code, public) = (Code::new("    "), cpp::namespace(shared));
    put!(code, "{BANNER}\n#pragma once\n\n#include \"{}\"", cpp::header_name(shared));
    members.iter().for_each(|it| put!(code, "#include \"{}\"", file(&it.interface)));
    let brains: Vec<String> =
        members.iter().map(|it| format!("tries({}::Brain())", cpp::namespace(&it.interface))).collect();
    put!(
        code,
        "
        namespace {public} {{

        /// As that of the brain's own graph.
        template <class Map = usgraph::detail::saves::SameEntity>
        std::string save(const Brain& brain, const Blackboard& blackboard, Map map = Map()) {{
            return brain.visit([&](const auto& own) {{ return save(own, blackboard, map); }});
        }}

        /// As that of the graph that was saved, which the brain then runs.
        template <class Map = usgraph::detail::saves::SameEntity>
        usgraph::Loaded load(std::string_view text, Brain& brain, Blackboard& blackboard, Map map = Map()) {{
            usgraph::Loaded loaded;
            const auto tries = [&](auto own) {{
                loaded = load(text, own, blackboard, map);
                if (loaded) brain = own;
                return loaded.error != usgraph::LoadError::OtherGraph;
            }};
            static_cast<void>({});
            return loaded;
        }}

        }}  // namespace {public}",
        brains.join(" || ")
    );
    let graphs = members
        .iter()
        .map(|it| (file(&it.interface), graph_header(it, &cpp::header_name(&it.interface), Some(shared))));
    [(file(shared), code.finish())].into_iter().chain(graphs).chain(runtime()).collect()
}

fn graph_header(program: &Program, plain: &str, shared: Option<&Interface>) -> String {
    let interface = &program.interface;
    let (public, tables) = (cpp::namespace(interface), format!("usgraph::detail::saves::of_{}", name(&interface.name)));
    let mut code = Code::new("    ");
    put!(
        code,
        "{BANNER}
        #pragma once

        #include \"{plain}\"
        #include \"usgraph/detail/save_agent.hpp\"

        namespace {tables} {{

        using State = {}::State;
        using Blackboard = {public}::Blackboard;
        static_assert(sizeof(State) == sizeof({public}::Brain) && std::is_standard_layout_v<{public}::Brain>);
        ",
        cpp::detail_namespace(interface)
    );
    Tables { code: &mut code, count: 0 }.layout(program, shared);
    put!(
        code,
        "}}  // namespace {tables}

        namespace {public} {{

        /// The agent as JSON, which is what Rust writes for a `(Brain, Blackboard)`. Each entity is saved as
        /// `map(entity)`. Do not call it from a task of this brain.
        template <class Map = usgraph::detail::saves::SameEntity>
        std::string save(const Brain& brain, const Blackboard& blackboard, Map map = Map()) {{
            return usgraph::detail::saves::save_agent({tables}::layout, &brain, &blackboard, map);
        }}

        /// Replaces the agent with a saved one, of this or an earlier version of the graph; or refuses, and changes
        /// nothing. Each entity is loaded as `map(entity)`.
        template <class Map = usgraph::detail::saves::SameEntity>
        usgraph::Loaded load(std::string_view text, Brain& brain, Blackboard& blackboard, Map map = Map()) {{
            return usgraph::detail::saves::load_agent({tables}::layout, text, brain, blackboard, map);
        }}

        }}  // namespace {public}"
    );
    code.finish()
}

struct Tables<'a> {
    code: &'a mut Code,
    count: usize,
}

/// A C++ initializer.
macro_rules! row {
    ($($part:expr),*) => { format!("{{{}}}", [$($part.to_string()),*].join(", ")) };
}

impl Tables<'_> {
    fn layout(&mut self, program: &Program, shared: Option<&Interface>) {
        let layout = layout(program);
        let slots = program.slots.iter().map(slot).collect();
        let steps = layout.steps.iter().map(|it| self.step(it)).collect();
        let frames = layout.frames.iter().map(|it| self.frame(it)).collect();
        let choices = layout.choices.iter().map(|it| {
            let [fallback, last, record] = [it.fallback, it.last, it.last_record].map(index);
            row![string(&it.name), it.evaluators.start, it.evaluators.end, it.original, fallback, last, record]
        });
        let evaluators = layout.evaluators.iter().map(|it| {
            let bars = it.bars.iter().map(|bar| row![timer(Some(bar.timer)), index(bar.barred)]);
            row![it.frame, timer(it.cooldown), self.table("BarRow", bars.collect()), index(it.since)]
        });
        let evaluators = evaluators.collect();
        let levels = layout.levels.iter().map(|it| {
            row![it.frame, index(it.due), timer(it.timer), index(it.elapsed), index(it.held), index(it.record)]
        });
        let strands = layout.strands.iter().map(|it| {
            row![string(&it.name), it.levels.start, it.levels.end, it.step, it.finished, it.ticket, timer(it.wait)]
        });
        let inboxes = layout.inboxes.iter().map(|it| {
            let fields = self.scalars(&it.fields);
            row![string(&it.name), it.most, it.length, it.sent, it.numbers, it.ages, index(it.taken), fields]
        });
        let inboxes = inboxes.collect();
        let parts = [
            string(&layout.graph),
            self.table("Member", slots),
            next(layout.root),
            self.table("StepRow", steps),
            self.table("FrameRow", frames),
            self.table("ChoiceRow", choices.collect()),
            self.table("EvaluatorRow", evaluators),
            self.table("LevelRow", levels.collect()),
            self.table("StrandRow", strands.collect()),
            self.table("InboxRow", inboxes),
            index(layout.random),
            self.keys(shared.unwrap_or(&program.interface)),
            shared.map_or("nullptr".to_owned(), |shared| string(&shared.name)),
        ];
        put!(self.code, "inline constexpr Layout layout = {{\n{},\n}};\n", parts.join(",\n"));
    }

    fn step(&mut self, step: &Step) -> String {
        let (action, detail, arms) = match &step.action {
            Action::Task => ("Task", 0, &[][..]),
            Action::Wait(longest) => ("Wait", *longest, &[][..]),
            Action::Pause => ("Pause", 0, &[][..]),
            Action::Instant => ("Instant", 0, &[][..]),
            Action::Do(frame) => ("Do", (*frame).into(), &[][..]),
            Action::Arms { race, arms } => (if *race { "Race" } else { "All" }, 0, &arms[..]),
        };
        let arms = self.table("ArmRow", arms.iter().map(|&(strand, start)| row![strand, next(start)]).collect());
        let mark = <[u32; 7]>::from(step.mark).map(|number| wide(number.into())).join(", ");
        let after = row![next(step.next[0]), next(step.next[1])];
        row![string(&step.path), row![mark], format!("StepRow::{action}"), wide(detail), arms, after]
    }

    fn frame(&mut self, it: &Frame) -> String {
        let ([choice, step, event], locals) = ([it.choice, it.step, it.event].map(index), self.scalars(&it.locals));
        let (name, start) = (string(&it.name), next(it.start));
        row![name, it.level, start, choice, step, event, wide(it.timer), it.each, it.takes, it.commit, locals]
    }

    fn scalars(&mut self, scalars: &[Scalar]) -> String {
        let rows = scalars.iter().map(|it| {
            let (ty, variants, largest) = match &it.ty {
                ValueType::Enum(variants) => ("Enum".into(), variants.iter().map(|it| string(it)).collect(), 0),
                ValueType::Count(largest) => ("Count".into(), Vec::new(), *largest),
                plain => (format!("{plain:?}"), Vec::new(), 0),
            };
            let variants = self.table("const char*", variants);
            row![string(&it.name), it.slot, format!("ScalarType::{ty}"), variants, wide(largest), wide(it.default)]
        });
        let rows = rows.collect();
        self.table("ScalarRow", rows)
    }

    fn keys(&mut self, interface: &Interface) -> String {
        let mut keys: Vec<_> = interface.keys.iter().collect();
        keys.sort_by_key(|key| &key.name);
        let rows = keys.into_iter().map(|key| {
            let (ty, variants) = match key.ty {
                Type::Enum(id) => {
                    ("Enum".into(), interface.enums[id].variants.iter().map(|it| string(&it.name)).collect())
                }
                Type::Class => ("Name".into(), Vec::new()),
                plain => (format!("{plain:?}"), Vec::new()),
            };
            let (place, variants) = (member("Blackboard", &name(&key.name)), self.table("const char*", variants));
            row![string(&key.name), format!("KeyType::{ty}"), place, variants]
        });
        let rows = rows.collect();
        self.table("KeyRow", rows)
    }

    /// Gives the expression for its `Rows`. C++ has no empty array.
    fn table(&mut self, ty: &str, mut rows: Vec<String>) -> String {
        if rows.is_empty() {
            return "{}".into();
        }
        self.count += 1;
        rows.iter_mut().for_each(|row| row.push(','));
        put!(self.code, "inline constexpr {ty} table_{}[] = {{\n{}\n}};\n", self.count, rows.join("\n"));
        format!("table_{}", self.count)
    }
}

fn timer(timer: Option<Timer>) -> String {
    timer.map_or("{}".into(), |it| row![it.slot, wide(it.longest)])
}

fn member(owner: &str, own: &str) -> String {
    format!("{{offsetof({owner}, {own}), sizeof({owner}::{own})}}")
}

/// A column is a class, into which `offsetof` cannot index.
fn slot(slot: &Slot) -> String {
    let Some([row, rows]) = slot.row else { return member("State", &slot.name) };
    let size = format!("sizeof(State::{}) / {rows}", slot.name);
    format!("{{offsetof(State, {}) + {size} * {row}, {size}}}", slot.name)
}

fn wide(number: u64) -> String {
    if number == u64::MAX { "UINT64_MAX".into() } else { format!("{number}u") }
}

fn index(index: Option<u32>) -> String {
    index.map_or("no_index".into(), |index| index.to_string())
}

fn next(next: Next) -> String {
    match next {
        Next::Step(step) => row!["Next::ToStep", step],
        Next::Choice(choice) => row!["Next::ToChoice", choice],
        Next::End => row!["Next::ToEnd", 0],
    }
}
