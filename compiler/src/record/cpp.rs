//! Recording in C++: `GRAPH.record.hpp`. Its own members have capitals, which no name from a graph can have.

use super::{Description, Packing, Widths};
use crate::code::{Code, put};
use crate::cpp::names::{member, name, record_type};
use crate::cpp::{self, BANNER};
use crate::ids::ListId;
use crate::interface::{Interface, Variable};
use crate::program::Program;

/// The relative path and the text of the graph's header for recording, and then of each header that only that needs.
pub fn files(program: &Program, description: &Description) -> Vec<(String, String)> {
    let own = header(program, description, &cpp::header_name(&program.interface));
    [(format!("{}.record.hpp", program.interface.name), own)].into_iter().chain(runtime()).collect()
}

pub(crate) fn runtime() -> impl Iterator<Item = (String, String)> {
    usgraph_cpp::RECORD_HEADERS.iter().map(|(path, text)| ((*path).to_owned(), format!("{BANNER}\n{text}")))
}

/// `plain` is the file name of the graph's own header.
pub fn header(program: &Program, description: &Description, plain: &str) -> String {
    let (interface, widths) = (&program.interface, Widths::of(program));
    let (public, own) = (cpp::namespace(interface), format!("usgraph::detail::record::of_{}", name(&interface.name)));
    let mut code = Code::new("    ");
    put!(
        code,
        "{BANNER}
        #pragma once

        #include \"{plain}\"
        #include \"usgraph/detail/record_tape.hpp\"

        namespace {own} {{

        struct Graph {{
            using Brain = {public}::Brain;
            using Blackboard = {public}::Blackboard;

            static constexpr const char* Text[] = {{"
    );
    description.pieces().for_each(|piece| put!(code, "{},", literal(piece)));
    let array = |name: &str, widths: &[u8]| {
        format!("static constexpr std::array<std::uint8_t, {}> {name} = {{{}}};", widths.len(), joined(widths))
    };
    let [slots, cells] = [&widths.slots, &widths.cells].map(|widths| Packing::new(widths));
    put!(code, "}};\nusing SlotWords = Words<{}>;\nusing CellWords = Words<{}>;", slots.words, cells.words);
    widths.lists.iter().enumerate().for_each(|(list, row)| code.lines(&array(&format!("RowWidths{list}"), row)));
    put!(
        code,
        "static constexpr std::size_t Lists = {};

        USGRAPH_INLINE static SlotWords Slots(const Brain& Whole) {{
            const auto& Own = usgraph::detail::Inside::state(Whole);
            return {{{}}};
        }}

        USGRAPH_INLINE static CellWords Cells([[maybe_unused]] const Blackboard& Keys) {{
            return {{{}}};
        }}
        ",
        widths.lists.len(),
        packed(&slots, program.slots.iter().map(|slot| format!("word(Own.{})", slot.place()))),
        packed(&cells, members("Keys", interface.keys.iter()))
    );
    tap(&mut code, interface, &public);
    put!(
        code,
        "}};

        }}  // namespace {own}

        namespace {public} {{

        /// Ticks one agent, and records it: `Tape tape(recorder, agent, name)`, and then `tape.tick(brain, blackboard,
        /// game, dt)` and `tape.abort(brain, blackboard, game)` in place of the brain's own.
        using Tape = usgraph::detail::record::Tape<{own}::Graph>;

        /// `tick_all` for a crowd of which `taped` agents have a tape, in the order of their indexes. The others keep
        /// their vector lanes.
        template <class Game>
        void tick_all(Tape* tapes, std::size_t taped, Brain* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt) {{
            Tape::tick_crowd(tapes, taped, brains, blackboards, count, game, dt);
        }}

        }}  // namespace {public}"
    );
    code.finish()
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn packed(packing: &Packing, values: impl Iterator<Item = String>) -> String {
    let shifted = |(value, shift)| if shift == 0 { value } else { format!("{value} << {shift}") };
    joined(packing.pack(values).into_iter().map(|parts| parts.into_iter().map(shifted).collect::<Vec<_>>().join(" | ")))
}

fn members<'a>(owner: &'a str, variables: impl IntoIterator<Item = &'a Variable>) -> impl Iterator<Item = String> {
    let parts = variables.into_iter().flat_map(|it| (0..it.ty.parts()).map(|part| member(&it.name, it.ty, part)));
    parts.map(move |part| format!("word({owner}.{part})"))
}

fn row(interface: &Interface, list: ListId) -> String {
    joined(["word(Item.id)".to_owned()].into_iter().chain(members("Item", &interface.lists[list].fields)))
}

fn tap(code: &mut Code, interface: &Interface, public: &str) {
    const AGENT: &str = "std::size_t Agent, const Blackboard& Keys";
    put!(
        code,
        "/// Passes every call on to the game, and makes none of its own.
        template <class Game>
        struct Tap {{
            Game& Own;
            Reel<Graph>& Log;

            void abort({public}::Step& Call, {public}::Task Which) {{
                usgraph::detail::tell_abort(Own, Call, Which);
                std::uint32_t Number = 0;
                for (const auto Task : std::initializer_list<{public}::Task>{{{}}}) {{
                    if (Task == Which) break;
                    ++Number;
                }}
                Log.aborted(Number, Call.blackboard);
            }}",
        joined(interface.tasks.iter().map(|task| format!("{public}::Task::{}", name(&task.name))))
    );
    for (id, task) in interface.tasks.entries() {
        put!(
            code,
            "
            template <class... Types>
            usgraph::Status {name}({public}::Step& Call, Types... Values) {{
                Log.calling(Call);
                return Log.called({}, Own.{name}(Call, Values...), Call.blackboard, Values...);
            }}",
            id.0,
            name = name(&task.name)
        );
    }
    for (id, list) in interface.lists.entries() {
        put!(
            code,
            "
            template <class Visitor>
            void {name}({AGENT}, Visitor&& Visit) const {{
                auto Rows = Log.listing(Keys);
                Own.{name}(Agent, Keys, [&](const {public}::{}& Item) {{
                    Rows.insert(Rows.end(), {{{}}});
                    Visit(Item);
                }});
                Log.listed({list}, RowWidths{list}.data(), RowWidths{list}.size(), Rows);
            }}",
            record_type(interface, id),
            row(interface, id),
            name = name(&list.name),
            list = id.0
        );
    }
    for (id, factor) in interface.factors.entries() {
        let (name, number) = (name(&factor.name), id.0);
        let (more, body) = match factor.of {
            None => (String::new(), format!("factor({number}, Keys, static_cast<float>(Own.{name}(Agent, Keys)))")),
            Some(list) => (
                format!(", const {public}::{}& Item", record_type(interface, list)),
                format!(
                    "record_factor({number}, {{{}}}, static_cast<float>(Own.{name}(Agent, Keys, Item)))",
                    row(interface, list)
                ),
            ),
        };
        put!(code, "\nfloat {name}({AGENT}{more}) const {{\nreturn Log.{body};\n}}");
    }
    code.lines("};");
}

/// These bytes, whatever encoding the compiler assumes. A NUL, which only a comment can hold, becomes a space.
fn literal(text: &str) -> String {
    let spelt = |byte: u8| match byte {
        0 => " ".to_owned(),
        b'\n' => "\\n".to_owned(),
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spelt).collect::<String>())
}
