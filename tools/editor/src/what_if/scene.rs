//! The game that a question is asked of: the designer's values, over a recorded tick if there is one.

use std::rc::Rc;

use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{FactorId, ListId, TaskId};
use usgraph_compiler::interface::{Cell, Interface, Type, name_from};
use usgraph_compiler::interpret::{Event, Game, Record};
use usgraph_compiler::play::script::{Place, RecordPart, World};
use usgraph_live::record::words;
use usgraph_live::replay::Cues;
use usgraph_live::trace::{Senses, Tick, Value, Values};
use usgraph_runtime::{Entity, Status, Ticket};

#[derive(Clone)]
pub struct Scene<'a> {
    interface: &'a Interface,
    /// Copied only by a tick that writes, since a map plays thousands.
    world: Rc<World>,
    /// With the senses that the world holds.
    cues: Option<(Cues<'a>, &'a Senses)>,
    /// The designer's senses, which outlast the recorded changes.
    held: Rc<Vec<(Place, Word)>>,
}

impl<'a> Scene<'a> {
    pub fn new(interface: &'a Interface, tick: Option<&'a Tick>) -> Self {
        let cues = tick.map(|tick| (Cues::new(tick), &tick.senses));
        let mut scene = Self { interface, world: World::new(interface).into(), cues, held: Rc::default() };
        if let Some(tick) = tick {
            scene.sense(&tick.senses);
            scene.follow(Some(&tick.blackboard));
        }
        scene
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn enter(&mut self, world: World) {
        self.world = world.into();
    }

    pub fn set(&mut self, place: Place, word: Word) {
        Rc::make_mut(&mut self.world).set(place, word);
        if !matches!(place, Place::Key(_)) {
            let held = Rc::make_mut(&mut self.held);
            held.retain(|it| it.0 != place);
            held.push((place, word));
        }
    }

    /// Takes up the keys that the game wrote, and the senses as they are now.
    fn follow(&mut self, wrote: Option<&Values>) {
        for (id, key) in self.interface.keys.entries() {
            if let Some(parts) = wrote.and_then(|it| words(self.interface, key.ty, it.get(&key.name)?)) {
                Rc::make_mut(&mut self.world).keys[id].copy_from_slice(&parts[..key.ty.parts().into()]);
            }
        }
        if let Some((cues, held)) = &mut self.cues
            && !std::ptr::eq(cues.senses(), *held)
        {
            let senses = cues.senses();
            *held = senses;
            self.sense(senses);
        }
    }

    /// What the recording does not give stays as it was.
    fn sense(&mut self, senses: &Senses) {
        let (interface, world) = (self.interface, Rc::make_mut(&mut self.world));
        let read = |ty, value: Option<&Value>| value.and_then(|value| words(interface, ty, value));
        let factors = |of, values: &Values| -> Vec<(FactorId, Word)> {
            let factors = interface.factors.entries().filter(|(_, factor)| factor.of == of);
            factors.filter_map(|(id, factor)| Some((id, read(Type::Float, values.get(&factor.name))?[0]))).collect()
        };
        factors(None, &senses.factors).into_iter().for_each(|(id, word)| world.set(Place::Factor(id), word));
        for (list, declared) in interface.lists.entries() {
            let Some(targets) = senses.targets.get(&declared.name) else { continue };
            world.lists[list].clear();
            for (index, target) in targets.iter().enumerate() {
                let mut set = |part, word| world.set(Place::Record { list, index, part }, word);
                set(RecordPart::Id, Some(Entity::new(target.id)).into());
                for (field, variable) in declared.fields.iter().enumerate() {
                    match read(variable.ty, target.fields.get(&variable.name)) {
                        Some(parts) if variable.ty.is_name() => {
                            set(RecordPart::Field { field, part: 0 }, Word(name_from(&parts).to_bits()))
                        }
                        parts => (0..variable.ty.parts())
                            .zip(parts.into_iter().flatten())
                            .for_each(|(part, word)| set(RecordPart::Field { field, part }, word)),
                    }
                }
                factors(Some(list), &target.factors)
                    .into_iter()
                    .for_each(|(id, word)| set(RecordPart::Factor(id), word));
            }
        }
        self.held.iter().for_each(|&(place, word)| world.set(place, word));
    }
}

impl Game for Scene<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.world.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        Rc::make_mut(&mut self.world).write(cell, value);
        if let Some((cues, _)) = &mut self.cues {
            cues.wrote(&self.interface.keys[cell.key].name);
            self.follow(None);
        }
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.world.factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.world.records(list, visit);
    }

    fn call(&mut self, task: TaskId, _: &[Word], _: bool, _: Ticket) -> Status {
        let Some((cues, _)) = &mut self.cues else { return Status::Running };
        let (status, wrote) = cues.call(&self.interface.tasks[task].name);
        self.follow(wrote);
        status
    }

    fn abort(&mut self, task: TaskId, _: Ticket) {
        let wrote = self.cues.as_mut().and_then(|(cues, _)| cues.abort(&self.interface.tasks[task].name));
        self.follow(wrote);
    }

    fn observe(&mut self, event: Event<'_>) {
        if let (Event::Choose { .. }, Some((cues, _))) = (event, &mut self.cues) {
            cues.scored();
        }
    }
}
