//! Records a brain that is on the interpreter. Each version enters the recording as a graph of its own.

use std::cell::RefCell;

use usgraph_program::expr::Word;
use usgraph_program::ids::{FactorId, Id, ListId, TaskId};
use usgraph_program::interface::Cell;
use usgraph_program::interpret::{Detail, Game, Record};
use usgraph_runtime::record::format::item;
use usgraph_runtime::record::glue::{Graph, Packed, Reel, Taping};
use usgraph_runtime::{Entity, Status, Ticket};

use super::agent::{Turn, Way, end_pass, interpret, needs_interpreter, settle};
use super::{Compiled, Tasks};
use crate::graph::Version;

/// Gives none if the compiled code is to make this tick.
#[inline]
pub fn tick_taped<B: Tasks<G> + Packed, G: ?Sized>(
    taping: &mut Taping<'_>,
    brain: &mut B,
    blackboard: &mut <B as Compiled>::Blackboard,
    game: &mut G,
    agent: usize,
    dt: f32,
) -> Option<Status> {
    needs_interpreter(brain).then(|| interpret(taping, &B::live().latest(), brain, blackboard, game, agent, dt))
}

/// For an interpreted brain.
pub fn abort_taped<B: Tasks<G> + Packed, G: ?Sized>(
    taping: &mut Taping<'_>,
    brain: &mut B,
    blackboard: &mut <B as Compiled>::Blackboard,
    game: &mut G,
    agent: usize,
) {
    end_pass(taping, brain, blackboard, game, agent, 0.0);
    settle(brain);
}

impl<B: Packed> Way<B> for Taping<'_> {
    fn take(&mut self, mut turn: Turn<'_>, game: &mut impl Game) -> Status {
        let version = turn.version;
        let edit = version.taped.description.as_ref().map(|description| (version.number, description.text()));
        let slots = |turn: &Turn<'_>| version.taped.slots.packed(turn.words.iter().map(|word| word.0));
        let reel =
            self.begin(Graph { compiled: B::description(), edit }, &slots(&turn), &cells(version, game), turn.dt);
        let mut noting = Noting { version, game, reel: RefCell::new(reel) };
        let status = turn.run(&mut noting);
        noting.reel.into_inner().end(&slots(&turn), &cells(version, game), turn.dt.and(Some(status)));
        status
    }
}

/// The keys that this version declares, packed.
fn cells(version: &Version, game: &dyn Game) -> Vec<u64> {
    let keys = version.named.program.interface.keys.entries();
    let cells = keys.flat_map(|(key, it)| (0..it.ty.parts()).map(move |part| Cell { key, part }));
    version.taped.cells.packed(cells.map(|cell| game.read(cell).0))
}

/// Passes every call on to the game, and notes it under the numbers of this version.
struct Noting<'a, 'b> {
    version: &'a Version,
    game: &'a mut dyn Game,
    reel: RefCell<Reel<'b>>,
}

impl Noting<'_, '_> {
    fn cells(&self) -> Vec<u64> {
        cells(self.version, self.game)
    }
}

impl Game for Noting<'_, '_> {
    fn read(&self, cell: Cell) -> Word {
        self.game.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.game.write(cell, value);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        let value = self.game.factor(factor);
        self.reel.borrow_mut().factor(factor.0, value, &self.cells());
        value
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        let fields = &self.version.named.program.interface.lists[list].fields;
        let mut rows = self.reel.borrow_mut().listing(&self.cells());
        self.game.records(list, &mut |record| {
            let start = rows.len();
            rows.push(Entity::to_word(Some(record.id())));
            for (index, field) in (0..).zip(fields) {
                rows.extend((0..field.ty.parts()).map(|part| record.field(index, part).0));
            }
            visit(&Noted { record, row: &rows[start..], reel: &self.reel });
        });
        self.reel.borrow_mut().listed(list.0, &self.version.taped.lists[list.index()], rows);
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        if first {
            self.reel.borrow_mut().all_keys(item::KEYS, &self.cells());
        }
        let status = self.game.call(task, args, first, ticket);
        let args: Vec<u64> = args.iter().map(|word| word.0).collect();
        self.reel.borrow_mut().called(task.0, &args, status, &self.cells());
        status
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        self.game.abort(task, ticket);
        self.reel.borrow_mut().aborted(task.0, &self.cells());
    }

    fn detail(&self) -> Detail {
        self.game.detail()
    }
}

struct Noted<'a, 'b> {
    record: &'a dyn Record,
    row: &'a [u64],
    reel: &'a RefCell<Reel<'b>>,
}

impl Record for Noted<'_, '_> {
    fn id(&self) -> Entity {
        self.record.id()
    }

    fn field(&self, field: u32, part: u8) -> Word {
        self.record.field(field, part)
    }

    fn factor(&self, factor: FactorId) -> f32 {
        let value = self.record.factor(factor);
        self.reel.borrow_mut().record_factor(factor.0, self.row, value);
        value
    }
}
