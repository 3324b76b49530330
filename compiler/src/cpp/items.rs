//! The machine's constants, structs and functions as C++.

use super::names::{record_type, slice};
use super::values::ty;
use super::{Printer, Setting};
use crate::code::put;
use crate::machine::each_value;
use crate::machine::form::{Access, Ambient, Function, Inline, Role, Ty, Value};

fn reference(ty: &str, access: Access) -> String {
    format!("{}{ty}&", if access == Access::Reads { "const " } else { "" })
}

impl<'a> Printer<'a> {
    pub(super) fn items(&mut self) {
        // Not enums, since GCC searches one from its start for each name that it reads.
        for group in &self.machine.constants {
            put!(self.code, "\n// {}", group.doc);
            group
                .values
                .iter()
                .for_each(|(name, value)| put!(self.code, "inline constexpr std::int32_t {name} = {value};"));
        }
        for it in &self.machine.structs {
            self.code.gap();
            self.code.cpp_doc(&it.doc);
            put!(self.code, "struct {} {{", it.name);
            it.fields.iter().for_each(|(name, of)| put!(self.code, "{} {name};", ty(of)));
            self.code.lines("};");
        }
        self.slice_tests();
        self.machine.functions.iter().for_each(|function| self.function(function));
    }

    /// The type of the result tells the optional member from any other of its name.
    fn slice_tests(&mut self) {
        let interface = &self.program.interface;
        for (id, list) in interface.lists.entries() {
            let (number, method, record) = (id.0, slice(&list.name), record_type(interface, id));
            put!(
                self.code,
                "
                template <class Game, class = Slice<{record}>>
                inline constexpr bool has_slice_{number} = false;
                template <class Game>
                inline constexpr bool has_slice_{number}<Game, decltype(std::declval<Game&>().{method}(std::size_t(), std::declval<const Blackboard&>()))> = true;"
            );
        }
    }

    /// What to put before a variable of the function that is being printed.
    pub(super) fn if_unread(&self, name: &str) -> &'static str {
        if self.read.contains(name) { "" } else { "[[maybe_unused]] " }
    }

    fn function(&mut self, function: &'a Function) {
        self.read.clear();
        each_value(&function.body, &mut |value| {
            if let Value::Local(name) = value {
                self.read.insert(name);
            }
        });
        let is_kernel = function.role == Role::Kernel;
        self.setting = if is_kernel { Setting::Kernel } else { Setting::Scalar };
        let typed = |of: &Ty| match of {
            Ty::Scalar(kind) if is_kernel => format!("const {kind:?}<Lanes>&"),
            Ty::Array(_, count) if is_kernel => format!("Array<Word<Lanes>, {count}>"),
            _ => ty(of),
        };
        let ambients = function
            .needs
            .iter()
            .map(|(&ambient, &access)| format!("{} {}", self.ambient(ambient, access), ambient.name()));
        let params = function.params.iter().map(|param| {
            let of = param.lent.map_or_else(|| typed(&param.ty), |access| reference(&ty(&param.ty), access));
            format!("{}{of} {}", self.if_unread(&param.name), param.name)
        });
        let params = ambients.chain(params).collect::<Vec<_>>().join(", ");
        let generic =
            [(Ambient::Crowd, "class Agents"), (Ambient::Game, "class Game"), (Ambient::Report, "class Report")];
        let generic = generic.into_iter().filter(|(ambient, _)| function.needs.contains_key(ambient)).map(|it| it.1);
        let generic: Vec<&str> = generic.chain(is_kernel.then_some("class Lanes")).collect();
        let inline = match (function.role, function.inline) {
            (Role::Entry, Inline::Always) => "USGRAPH_INLINE_BOUNDARY",
            (Role::Entry, _) => "USGRAPH_BOUNDARY inline",
            (_, Inline::Always) => "USGRAPH_INLINE",
            (_, Inline::Never) => "USGRAPH_NOINLINE inline",
            (_, Inline::IfSmall | Inline::Maybe) => "inline",
        };

        self.code.gap();
        self.code.cpp_doc(&function.doc);
        if !generic.is_empty() {
            put!(self.code, "template <{}>", generic.join(", "));
        }
        let result = function.result.as_ref().map_or("void".to_owned(), typed);
        self.block(&format!("{inline} {result} {}({params}) {{", function.name), &function.body, "}");
    }

    fn ambient(&self, ambient: Ambient, access: Access) -> String {
        match ambient {
            Ambient::Crowd => "Agents".into(),
            Ambient::Brain => reference("State", access),
            Ambient::Blackboard => reference("Blackboard", access),
            Ambient::Game => "Game&".into(),
            Ambient::Agent | Ambient::Event => ty(&Ty::Index),
            Ambient::Dt => ty(&Ty::FLOAT),
            Ambient::Hints if access == Access::Changes => "[[maybe_unused]] Hints".into(),
            Ambient::Hints => "Hints".into(),
            Ambient::Record(list) => reference(&record_type(&self.program.interface, list), Access::Reads),
            Ambient::Memo => "Memo&".into(),
            Ambient::RecordMemo => "RecordMemo&".into(),
            Ambient::Report => "Report&".into(),
        }
    }
}
