//! Declares what a game sees of a graph's data: enums, the blackboard, records and the list of tasks.

use std::collections::BTreeSet;

use super::names::{assemble, enum_place, literal, name, record_type, slice, type_name};
use super::text::{comment, string};
use crate::code::{Code, put};
use crate::family;
use crate::interface::{Interface, Variable, name_from};
use crate::program::Program;

/// `programs` are the graphs that have this interface.
pub fn declare(code: &mut Code, interface: &Interface, programs: &[&Program]) {
    for (id, declared) in interface.enums.entries() {
        let (namespace, own) = enum_place(interface, id);
        put!(code, "namespace {namespace} {{");
        code.cpp_doc(&declared.doc);
        put!(code, "enum class {own} : std::uint8_t {{");
        for variant in &declared.variants {
            code.cpp_doc(&variant.doc);
            put!(code, "{},", name(&variant.name));
        }
        put!(code, "}};\n}}  // namespace {namespace}\n");
    }

    code.lines("/// One agent's memory.\nstruct Blackboard {");
    members(code, interface, interface.keys.iter());
    code.lines("};\n");

    for list in interface.lists.iter() {
        code.lines("namespace Record {");
        code.cpp_doc(&list.doc);
        put!(code, "struct {} {{\nusgraph::Entity id;", name(&list.name));
        members(code, interface, list.fields.iter());
        code.lines("};\n}  // namespace Record\n");
    }

    code.lines("/// An enum of each choice's evaluators, for a brain's `picked`.\nnamespace Choice {");
    for (choice, evaluators) in family::choices(programs) {
        code.cpp_doc(&choice.doc);
        put!(code, "enum class {} : std::uint32_t {{", name(&choice.name));
        evaluators.iter().for_each(|evaluator| put!(code, "{},", name(&evaluator.name)));
        code.lines("};");
    }
    code.lines("}  // namespace Choice\n");

    code.lines("/// The graph's tasks.\nenum class Task : std::uint32_t {");
    for task in interface.tasks.iter() {
        put!(code, "{},", name(&task.name));
    }
    code.lines(
        "};\n\n/// A task's name in the graph, in UTF-8.\nconstexpr const char* NameOf([[maybe_unused]] Task task) {",
    );
    // MSVC warns of an empty `switch`.
    if !interface.tasks.is_empty() {
        code.lines("switch (task) {");
        for task in interface.tasks.iter() {
            put!(code, "case Task::{}: return {};", name(&task.name), string(&task.name));
        }
        code.lines("}");
    }
    code.lines("return \"\";\n}\n");
    code.lines("/// One call of a task.\nusing Step = usgraph::Step<Blackboard>;\n");
}

fn members<'a>(code: &mut Code, interface: &Interface, variables: impl Iterator<Item = &'a Variable>) {
    for variable in variables {
        let parts: Vec<String> = variable.default.iter().map(|&word| literal(variable.ty.kind(), word)).collect();
        let default = if variable.ty.is_name() {
            format!("usgraph::Name({})", string(&interface.spelling(name_from(&variable.default))))
        } else {
            assemble(interface, variable.ty, &parts)
        };
        code.cpp_doc(&variable.doc);
        put!(code, "{} {} = {default};", type_name(interface, variable.ty), name(&variable.name));
    }
}

/// Lists what the game's class must have, as a comment that can be pasted into it.
pub fn describe_game(code: &mut Code, interface: &Interface) {
    let mut member = |doc: &str, declaration: String| {
        for line in doc.lines() {
            put!(code, "///     // {}", comment(line));
        }
        put!(code, "///     {declaration};");
    };
    for task in interface.tasks.iter() {
        let params =
            task.params.iter().map(|param| format!(", {} {}", type_name(interface, param.ty), name(&param.name)));
        member(&task.doc, format!("usgraph::Status {}(Step&{})", name(&task.name), params.collect::<String>()));
    }
    for factor in interface.factors.iter() {
        let record = factor.of.map_or(String::new(), |list| format!(", const {}&", record_type(interface, list)));
        member(
            &factor.doc,
            format!("float {}(std::size_t agent, const Blackboard&{record}) const", name(&factor.name)),
        );
    }
    for (id, list) in interface.lists.entries() {
        let visitor = format!("usgraph::Visitor<{}> visit", record_type(interface, id));
        member(&list.doc, format!("void {}(std::size_t agent, const Blackboard&, {visitor}) const", name(&list.name)));
    }
    for (id, list) in interface.lists.entries() {
        let (record, method) = (record_type(interface, id), slice(&list.name));
        let declaration = format!("usgraph::Slice<{record}> {method}(std::size_t agent, const Blackboard&) const");
        member("Optional: the same records, side by side.", declaration);
    }
    member("Optional.", "void abort(Step&, Task)".into());
}

/// The namespaces that `declare` opens.
pub fn namespaces(interface: &Interface) -> BTreeSet<String> {
    let outer = |id| enum_place(interface, id).0.split("::").take(1).collect();
    interface.enums.ids().map(outer).chain(interface.lists.iter().map(|_| "Record".to_owned())).collect()
}
