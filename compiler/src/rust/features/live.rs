//! Tracing and reloading: the graph's program and files, and the glue through which the interpreter reaches the game.

use super::Live;
use super::words::to_words;
use crate::code::put;
use crate::interface::Type;
use crate::rust::text::quoted;
use crate::rust::{Out, names};

impl Out<'_> {
    /// How many slots a brain can hold. A reloaded graph may need more than the compiled one.
    pub(in crate::rust) fn room(&self, live: &Live) -> usize {
        let slots = self.program.slots.len();
        if live.reload { 2 * slots + 24 } else { slots }
    }

    pub(super) fn live(&mut self, live: &Live) {
        self.embed(live);
        self.compiled_glue();
        self.senses_glue();
        self.tasks_glue();
        if live.reload {
            self.lines(
                "
                /// Says how reloading this graph is going, and can point it at another file.
                #[must_use]
                pub fn reloader() -> &'static rt::live::Reloader {
                    &LIVE
                }",
            );
        }
        if live.trace {
            self.lines(
                "
                impl Brain {
                    /// Records this agent's ticks under `name`, until `untrace` or until the recorder is dropped.
                    pub fn trace(&mut self, recorder: &rt::live::Recorder, name: impl ::core::fmt::Display) {
                        rt::live::trace(self, recorder, &name);
                    }

                    /// Stops recording this agent.
                    pub fn untrace(&mut self) {
                        rt::live::untrace(self);
                    }
                }",
            );
        }
    }

    fn embed(&mut self, live: &Live) {
        put!(
            self,
            "
            static LIVE: rt::live::Reloader = rt::live::Reloader::new(rt::live::Embedded {{
                name: {}, program: b\"{}\", base: {}, room: {}, watched: {},
                files: &[",
            quoted(&self.program.interface.name),
            live.program.escape_ascii(),
            quoted(&live.base),
            self.room(live),
            live.reload
        );
        for file in &live.files {
            let path = file.path.as_deref().map_or("None".to_owned(), |path| format!("Some({})", quoted(path)));
            put!(
                self,
                "rt::live::File {{ name: {}, path: {path}, text: {} }},",
                quoted(&file.name),
                quoted(&file.text)
            );
        }
        self.lines("],\n});");
    }

    fn compiled_glue(&mut self) {
        self.lines(
            "
            impl rt::live::Compiled for Brain {
                type Blackboard = Blackboard;
                type Entity = rt::Entity;

                #[inline]
                fn live() -> &'static rt::live::Reloader { &LIVE }
                #[inline]
                fn state(&self) -> &rt::live::State<[rt::live::Word]> { &self.live }
                #[inline]
                fn state_mut(&mut self) -> &mut rt::live::State<[rt::live::Word]> { &mut self.live }
                fn slots(&self) -> impl Iterator<Item = u64> { slots(self).into_iter() }
                fn set_slots(&mut self, words: &[u64]) { set_slots(self, words) }
                fn read(blackboard: &Blackboard, cell: usize) -> u64 { read_cell(blackboard, cell) }
                fn write(blackboard: &mut Blackboard, cell: usize, word: u64) { write_cell(blackboard, cell, word) }
                fn entity(word: u64) -> Option<rt::Entity> { rt::entity_from_word(word) }

                fn gather(blackboards: &[Blackboard], cell: usize, shift: u32, agents: &[u8], column: &mut [u32]) {
                    match cell {",
        );
        for (cell, word) in self.cell_words().iter().enumerate() {
            put!(self, "{cell} => rt::live::gather(blackboards, shift, agents, column, |blackboard| {word}),");
        }
        self.lines("_ => {}\n}\n}\n}");
    }

    fn senses_glue(&mut self) {
        let interface = &self.program.interface;
        let factors = |of, more: &str| -> String {
            let factors = interface.factors.entries().filter(|(_, factor)| factor.of == of);
            factors
                .map(|(id, it)| {
                    format!("{} => super::Senses::{}(game, agent, blackboard{more}),\n", id.0, names::value(&it.name))
                })
                .collect()
        };
        put!(
            self,
            "
            impl<G: {}> rt::live::Senses<G> for Brain {{
                fn factor(game: &G, agent: usize, blackboard: &Blackboard, factor: u32) -> f32 {{
                    match factor {{
                        {}_ => 0.0,
                    }}
                }}

                fn records(game: &G, agent: usize, blackboard: &Blackboard, list: u32, visit: &mut rt::live::Visitor<'_>) {{
                    match list {{",
            self.senses(),
            factors(None, "")
        );
        for (id, list) in interface.lists.entries() {
            let fields =
                list.fields.iter().flat_map(|it| to_words(it.ty, &format!("record.{}", names::value(&it.name))));
            put!(self, "{} => {{", id.0);
            self.visit(id);
            put!(
                self,
                "visit(rt::entity_to_word(Some(record.id)), &[{}], &|factor| match factor {{
                    {}_ => 0.0,
                }});
                }});
                }}",
                fields.collect::<Vec<_>>().join(", "),
                factors(Some(id), ", &record")
            );
        }
        self.lines("_ => {}\n}\n}\n}");
    }

    fn tasks_glue(&mut self) {
        put!(
            self,
            "
            impl<G: {}> rt::live::Tasks<G> for Brain {{
                fn abort_task(game: &mut G, step: &mut rt::Step<'_, Blackboard>, task: u32) {{
                    super::Tasks::abort(game, step, super::Task::ALL[task as usize]);
                }}

                #[inline]
                fn call(game: &mut G, step: &mut rt::Step<'_, Blackboard>, task: u32, args: &[rt::live::Word]) -> Status {{
                    match task {{",
            self.game()
        );
        for (id, task) in self.program.interface.tasks.entries() {
            let (mut args, mut words) = (String::new(), (0..).map(|index| format!("args[{index}].0")));
            for param in &task.params {
                let parts = words.by_ref().take(param.ty.parts().into());
                let parts = parts.map(|word| self.scalar_of(param.ty, &word)).collect::<Vec<_>>().join(", ");
                args +=
                    &if param.ty == Type::Vec3 { format!(", rt::Vec3::new({parts})") } else { format!(", {parts}") };
            }
            put!(self, "{} => super::Tasks::{}(game, step{args}),", id.0, names::task(&task.name));
        }
        self.lines("_ => Status::Failure,\n}\n}\n}");
    }
}
