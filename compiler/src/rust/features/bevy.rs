//! The Bevy side of a graph: its plugin, a type for each task, the `Sensed` component, and the glue to `usgraph-bevy`.

use crate::code::put;
use crate::ids::ListId;
use crate::interface::{GameFactor, Interface, Type, Variable};
use crate::rust::{Out, names};

/// The field of a sensed record that holds this factor. Beside a field of its own name it is `NAME_factor`, with as many
/// `_` after that as set it apart from the others.
fn factor_field(interface: &Interface, list: ListId, factor: &GameFactor) -> String {
    let is_field = |name: &str| name == "id" || interface.lists[list].fields.iter().any(|field| field.name == name);
    if !is_field(&factor.name) {
        return names::value(&factor.name);
    }
    let mut name = format!("{}_factor", factor.name);
    while is_field(&name) || interface.factors.iter().any(|other| other.of == Some(list) && other.name == name) {
        name.push('_');
    }
    name
}

impl Out<'_> {
    pub(super) fn bevy_interface(&mut self) {
        let interface = &self.program.interface;
        self.lines(
            "
            /// Ticks every entity that has this graph's `Brain`.
            pub type Plugin = rt::bevy::GraphPlugin<Brain>;

            /// The tasks with their arguments. An agent has the component `Running<T>` while it runs the task `T`.
            pub mod tasks {",
        );
        for task in interface.tasks.iter() {
            self.doc(&task.doc, &format!("The task `{}`.", task.name));
            put!(self, "#[derive(Clone, Copy, Debug, PartialEq)]\npub struct {} {{", names::ty(&task.name));
            task.params.iter().for_each(|param| self.field(param, "super"));
            self.lines("}\n");
        }
        self.lines(
            "}

            /// The game's factors and target lists for one agent. Your systems keep this component up to date.
            #[derive(Clone, Debug, Default, PartialEq)]
            pub struct Sensed {",
        );
        for factor in interface.factors.iter().filter(|factor| factor.of.is_none()) {
            self.doc(&factor.doc, &format!("The factor `{}`.", factor.name));
            put!(self, "pub {}: f32,", names::value(&factor.name));
        }
        for list in interface.lists.iter() {
            self.doc(&list.doc, &format!("The records of `{}`.", list.name));
            put!(self, "pub {}: rt::bevy::Vec<sensed::{}>,", names::value(&list.name), names::ty(&list.name));
        }
        self.lines("}\n\n/// The records that `Sensed` holds: each list's fields, and the game's factors for them.\npub mod sensed {");
        for (id, list) in interface.lists.entries() {
            self.doc(&list.doc, &format!("A record of `{}`.", list.name));
            put!(self, "#[derive(Clone, Copy, Debug, PartialEq)]\npub struct {} {{", names::ty(&list.name));
            self.lines("/// The record is passed over once this has been despawned.\npub id: super::rt::Entity,");
            list.fields.iter().for_each(|field| self.field(field, "super"));
            for factor in interface.factors.iter().filter(|factor| factor.of == Some(id)) {
                self.doc(&factor.doc, &format!("The factor `{}`.", factor.name));
                put!(self, "pub {}: f32,", factor_field(interface, id, factor));
            }
            self.lines("}\n");
        }
        self.lines("}");
    }

    pub(super) fn bevy_machinery(&mut self) {
        let interface = &self.program.interface;
        let pair = |task: &crate::interface::Task| format!("{} {}", names::variant(&task.name), names::ty(&task.name));
        let entities = interface.keys.iter().filter(|key| key.ty == Type::Entity);
        let ticket = &self.program.slots[self.program.state.ticket].name;
        put!(
            self,
            "
            rt::bevy::implement! {{
                tasks: [{}],
                plain: [{}],
                entities: [{}],
            }}

            fn ticket(brain: &Brain) -> Option<rt::Ticket> {{
                {}brain.running().map(|_| rt::Ticket::from_bits(brain.{ticket}))
            }}

            impl super::Tasks for rt::bevy::Host<'_, Brain> {{
                fn abort(&mut self, step: &mut rt::Step<'_, Blackboard>, task: super::Task) {{
                    self.aborted(step, task);
                }}",
            interface.tasks.iter().map(pair).collect::<Vec<_>>().join(", "),
            interface.tasks.iter().filter(|task| task.params.is_empty()).map(pair).collect::<Vec<_>>().join(", "),
            entities.map(|key| names::value(&key.name)).collect::<Vec<_>>().join(", "),
            self.if_interpreted("rt::live::running(self).map(|(_, ticket)| ticket)").replace("self", "brain")
        );
        for task in interface.tasks.iter() {
            let (mut params, mut fields) = (String::new(), String::new());
            for (index, param) in task.params.iter().enumerate() {
                params += &format!(", arg{index}: {}", names::type_path(interface, param.ty, "super"));
                fields += &format!("{}: arg{index}, ", names::value(&param.name));
            }
            put!(
                self,
                "
                #[inline]
                fn {}(&mut self, step: &mut rt::Step<'_, Blackboard>{params}) -> Status {{
                    self.called(step, {}, Call::{}(super::tasks::{} {{ {fields}}}))
                }}",
                names::task(&task.name),
                !task.params.is_empty(),
                names::variant(&task.name),
                names::ty(&task.name)
            );
        }
        self.lines("}");
        if self.has_senses() {
            self.bevy_senses();
        }
        self.bevy_reflection();
    }

    /// Declares the graph's data again for `usgraph-bevy`, whose feature decides whether it is reflected.
    fn bevy_reflection(&mut self) {
        let interface = &self.program.interface;
        let field =
            |it: &Variable| format!("{}: {}, ", names::value(&it.name), names::type_path(interface, it.ty, "super"));
        let factors = |of| interface.factors.iter().filter(move |factor| factor.of == of);
        for (id, declared) in interface.enums.entries() {
            let variants = declared.variants.iter().map(|variant| names::variant(&variant.name) + ", ");
            self.reflect(&names::enum_path(interface, id), "enum", variants);
        }
        let mut sensed: Vec<_> = factors(None).map(|factor| format!("{}: f32, ", names::value(&factor.name))).collect();
        for (id, list) in interface.lists.entries() {
            let path = format!("sensed::{}", names::ty(&list.name));
            let fields = ["id: rt::Entity, ".to_owned()].into_iter().chain(list.fields.iter().map(field));
            let factors = factors(Some(id)).map(|factor| format!("{}: f32, ", factor_field(interface, id, factor)));
            self.reflect(&path, "struct", fields.chain(factors));
            sensed.push(format!("{}: rt::bevy::Vec<super::{path}>, ", names::value(&list.name)));
        }
        self.reflect("Blackboard", "#[reflect(Component, Default)] struct", interface.keys.iter().map(field));
        self.reflect("Sensed", "#[reflect(Component, Default)] struct", sensed.into_iter());
    }

    /// `path` is from the graph's module.
    fn reflect(&mut self, path: &str, keyword: &str, members: impl Iterator<Item = String>) {
        let known_as = format!("{}::{path}", names::value(&self.program.interface.name));
        let (module, name) = known_as.rsplit_once("::").expect("it starts with the graph's name");
        let members: String = members.collect();
        put!(self, "rt::bevy::reflect! {{ {module:?}, super::{path}, {keyword} {name} {{ {members}}} }}");
    }

    fn bevy_senses(&mut self) {
        let interface = &self.program.interface;
        let agent = "&self, agent: usize, _: &Blackboard";
        self.lines("\nimpl super::Senses for rt::bevy::Host<'_, Brain> {");
        for (id, list) in interface.lists.entries() {
            let (name, record) = (names::value(&list.name), names::record_path(interface, id));
            let fields: String =
                list.fields.iter().map(|it| format!(", {0}: it.{0}", names::value(&it.name))).collect();
            put!(
                self,
                "fn {name}({agent}, mut visit: impl FnMut(super::{record})) {{
                    for (place, it) in self.sensed(agent).{name}.iter().enumerate().filter(|(_, it)| self.exists(it.id)) {{
                        let outer = self.visiting.replace(place);
                        visit(super::{record} {{ id: it.id{fields} }});
                        self.visiting.set(outer);
                    }}
                }}\n"
            );
        }
        for factor in interface.factors.iter() {
            let name = names::value(&factor.name);
            let Some(list) = factor.of else {
                put!(self, "fn {name}({agent}) -> f32 {{\nself.sensed(agent).{name}\n}}\n");
                continue;
            };
            put!(
                self,
                "fn {name}({agent}, _: &super::{}) -> f32 {{
                    self.sensed(agent).{}[self.visiting.get()].{}
                }}\n",
                names::record_path(interface, list),
                names::value(&interface.lists[list].name),
                factor_field(interface, list, factor)
            );
        }
        self.lines("}");
    }
}
