//! Recording in Rust: items for the inside of a graph's `machine` module.

use super::{Description, Packing, Widths, joined};
use crate::code::{Code, put};
use crate::ids::ListId;
use crate::interface::{Interface, Type, Variable};
use crate::program::{Program, SlotType};
use crate::rust::names;

const GLUE: &str = "rt::record::glue";

/// With `live`, a brain may have been reloaded.
pub fn items(program: &Program, description: &Description, live: bool) -> String {
    let interface = &program.interface;
    let has_senses = !interface.factors.is_empty() || !interface.lists.is_empty();
    let mut code = Code::new("    ");
    code.lines("rt::with_record! {");
    brain(&mut code, program, description, live);
    put!(
        code,
        "
        impl<G: super::Tasks + {}?Sized> {GLUE}::Plays<G> for Brain {{
            #[inline]
            fn tick_tapped(&mut self, agent: usize, blackboard: &mut super::Blackboard, tap: &mut {GLUE}::Tap<'_, Self, G>, dt: f32) -> rt::Status {{
                self.tick_as(agent, blackboard, tap, dt)
            }}

            fn abort_tapped(&mut self, agent: usize, blackboard: &mut super::Blackboard, tap: &mut {GLUE}::Tap<'_, Self, G>) {{
                self.abort_as(agent, blackboard, tap);
            }}

            fn tick_untapped(first: usize, brains: &mut [Self], blackboards: &mut [super::Blackboard], game: &mut G, dt: f32) {{
                super::tick_all_from(first, brains, blackboards, game, dt);
            }}
        }}",
        if has_senses { "super::Senses + " } else { "" }
    );
    tasks(&mut code, interface);
    if has_senses {
        senses(&mut code, interface);
    }
    code.lines("}");
    code.finish()
}

fn words(ty: Type, place: &str) -> String {
    match ty {
        Type::Float => format!("u64::from({place}.to_bits())"),
        Type::Vec3 => joined(parts(ty, place)),
        Type::Int | Type::Bool | Type::Enum(_) => format!("u64::from({place} as u32)"),
        Type::Entity => format!("rt::Entity::to_word({place})"),
    }
}

fn parts(ty: Type, place: &str) -> Vec<String> {
    match ty {
        Type::Vec3 => ["x", "y", "z"].map(|part| words(Type::Float, &format!("{place}.{part}"))).into(),
        _ => vec![words(ty, place)],
    }
}

fn members<'a>(owner: &'a str, variables: impl IntoIterator<Item = &'a Variable>) -> impl Iterator<Item = String> {
    variables.into_iter().map(move |it| words(it.ty, &format!("{owner}.{}", names::value(&it.name))))
}

fn row(interface: &Interface, list: ListId) -> String {
    let id = words(Type::Entity, "Some(record.id)");
    joined([id].into_iter().chain(members("record", &interface.lists[list].fields)))
}

fn brain(code: &mut Code, program: &Program, description: &Description, live: bool) {
    let widths = Widths::of(program);
    let [packed_slots, packed_cells] = [&widths.slots, &widths.cells].map(|widths| Packing::new(widths));
    let cells = program.interface.keys.iter().flat_map(|key| parts(key.ty, &format!("blackboard.{}", names::value(&key.name))));
    let slots = program.slots.iter().map(|slot| match (slot.ty, format!("self.{}", slot.name)) {
        (SlotType::Float, place) => words(Type::Float, &place),
        (SlotType::Entity, place) => words(Type::Entity, &place),
        (_, place) => format!("u64::from({place})"),
    });
    put!(code, "impl {GLUE}::Recordable for Brain {{\ntype Blackboard = super::Blackboard;");
    put!(code, "type Slots = [u64; {}];\ntype Cells = [u64; {}];", packed_slots.words, packed_cells.words);
    code.lines("const GRAPH: &'static [&'static str] = &[");
    description.pieces().for_each(|piece| put!(code, "{piece:?},"));
    put!(
        code,
        "];
        const LISTS: &'static [&'static [u8]] = &[{}];

        #[inline(always)]
        fn slot_words(&self) -> Self::Slots {{
            [{}]
        }}

        #[inline(always)]
        fn cell_words(blackboard: &super::Blackboard) -> Self::Cells {{
            [{}]
        }}

        #[inline(always)]
        fn is_reloaded(&self) -> bool {{
            {}
        }}
        }}",
        joined(widths.lists.iter().map(|row| format!("&{row:?}"))),
        packed_slots.pack(slots),
        packed_cells.pack(cells),
        if live { "self.live.reloaded()" } else { "false" }
    );
}

fn tasks(code: &mut Code, interface: &Interface) {
    const STEP: &str = "&mut self, step: &mut rt::Step<'_, super::Blackboard>";
    put!(code, "\nimpl<G: super::Tasks + ?Sized> super::Tasks for {GLUE}::Tap<'_, Brain, G> {{");
    for (id, task) in interface.tasks.entries() {
        let params = || task.params.iter().enumerate().map(|(index, param)| (format!("argument_{index}"), param.ty));
        let typed: String =
            params().map(|(name, ty)| format!(", {name}: {}", names::type_path(interface, ty, "super"))).collect();
        let passed: String = params().map(|(name, _)| format!(", {name}")).collect();
        let (name, args) = (names::task(&task.name), joined(params().map(|(name, ty)| words(ty, &name))));
        put!(
            code,
            "#[inline]
            fn {name}({STEP}{typed}) -> rt::Status {{
                {GLUE}::Tap::call(self, {}, step, &[{args}], |game, step| super::Tasks::{name}(game, step{passed}))
            }}\n",
            id.0
        );
    }
    put!(
        code,
        "fn abort({STEP}, task: super::Task) {{
            let number = super::Task::ALL.iter().position(|known| *known == task).unwrap_or(0);
            {GLUE}::Tap::abort(self, number as u32, step, |game, step| super::Tasks::abort(game, step, task));
        }}
        }}"
    );
}

fn senses(code: &mut Code, interface: &Interface) {
    const AGENT: &str = "&self, agent: usize, blackboard: &super::Blackboard";
    put!(code, "\nimpl<G: super::Senses + ?Sized> super::Senses for {GLUE}::Tap<'_, Brain, G> {{");
    for (id, list) in interface.lists.entries() {
        let (name, record) = (names::value(&list.name), names::record_path(interface, id));
        put!(
            code,
            "#[inline]
            fn {name}({AGENT}, mut visit: impl ::core::ops::FnMut(super::{record})) {{
                {GLUE}::Tap::list(self, {}, blackboard, |game, rows| {{
                    super::Senses::{name}(game, agent, blackboard, |record: super::{record}| {{
                        rows.push(&[{}]);
                        visit(record);
                    }});
                }});
            }}\n",
            id.0,
            row(interface, id)
        );
    }
    for (id, factor) in interface.factors.entries() {
        let (name, number) = (names::value(&factor.name), id.0);
        let (more, body) = match factor.of {
            None => (
                String::new(),
                format!("factor(self, {number}, blackboard, |game| super::Senses::{name}(game, agent, blackboard))"),
            ),
            Some(list) => (
                format!(", record: &super::{}", names::record_path(interface, list)),
                format!(
                    "record_factor(self, {number}, &[{}], |game| super::Senses::{name}(game, agent, blackboard, record))",
                    row(interface, list)
                ),
            ),
        };
        put!(code, "#[inline]\nfn {name}({AGENT}{more}) -> f32 {{\n{GLUE}::Tap::{body}\n}}\n");
    }
    code.lines("}");
}
