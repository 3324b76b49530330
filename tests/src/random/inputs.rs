//! Random scripts for any graph.

use fastrand::Rng;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{Id, KeyId, ListId};
use usgraph_compiler::interface::{Cell, Interface, Type, name_parts};

use super::Chance;
use crate::script::{Behaviour, Order, Script, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// With NaN, infinite, subnormal and negative-zero floats.
    Hostile,
    /// The same, without NaN.
    Numbers,
}

const ODD_FLOATS: [f32; 12] = [
    f32::NAN,
    -f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    -0.0,
    1e-42,
    -1e-45,
    f32::MAX,
    f32::MIN,
    1.0e-38,
    1e9,
    -88.5,
];
const ODD_DTS: [f32; 8] = [0.0, -1.0, f32::NAN, 1.0 / 60.0, 1e-9, 5000.0, 3e9, f32::INFINITY];

struct Player<'a> {
    rng: Chance,
    interface: &'a Interface,
    odd_floats: &'a [f32],
}

pub fn script(interface: &Interface, seed: u64, agents: usize, turns: usize, inputs: Inputs) -> Script {
    let odd_floats = &ODD_FLOATS[if inputs == Inputs::Hostile { 0 } else { 2 }..];
    let mut player = Player { rng: Chance(Rng::with_seed(!seed)), interface, odd_floats };
    let seeds = (0..agents).map(|_| player.rng.0.u64(..)).collect();
    let turn = |number: usize| Turn {
        dt: if player.rng.one_in(6) { player.rng.pick(&ODD_DTS) } else { 0.1 },
        orders: (0..agents).map(|_| player.orders(if number == 0 { 1 } else { 5 })).collect(),
    };
    Script { seeds, turns: (0..turns).map(turn).collect() }
}

impl Player<'_> {
    /// Changes each thing once in `odds` times.
    fn orders(&mut self, odds: usize) -> Vec<Order> {
        let (interface, mut orders) = (self.interface, Vec::new());
        for key in interface.keys.ids() {
            if self.rng.one_in(odds) {
                let parts = (0..).zip(self.value(interface.keys[key].ty));
                orders.extend(parts.map(|(part, word)| Order::Write(Cell { key, part }, word)));
            }
        }
        for factor in interface.factors.ids() {
            orders.extend(self.rng.one_in(odds).then(|| Order::Factor(factor, self.float())));
        }
        for list in interface.lists.ids() {
            orders.extend(self.rng.one_in(odds).then(|| Order::List(list, self.records(list))));
        }
        for task in interface.tasks.ids() {
            orders.extend(self.rng.one_in(odds * odds).then(|| Order::Behave(task, self.behaviour())));
        }
        for (number, event) in interface.events.iter().enumerate() {
            // Now and then a flood.
            for _ in 0..self.rng.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 6]) {
                orders.push(Order::Send(number, event.list.fields.iter().flat_map(|it| self.value(it.ty)).collect()));
            }
        }
        while self.rng.one_in(6) {
            orders.push(match self.rng.below(6) {
                0 => Order::Abort,
                1 | 2 => Order::Rethink,
                _ => Order::Finish { success: !self.rng.one_in(3), age: self.rng.pick(&[0, 0, 0, 0, 1, 2]) },
            });
        }
        orders
    }

    fn behaviour(&mut self) -> Behaviour {
        let write = (!self.interface.keys.is_empty() && self.rng.one_in(4)).then(|| {
            let key = KeyId::new(self.rng.below(self.interface.keys.len()));
            (Cell { key, part: 0 }, self.word(self.interface.keys[key].ty))
        });
        Behaviour { calls: self.rng.pick(&[1, 1, 2, 3, 5, u64::MAX]), success: !self.rng.one_in(3), write }
    }

    fn records(&mut self, list: ListId) -> Vec<Vec<Word>> {
        let count = if self.rng.one_in(50) { 8 + self.rng.below(64) } else { self.rng.below(5) };
        // Few ids, so that a record often stays in the list.
        let mut ids: Vec<u64> = (1..=count.max(4) as u64).chain([(1 << 32) + 1, u64::MAX]).collect();
        self.rng.shuffle(&mut ids);
        let record = |&id: &u64| {
            let mut words = vec![Word(id)];
            for field in &self.interface.lists[list].fields {
                words.extend(self.value(field.ty));
            }
            words.extend(self.interface.factors.iter().map(|_| Word::from(self.float())));
            words
        };
        ids[..count].iter().map(record).collect()
    }

    fn float(&mut self) -> f32 {
        match self.rng.below(16) {
            0 => self.rng.pick(self.odd_floats),
            1 => self.rng.0.f32() * 20.0 - 10.0,
            // Round numbers meet the times of keys, and make ties.
            2..6 => self.rng.below(11) as f32 / 10.0,
            _ => self.rng.0.f32(),
        }
    }

    /// A name is mostly one of the graph's own, and otherwise differs from one in a single part.
    fn value(&mut self, ty: Type) -> Vec<Word> {
        if !ty.is_name() {
            return (0..ty.parts()).map(|_| self.word(ty)).collect();
        }
        let known: Vec<u64> = self.interface.names.keys().copied().chain([0]).collect();
        let bits = self.rng.pick(&known) ^ self.rng.pick(&[0, 0, 0, 0, 0, 1, 1 << 32, 1 << 63]);
        name_parts(usgraph_runtime::Name::from_bits(bits)).into()
    }

    fn word(&mut self, ty: Type) -> Word {
        match ty {
            Type::Float | Type::Vec3 | Type::Rotator => self.float().into(),
            Type::Name | Type::Class => self.value(ty)[0],
            Type::Int if self.rng.one_in(8) => self.rng.pick(&[i32::MIN, i32::MAX, -1, 16_777_217]).into(),
            Type::Int => (self.rng.below(7) as i32 - 2).into(),
            Type::Bool => self.rng.one_in(2).into(),
            Type::Entity => Word(self.rng.pick(&[0, 0, 1, 2, 3, 1 << 32, (1 << 32) + 1, u64::MAX])),
            Type::Enum(id) => (self.rng.below(self.interface.enums[id].variants.len()) as i32).into(),
        }
    }
}
