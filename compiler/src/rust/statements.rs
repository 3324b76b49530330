//! Statements that the steps and the choices share: writing keys, starting timers, and visiting lists.

use super::scope::Scope;
use super::values::{assemble, cell_place};
use super::{Out, names};
use crate::code::put;
use crate::graph::{Assignments, Duration};
use crate::ids::{ExprId, ListId, SlotId};
use crate::interface::{Cell, Type};

impl Out<'_> {
    /// Text for each value, in a block that may hold no other.
    pub(super) fn values(&mut self, draws: u32, roots: &[ExprId]) -> Vec<String> {
        for index in 0..draws {
            let state = self.program.state.random.expect("a graph that draws has random numbers");
            put!(self, "let draw{index} = random::draw(&mut {});", self.slot(state));
        }
        let mut scope = Scope::new(self.program, roots.iter().copied());
        roots.iter().for_each(|&id| scope.bind(self, id));
        roots.iter().map(|&id| scope.value(self, id)).collect()
    }

    pub(super) fn assign(&mut self, assignments: &Assignments) {
        let roots: Vec<ExprId> = assignments.writes.iter().map(|&(_, value)| value).collect();
        let values = self.values(assignments.draws, &roots);
        for (&(cell, _), value) in assignments.writes.iter().zip(values) {
            self.write(cell, value);
        }
    }

    pub(super) fn write(&mut self, cell: Cell, value: String) {
        let interface = &self.program.interface;
        let ty = interface.keys[cell.key].ty;
        let value = if ty == Type::Vec3 { value } else { assemble(interface, ty, &[value], "super") };
        put!(self, "{} = {value};", cell_place(interface, cell));
    }

    pub(super) fn start_timer(&mut self, slot: SlotId, duration: Duration) {
        match duration {
            Duration::Fixed(micros) => put!(self, "{} = {micros};", self.slot(slot)),
            Duration::Computed { seconds, draws } => {
                self.lines("{");
                let seconds = self.values(draws, &[seconds]).remove(0);
                put!(self, "{} = time::duration_micros({seconds});\n}}", self.slot(slot));
            }
        }
    }

    /// Opens a closure that gets each `record` of a list. `});` closes it.
    pub(super) fn visit(&mut self, list: ListId) {
        let interface = &self.program.interface;
        let (name, record) = (names::value(&interface.lists[list].name), names::record_path(interface, list));
        put!(self, "super::Senses::{name}(game, agent, blackboard, #[inline] |record: super::{record}| {{");
    }
}
