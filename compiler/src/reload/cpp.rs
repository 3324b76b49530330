//! `GRAPH.reload.hpp`: what the game was compiled with, and the way from the runner to its members. Its own names have
//! capitals, which no name from a graph can have.

use super::declarations::{self, Declared};
use crate::code::{Code, put};
use crate::cpp::names::{assemble, member, name, record_type, send, type_name};
use crate::cpp::text::string;
use crate::cpp::{self, BANNER};
use crate::expr::Kind;
use crate::interface::{Interface, Type};
use crate::program::Program;

/// The relative path and the text of the graph's header for reloading, and then of each header that only that needs.
/// It includes those for saves and recordings.
pub fn files(program: &Program) -> Vec<(String, String)> {
    let graph = &program.interface.name;
    let own = header(program, &[format!("{graph}.record.hpp"), format!("{graph}.save.hpp")]);
    [(format!("{graph}.reload.hpp"), own)].into_iter().chain(runtime()).collect()
}

pub(crate) fn runtime() -> impl Iterator<Item = (String, String)> {
    usgraph_cpp::RELOAD_HEADERS.iter().map(|(path, text)| ((*path).to_owned(), format!("{BANNER}\n{text}")))
}

/// `includes` are the file names of the graph's headers for recordings and saves.
pub(crate) fn header(program: &Program, includes: &[String]) -> String {
    let (interface, mut code) = (&program.interface, Code::new("    "));
    let (public, graph) = (cpp::namespace(interface), name(&interface.name));
    let own = format!("usgraph::detail::reload::of_{graph}");
    put!(code, "{BANNER}\n#pragma once\n");
    includes.iter().for_each(|file| put!(code, "#include \"{file}\""));
    put!(code, "#include \"usgraph/detail/reload_tape.hpp\"\n\nnamespace {own} {{\n");
    let declared = tables(&mut code, interface, &public);
    put!(
        code,
        "struct Graph {{
            using Plain = {public}::Brain;
            using Blackboard = {public}::Blackboard;
            using Task = {public}::Task;
            using Recorded = record::of_{graph}::Graph;

            static constexpr Compiled Own = {{&saves::of_{graph}::layout, Recorded::Text, {}, {declared}}};

            static Reloader& Watcher() {{
                static Reloader One(Own);
                return One;
            }}",
        program.room()
    );
    senses(&mut code, interface, &public);
    tasks(&mut code, interface, &public);
    put!(
        code,
        "}};

        }}  // namespace {own}

        /// The graph's interface once more, for agents that follow edits of its file.
        namespace {public}::Reload {{

        /// Says where edits come from, and how taking them up is going.
        inline usgraph::Reloader& reloader() {{ return {own}::Graph::Watcher(); }}

        /// It has the members of the plain brain. A copy is a snapshot, within one run of the game.
        class Brain : public usgraph::detail::reload::Agent<{own}::Graph> {{
        public:
            using Agent::Agent;"
    );
    sends(&mut code, interface);
    put!(
        code,
        "}};

        /// Ticks one agent, and records it with whichever version of the graph it runs.
        using Tape = usgraph::detail::reload::Tape<{own}::Graph>;

        }}  // namespace {public}::Reload"
    );
    code.finish()
}

/// Gives the members of a `Compiled` that name them.
fn tables(code: &mut Code, interface: &Interface, public: &str) -> String {
    let mut count = 0;
    let mut table = |rows: Vec<String>| {
        if rows.is_empty() {
            return "{}".to_owned();
        }
        count += 1;
        put!(code, "inline constexpr Declared Table{count}[] = {{\n{},\n}};\n", rows.join(",\n"));
        format!("Table{count}")
    };
    let row = |it: &Declared, owner: Option<&str>, fields: &str| {
        let (place, largest) = it.variable.zip(owner).map_or(("{}".into(), "0".into()), |(variable, owner)| {
            let own = name(&variable.name);
            let largest = match variable.ty {
                Type::Bool => "1".into(),
                Type::Enum(id) => (interface.enums[id].variants.len() - 1).to_string(),
                _ => "UINT64_MAX".to_owned(),
            };
            (format!("{{offsetof({owner}, {own}), sizeof({owner}::{own})}}"), largest)
        });
        let scalars = it.variable.map_or(it.arguments, |variable| variable.ty.parts().into());
        format!("{{{}, {}, {scalars}, {place}, {largest}, {fields}}}", string(it.name), string(&it.ty))
    };
    let [keys, tasks, lists, factors, events] = declarations::of(interface);
    let records = interface.lists.ids().map(|id| Some(format!("{public}::{}", record_type(interface, id))));
    let owners = [vec![Some(format!("{public}::Blackboard")); keys.len()], vec![], records.collect(), vec![], vec![]];
    let sorts = [keys, tasks, lists, factors, events].into_iter().zip(owners).map(|(sort, owners)| {
        let rows = sort.iter().enumerate().map(|(index, it)| {
            let owner = owners.get(index).and_then(Option::as_deref);
            row(it, owner, &table(it.fields.iter().map(|field| row(field, owner, "{}")).collect()))
        });
        let rows = rows.collect();
        table(rows)
    });
    sorts.collect::<Vec<_>>().join(", ")
}

