//! A family's headers: one with the interface, one for each graph, and one with a brain that is any of theirs.

use super::names::{name, send, type_name};
use super::text::string;
use super::{BANNER, crowd, graph_header, header_name, namespace, opening, runtime, types};
use crate::code::{Code, put};
use crate::interface::Interface;
use crate::program::Program;

/// As `files`. `shared` is from `family::interface`.
pub fn family_files(shared: &Interface, members: &[&Program]) -> Vec<(String, String)> {
    let own =
        [(header_name(shared), brain_header(shared, members)), (types_name(shared), types_header(shared, members))];
    let graphs = members.iter().map(|program| (header_name(&program.interface), graph_header(program, Some(shared))));
    own.into_iter().chain(graphs).chain(runtime()).collect()
}

fn types_name(shared: &Interface) -> String {
    format!("{}.types.hpp", shared.name)
}

fn types_header(shared: &Interface, members: &[&Program]) -> String {
    let (mut code, public) = (opening(), namespace(shared));
    code.cpp_doc(&shared.doc);
    put!(code, "namespace {public} {{\n");
    types::declare(&mut code, shared, members);
    put!(code, "}}  // namespace {public}");
    code.finish()
}

pub(super) fn member_opening(shared: &Interface) -> Code {
    let mut code = Code::new("    ");
    put!(code, "{BANNER}\n#pragma once\n\n#include \"{}\"\n", types_name(shared));
    code
}

/// Gives the family's types their usual names in a graph's namespace.
pub(super) fn borrow_types(code: &mut Code, shared: &Interface) {
    let family = namespace(shared);
    ["Blackboard", "NameOf", "Step", "Task"].iter().for_each(|it| put!(code, "using {family}::{it};"));
    for inner in types::namespaces(shared).into_iter().chain(["Choice".to_owned()]) {
        put!(code, "namespace {inner} = {family}::{inner};");
    }
    code.gap();
}

fn brain_header(shared: &Interface, members: &[&Program]) -> String {
    let (mut code, public) = (Code::new("    "), namespace(shared));
    put!(code, "{BANNER}\n#pragma once\n");
    members.iter().for_each(|it| put!(code, "#include \"{}\"", header_name(&it.interface)));
    put!(code, "#include \"usgraph/detail/family.hpp\"\n\nnamespace {public} {{\n");
    code.lines("/// Names a graph of the family.\nenum class Graph : std::uint8_t {");
    members.iter().for_each(|it| put!(code, "{},", name(&it.interface.name)));
    let names: Vec<String> = members.iter().map(|it| string(&it.interface.name)).collect();
    put!(
        code,
        "}};

        /// A graph's name, in UTF-8.
        constexpr const char* NameOf(Graph graph) {{
            constexpr const char* names[] = {{{}}};
            return names[static_cast<std::size_t>(graph)];
        }}

        /// One agent's progress through whichever graph it runs. It has the members of each graph's own `Brain`, and
        /// `graph()` and `visit(function)`, which calls the function with that brain.
        ///
        /// `game` is any object with these members.
        ///",
        names.join(", ")
    );
    types::describe_game(&mut code, shared);
    let brains: Vec<String> = members.iter().map(|it| format!("{}::Brain", namespace(&it.interface))).collect();
    put!(
        code,
        "class Brain : public usgraph::detail::AnyBrain<Graph, Blackboard, {}> {{
        public:
            using AnyBrain::AnyBrain;\n",
        brains.join(", ")
    );
    sends(&mut code, shared, members);
    code.lines("};\n\nstatic_assert(std::is_trivially_copyable_v<Brain>);\n");
    crowd::entries(&mut code, |_| {
        "usgraph::detail::tick_mixed(first, brains, blackboards, count, game, dt);".to_owned()
    });
    put!(code, "}}  // namespace {public}");
    code.finish()
}

/// Hands each event to a brain whose graph has it.
fn sends(code: &mut Code, shared: &Interface, members: &[&Program]) {
    for list in shared.events.iter().map(|event| &event.list) {
        let params = list.fields.iter().map(|field| format!("{} {}", type_name(shared, field.ty), name(&field.name)));
        let args: Vec<String> = list.fields.iter().map(|field| name(&field.name)).collect();
        code.cpp_doc(if list.doc.is_empty() { "Sends this event, if the brain's graph has it." } else { &list.doc });
        put!(code, "void {}({}) {{", send(&list.name), params.collect::<Vec<_>>().join(", "));
        for member in members.iter().filter(|it| it.interface.events.iter().any(|own| own.list.name == list.name)) {
            let brain = format!("{}::Brain", namespace(&member.interface));
            put!(code, "if (auto* Own = this->get_if<{brain}>()) Own->{}({});", send(&list.name), args.join(", "));
        }
        code.lines("}\n");
    }
}
