//! One agent of a compiled game, as the interpreter sees it.

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, ListId, TaskId};
use usgraph_program::interface::Cell;
use usgraph_program::interpret::{Detail, Game, Record};
use usgraph_runtime::{Entity, Status, Step, Ticket};

use super::{Senses, Tasks};
use crate::graph::Binding;

pub(super) struct Host<'a, B: Senses<G>, G: ?Sized> {
    pub binding: &'a Binding,
    pub blackboard: &'a mut B::Blackboard,
    pub game: &'a mut G,
    pub agent: usize,
    pub dt: f32,
}

/// The same, where nothing may change.
pub(super) struct Onlooker<'a, B: Senses<G>, G: ?Sized> {
    pub binding: &'a Binding,
    pub blackboard: &'a B::Blackboard,
    pub game: &'a G,
    pub agent: usize,
}

struct Visited<'a> {
    binding: &'a Binding,
    starts: &'a [usize],
    id: Entity,
    fields: &'a [u64],
    factor: &'a dyn Fn(u32) -> f32,
}

impl Record for Visited<'_> {
    fn id(&self) -> Entity {
        self.id
    }

    fn field(&self, field: u32, part: u8) -> Word {
        Word(self.fields[self.starts[field as usize] + usize::from(part)])
    }

    fn factor(&self, factor: FactorId) -> f32 {
        (self.factor)(self.binding.factors[factor])
    }
}

impl<B: Senses<G>, G: ?Sized> Game for Onlooker<'_, B, G> {
    fn read(&self, cell: Cell) -> Word {
        Word(B::read(self.blackboard, self.binding.cell(cell)))
    }

    fn factor(&self, factor: FactorId) -> f32 {
        B::factor(self.game, self.agent, self.blackboard, self.binding.factors[factor])
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        let (list, starts) = &self.binding.lists[list];
        B::records(self.game, self.agent, self.blackboard, *list, &mut |id, fields, factor| {
            let id = Entity::from_word(id).expect("a record has an id");
            visit(&Visited { binding: self.binding, starts, id, fields, factor });
        });
    }

    fn write(&mut self, _: Cell, _: Word) {
        unreachable!("an explanation writes nothing");
    }

    fn call(&mut self, _: TaskId, _: &[Word], _: bool, _: Ticket) -> Status {
        unreachable!("an explanation calls no task");
    }

    fn abort(&mut self, _: TaskId, _: Ticket) {
        unreachable!("an explanation aborts no task");
    }
}

impl<B: Senses<G>, G: ?Sized> Host<'_, B, G> {
    fn onlooker(&self) -> Onlooker<'_, B, G> {
        Onlooker { binding: self.binding, blackboard: self.blackboard, game: self.game, agent: self.agent }
    }
}

impl<B: Tasks<G>, G: ?Sized> Game for Host<'_, B, G> {
    fn read(&self, cell: Cell) -> Word {
        self.onlooker().read(cell)
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.onlooker().factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.onlooker().records(list, visit);
    }

    fn write(&mut self, cell: Cell, value: Word) {
        B::write(self.blackboard, self.binding.cell(cell), value.0);
    }

    #[inline(always)]
    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        let mut step = Step::new(self.blackboard, self.agent, self.dt, first, ticket.to_bits());
        B::call(self.game, &mut step, self.binding.tasks[task], args)
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        let mut step = Step::new(self.blackboard, self.agent, self.dt, false, ticket.to_bits());
        B::abort_task(self.game, &mut step, self.binding.tasks[task]);
    }

    fn detail(&self) -> Detail {
        Detail::Picks
    }
}