/// A function template that gives `last`, unless one of its cases returns.
fn switch(code: &mut Code, head: [&str; 2], params: &[&str], cases: Vec<String>, last: &str) {
    let params: Vec<String> = params.iter().map(|param| format!("[[maybe_unused]] {param}")).collect();
    put!(
        code,
        "\ntemplate <{}>\nstatic {}([[maybe_unused]] std::uint32_t Which, {}) {{",
        head[0],
        head[1],
        params.join(", ")
    );
    // MSVC warns of an empty `switch`.
    if !cases.is_empty() {
        code.lines("switch (Which) {");
        cases.iter().enumerate().for_each(|(number, case)| put!(code, "case {number}: {case};"));
        code.lines("}");
    }
    put!(code, "{last};\n}}");
}

fn senses(code: &mut Code, interface: &Interface, public: &str) {
    let params = |last| ["Game& Host", "std::size_t Index", "const Blackboard& Keys", last];
    let record = |list| format!("const {public}::{}", record_type(interface, list));
    let factors = interface.factors.iter().map(|factor| {
        let about = factor.of.map(|list| format!(", *static_cast<{}*>(Item)", record(list))).unwrap_or_default();
        format!("return static_cast<float>(Host.{}(Index, Keys{about}))", name(&factor.name))
    });
    switch(code, ["class Game", "float Ask"], &params("const void* Item"), factors.collect(), "return 0.0f");
    let lists = interface.lists.entries().map(|(id, list)| {
        format!("Host.{}(Index, Keys, [&]({}& Item) {{ Each(&Item); }}); break", name(&list.name), record(id))
    });
    switch(code, ["class Game", "void Visit"], &params("const Taker& Each"), lists.collect(), "return");
}

fn tasks(code: &mut Code, interface: &Interface, public: &str) {
    let tasks = interface.tasks.iter().map(|task| {
        let mut words = (0..).map(|index: usize| format!("Words[{index}]"));
        let args = task.params.iter().map(|param| {
            let parts = words.by_ref().take(param.ty.parts().into());
            if let Type::Enum(id) = param.ty {
                let (ty, last) = (type_name(interface, param.ty), interface.enums[id].variants.len() - 1);
                return format!(", static_cast<{public}::{ty}>(saves::least({}, {last}))", parts.collect::<String>());
            }
            let read = match param.ty.kind() {
                Kind::Float => "as_float",
                Kind::Int => "as_int",
                Kind::Bool => "as_bool",
                Kind::Entity => "as_entity",
            };
            let parts: Vec<String> = parts.map(|word| format!("{read}({word})")).collect();
            format!(", {}", assemble(interface, param.ty, &parts))
        });
        format!("return Host.{}(Call{})", name(&task.name), args.collect::<String>())
    });
    let params = ["Game& Host", "Step<Blackboard>& Call", "const std::uint64_t* Words"];
    switch(code, ["class Game", "Status Perform"], &params, tasks.collect(), "return Status::Failure");
}

fn sends(code: &mut Code, interface: &Interface) {
    for (number, event) in interface.events.iter().enumerate() {
        let fields = || event.list.fields.iter();
        let params: Vec<String> =
            fields().map(|it| format!("{} {}", type_name(interface, it.ty), name(&it.name))).collect();
        let args: Vec<String> = fields().map(|it| name(&it.name)).collect();
        let words = fields().flat_map(|it| (0..it.ty.parts()).map(|part| member(&it.name, it.ty, part)));
        let words: Vec<String> = words.map(|it| format!("usgraph::detail::record::word({it})")).collect();
        put!(
            code,
            "
            void {method}({}) {{
                if (auto* Own = Unedited()) return Own->{method}({});
                Send({number}, {{{}}});
            }}",
            params.join(", "),
            args.join(", "),
            words.join(", "),
            method = send(&event.list.name)
        );
    }
}
