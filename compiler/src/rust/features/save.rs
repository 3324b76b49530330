//! Saving: the layout as static tables, `save` and `load`, and serde's traits.

use usgraph_runtime::save::{self, Layout};

use crate::code::put;
use crate::interface::Type;
use crate::layout::layout;
use crate::rust::text::quoted;
use crate::rust::{Out, names};

fn name(text: &str) -> String {
    format!("Borrowed({})", quoted(text))
}

impl Out<'_> {
    pub(super) fn save(&mut self) {
        self.layout_table(&layout(self.program));
        self.key_table();
        let interface = &self.program.interface;
        for path in interface.enums.ids().map(|id| names::enum_path(interface, id)).chain(["Task".to_owned()]) {
            self.serde_by_name(&path);
        }
        let reloaded = match self.features.live {
            Some(_) => {
                "if let Some(loaded) = rt::live::load(&mut brain, save) {
                    return loaded.map(|restart| (brain, restart));
                }\n"
            }
            None => "",
        };
        put!(
            self,
            "
            impl Brain {{
                /// The brain's whole state, by the names in its graph. Serializing the brain writes the same.
                #[must_use]
                pub fn save(&self) -> rt::save::Save {{
                    {}LAYOUT.save(&slots(self))
                }}

                /// The brain that was saved, and whether it must start a new pass because its step has left the graph.
                ///
                /// # Errors
                /// If the save is of another graph, or damaged, or in a newer format.
                pub fn load(save: &rt::save::Save) -> Result<(Self, Option<rt::save::Restart>), rt::save::LoadError> {{
                    let mut brain = Self::new(0);
                    {reloaded}let (words, restart) = LAYOUT.load(save)?;
                    set_slots(&mut brain, &words);
                    Ok((brain, restart))
                }}
            }}

            impl rt::serde::Serialize for Brain {{
                fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {{
                    rt::serde::Serialize::serialize(&self.save(), serializer)
                }}
            }}

            impl<'de> rt::serde::Deserialize<'de> for Brain {{
                fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {{
                    rt::save::deserialize_brain(Self::load, deserializer)
                }}
            }}

            impl rt::serde::Serialize for Blackboard {{
                fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {{
                    rt::save::serialize_blackboard(&LAYOUT.graph, KEYS, |cell| read_cell(self, cell), serializer)
                }}
            }}

            impl<'de> rt::serde::Deserialize<'de> for Blackboard {{
                fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {{
                    let mut blackboard = Self::default();
                    let write = |cell, word| write_cell(&mut blackboard, cell, word);
                    rt::save::deserialize_blackboard(&LAYOUT.graph, KEYS, write, deserializer)?;
                    Ok(blackboard)
                }}
            }}",
            self.if_interpreted("rt::live::save(self)")
        );
    }

    /// An enum is stored by its variant's name, which outlives a change of their order.
    fn serde_by_name(&mut self, path: &str) {
        put!(
            self,
            "
            impl rt::serde::Serialize for super::{path} {{
                fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {{
                    serializer.serialize_str(Self::name(*self))
                }}
            }}

            impl<'de> rt::serde::Deserialize<'de> for super::{path} {{
                fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {{
                    rt::save::deserialize_variant(Self::ALL, Self::name, deserializer)
                }}
            }}"
        );
    }

    fn key_table(&mut self) {
        let interface = &self.program.interface;
        self.lines("\nstatic KEYS: &[rt::save::Key] = &[");
        for key in interface.keys.iter() {
            let ty = match key.ty {
                Type::Enum(id) => {
                    let variants: Vec<String> =
                        interface.enums[id].variants.iter().map(|it| quoted(&it.name)).collect();
                    format!("Enum(&[{}])", variants.join(", "))
                }
                plain => format!("{plain:?}"),
            };
            put!(self, "({}, rt::save::KeyType::{ty}),", quoted(&key.name));
        }
        self.lines("];");
    }

    /// The parts without text are printed by `Debug`, whose output for them is Rust.
    fn layout_table(&mut self, layout: &Layout) {
        let Layout { graph, slots, root, step, finished, ticket, wait, random, .. } = layout;
        put!(
            self,
            "
            static LAYOUT: rt::save::Layout = {{
                use rt::save::{{Action, Choice, Cow::Borrowed, Evaluator, Frame, Layout, Level, Next, Step, Timer}};
                Layout {{
                    graph: {}, slots: {slots}, root: Next::{root:?},
                    step: {step}, finished: {finished}, ticket: {ticket}, wait: {wait:?}, random: {random:?},",
            name(graph)
        );
        self.table("steps", &layout.steps, |save::Step { path, action, next: [success, failure] }| {
            format!(
                "Step {{ path: {}, action: Action::{action:?}, next: [Next::{success:?}, Next::{failure:?}] }}",
                name(path)
            )
        });
        self.table("frames", &layout.frames, |save::Frame { name: own, level, start, choice, each, commit }| {
            let rest =
                format!("level: {level}, start: Next::{start:?}, choice: {choice:?}, each: {each}, commit: {commit}");
            format!("Frame {{ name: {}, {rest} }}", name(own))
        });
        self.table("choices", &layout.choices, |choice| {
            let save::Choice { name: own, evaluators, fallback, rethink, last, last_record } = choice;
            let rest =
                format!("fallback: {fallback:?}, rethink: {rethink}, last: {last:?}, last_record: {last_record:?}");
            format!("Choice {{ name: {}, evaluators: {evaluators:?}, {rest} }}", name(own))
        });
        self.table("evaluators", &layout.evaluators, |evaluator| format!("{evaluator:?}"));
        self.table("levels", &layout.levels, |level| format!("{level:?}"));
        self.lines("}\n};");
    }

    fn table<T>(&mut self, field: &str, rows: &[T], row: impl Fn(&T) -> String) {
        put!(self, "{field}: Borrowed(&[");
        rows.iter().for_each(|it| put!(self, "{},", row(it)));
        self.lines("]),");
    }
}
