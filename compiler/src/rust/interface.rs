//! What a game sees, bar the brain: enums, the blackboard, records, and the traits that it implements.

use std::collections::BTreeMap;

use super::values::{assemble, literal};
use super::{Out, names};
use crate::code::put;
use crate::ids::EnumId;
use crate::interface::{EnumName, Variable};

impl Out<'_> {
    pub(super) fn interface(&mut self) {
        self.enums();
        self.blackboard();
        self.records();
        self.tasks();
        if self.has_senses() {
            self.senses_trait();
        }
    }

    fn enums(&mut self) {
        let mut inline: [BTreeMap<&str, Vec<(&str, EnumId)>>; 2] = Default::default();
        for (id, declared) in self.program.interface.enums.entries() {
            match &declared.name {
                EnumName::Declared(name) | EnumName::Key(name) => self.users_enum(name, id),
                EnumName::Field { list, field } => inline[0].entry(list).or_default().push((field, id)),
                EnumName::Param { task, param } => inline[1].entry(task).or_default().push((param, id)),
            }
        }
        for (module, owners) in ["fields", "params"].into_iter().zip(inline).filter(|(_, owners)| !owners.is_empty()) {
            put!(self, "\n/// The enums that are written in place as the types of {module}.\npub mod {module} {{");
            for (owner, enums) in owners {
                put!(self, "\n/// Those of `{owner}`.\npub mod {} {{", names::value(owner));
                enums.into_iter().for_each(|(name, id)| self.users_enum(name, id));
                self.lines("}");
            }
            self.lines("}");
        }
    }

    fn users_enum(&mut self, name: &str, id: EnumId) {
        let declared = &self.program.interface.enums[id];
        let variants: Vec<_> = declared.variants.iter().map(|variant| (&*variant.name, &*variant.doc)).collect();
        self.lines("");
        self.doc(&declared.doc, &format!("The enum `{name}`."));
        self.plain_enum(&names::ty(name), &variants, true);
    }

    /// `variants` has each name and its doc comment.
    fn plain_enum(&mut self, ty: &str, variants: &[(&str, &str)], default: bool) {
        let derive = if default { ", Default" } else { "" };
        put!(self, "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash{derive})]\npub enum {ty} {{");
        for (index, (name, doc)) in variants.iter().enumerate() {
            self.doc(doc, &format!("`{name}`"));
            put!(self, "{}{},", if default && index == 0 { "#[default]\n" } else { "" }, names::variant(name));
        }
        let all: Vec<String> = variants.iter().map(|(name, _)| format!("Self::{}", names::variant(name))).collect();
        put!(
            self,
            "}}

            impl {ty} {{
                /// Every variant, in the graph's order.
                pub const ALL: &'static [Self] = &[{}];

                /// The name that the graph uses.
                #[must_use]
                pub const fn name(self) -> &'static str {{
                    match self {{",
            all.join(", ")
        );
        for (path, (name, _)) in all.iter().zip(variants) {
            put!(self, "{path} => {name:?},");
        }
        self.lines("}\n}\n}");
    }

    fn blackboard(&mut self) {
        let interface = &self.program.interface;
        self.lines(
            "\n/// One agent's typed memory.\n#[derive(Clone, Copy, Debug, PartialEq)]\npub struct Blackboard {",
        );
        interface.keys.iter().for_each(|key| self.field(key, "self"));
        self.lines("}\n\nimpl ::core::default::Default for Blackboard {\nfn default() -> Self {\nSelf {");
        for key in interface.keys.iter() {
            let parts: Vec<String> = key.default.iter().map(|&word| literal(key.ty.kind(), word)).collect();
            put!(self, "{}: {},", names::value(&key.name), assemble(interface, key.ty, &parts, "self"));
        }
        self.lines("}\n}\n}");
    }

    pub(super) fn field(&mut self, field: &Variable, module: &str) {
        self.doc(&field.doc, &format!("`{}`", field.name));
        put!(
            self,
            "pub {}: {},",
            names::value(&field.name),
            names::type_path(&self.program.interface, field.ty, module)
        );
    }

    fn records(&mut self) {
        if self.program.interface.lists.is_empty() {
            return;
        }
        self.lines("\n/// The records of the target lists.\npub mod targets {");
        for list in self.program.interface.lists.iter() {
            self.lines("");
            self.doc(&list.doc, &format!("A record of `{}`.", list.name));
            put!(self, "#[derive(Clone, Copy, Debug, PartialEq)]\npub struct {} {{", names::ty(&list.name));
            self.lines("/// Tells the record from the others, from one tick to the next.\npub id: super::rt::Entity,");
            list.fields.iter().for_each(|field| self.field(field, "super"));
            self.lines("}");
        }
        self.lines("}");
    }

    fn tasks(&mut self) {
        let interface = &self.program.interface;
        let variants: Vec<_> = interface.tasks.iter().map(|task| (&*task.name, &*task.doc)).collect();
        self.lines("\n/// Names a task.");
        self.plain_enum("Task", &variants, false);

        let step = "&mut self, step: &mut rt::Step<'_, Blackboard>";
        self.lines("\n/// The graph's tasks, which the game implements.\npub trait Tasks {");
        for task in interface.tasks.iter() {
            let typed =
                |it: &Variable| format!(", {}: {}", names::param(&it.name), names::type_path(interface, it.ty, "self"));
            let params: String = task.params.iter().map(typed).collect();
            self.doc(&task.doc, &format!("The task `{}`.", task.name));
            put!(self, "fn {}({step}{params}) -> rt::Status;\n", names::task(&task.name));
        }
        put!(
            self,
            "/// Ends a task that was running and will not be called again.
            fn abort({step}, task: Task) {{
                let _ = (step, task);
            }}
            }}"
        );
    }

    fn senses_trait(&mut self) {
        let interface = &self.program.interface;
        let agent = "&self, agent: usize, blackboard: &Blackboard";
        self.lines("\n/// What the graph asks of the game. Any call may be skipped, so none may have side effects.");
        self.lines("pub trait Senses {");
        for (id, list) in interface.lists.entries() {
            self.doc(&list.doc, &format!("Calls `visit` with each record of `{}`.", list.name));
            let record = names::record_path(interface, id);
            put!(self, "fn {}({agent}, visit: impl ::core::ops::FnMut({record}));\n", names::value(&list.name));
        }
        for factor in interface.factors.iter() {
            self.doc(&factor.doc, &format!("The factor `{}`, which is then clamped to 0 to 1.", factor.name));
            let record = factor.of.map(|list| format!(", record: &{}", names::record_path(interface, list)));
            put!(self, "fn {}({agent}{}) -> f32;\n", names::value(&factor.name), record.unwrap_or_default());
        }
        self.lines("}");
    }
}
