//! Plays a script on the interpreter. The game allocates nothing while a brain ticks.

use std::sync::Arc;

use usgraph_compiler::expr::{Kind, Word};
use usgraph_compiler::ids::{FactorId, Id, KeyId, ListId, Table, TaskId};
use usgraph_compiler::interface::{Cell, Interface, Variable};
use usgraph_compiler::interpret::{Brain, Detail, Game, Interpreter, Record};
use usgraph_compiler::program::{Program, SlotType};
use usgraph_runtime::{Entity, Status, Ticket};

use crate::log::{self, Line};
use crate::script::{Behaviour, Order, Script};

/// Room for one agent's calls in one tick.
const TICK_WORDS: usize = 1 << 12;

/// One agent's game.
pub struct Agent<'a> {
    interface: &'a Interface,
    number: u64,
    detail: Detail,
    keys: Table<KeyId, Vec<Word>>,
    factors: Table<FactorId, f32>,
    lists: Table<ListId, &'a [Vec<Word>]>,
    behaviours: Table<TaskId, Behaviour>,
    calls: Table<TaskId, u64>,
    ticket: u32,
    /// Each line after its length.
    words: Vec<u64>,
}

/// Gives the log. `around` gets each tick of a brain to run, so that a test can watch it.
pub fn play(
    program: &Arc<Program>,
    script: &Script,
    detail: Detail,
    around: &mut dyn FnMut(&mut dyn FnMut()),
) -> Vec<Line> {
    let mut interpreter = Interpreter::new(program.clone());
    let start = |(number, &seed)| (interpreter.brain(seed), Agent::new(&program.interface, number, detail));
    let mut crowd: Vec<(Brain, Agent)> = (0..).zip(&script.seeds).map(start).collect();
    let mut lines = Vec::new();
    for turn in &script.turns {
        for ((brain, agent), orders) in crowd.iter_mut().zip(&turn.orders) {
            orders.iter().for_each(|order| agent.obey(order, &mut interpreter, brain));
            agent.flush(&mut lines);
        }
        let mut statuses = Vec::with_capacity(crowd.len());
        for (brain, agent) in &mut crowd {
            around(&mut || statuses.push(interpreter.tick(brain, agent, turn.dt)));
            agent.flush(&mut lines);
        }
        for ((brain, agent), status) in crowd.iter_mut().zip(statuses) {
            agent.report(status, &mut interpreter, brain);
            agent.flush(&mut lines);
        }
    }
    lines
}

/// The parts of these variables as a log holds them.
fn logged<'a>(
    variables: impl Iterator<Item = &'a Variable>,
    parts: impl Iterator<Item = &'a Word>,
) -> impl Iterator<Item = u64> {
    let kinds = variables.flat_map(|variable| std::iter::repeat_n(variable.ty.kind(), variable.ty.parts().into()));
    kinds.zip(parts).map(|(kind, word)| if kind == Kind::Float { log::bits(word.float()) } else { word.0 })
}

fn line(words: &mut Vec<u64>, items: impl IntoIterator<Item = u64>) {
    let start = words.len();
    words.push(0);
    items.into_iter().for_each(|item| words.push(item));
    words[start] = (words.len() - start - 1) as u64;
}

impl<'a> Agent<'a> {
    pub fn new(interface: &'a Interface, number: u64, detail: Detail) -> Self {
        Self {
            interface,
            number,
            detail,
            keys: interface.keys.iter().map(|key| key.default.clone()).collect(),
            factors: interface.factors.iter().map(|_| 0.0).collect(),
            lists: interface.lists.iter().map(|_| &[][..]).collect(),
            behaviours: interface.tasks.iter().map(|_| Behaviour::QUICK).collect(),
            calls: interface.tasks.iter().map(|_| 0).collect(),
            ticket: 0,
            words: Vec::with_capacity(TICK_WORDS),
        }
    }

    pub fn obey(&mut self, order: &'a Order, interpreter: &mut Interpreter, brain: &mut [Word]) {
        match order {
            Order::Write(cell, value) => self.write(*cell, *value),
            Order::Factor(factor, value) => self.factors[*factor] = *value,
            Order::List(list, records) => self.lists[*list] = records,
            Order::Behave(task, behaviour) => self.behaviours[*task] = *behaviour,
            Order::Finish { success, age } => {
                let taken = interpreter.finish(brain, Ticket::from_bits(self.ticket.wrapping_sub(*age)), *success);
                line(&mut self.words, [log::FINISH, self.number, taken.into()]);
            }
            Order::Abort => interpreter.abort(brain, self),
            Order::Rethink => interpreter.rethink(brain),
            Order::Send(event, parts) => {
                interpreter.send(brain, ListId::new(self.interface.lists.len() + event), parts)
            }
        }
    }

    pub fn flush(&mut self, lines: &mut Vec<Line>) {
        lines.extend(log::split(&self.words));
        self.words.clear();
    }

    pub fn report(&mut self, status: Status, interpreter: &mut Interpreter, brain: &[Word]) {
        line(&mut self.words, [log::STATUS, self.number, status as u64]);
        let keys = logged(self.interface.keys.iter(), self.keys.iter().flatten());
        line(&mut self.words, [log::KEYS, self.number].into_iter().chain(keys));
        let slots = interpreter.program().slots.iter().zip(brain);
        let slots = slots.map(|(slot, word)| if slot.ty == SlotType::Float { log::bits(word.float()) } else { word.0 });
        line(&mut self.words, [log::SLOTS, self.number].into_iter().chain(slots));
        for (task, ticket) in interpreter.tasks(brain) {
            line(&mut self.words, [log::RUNNING, self.number, task.0.into(), ticket.to_bits().into()]);
        }
        let program = interpreter.program().clone();
        for (frame, record) in interpreter.frames(brain).collect::<Vec<_>>() {
            let Some(choice) = program.choice_of(frame) else { continue };
            for found in interpreter.explain(brain, self, choice) {
                let picked = program.evaluator_of(frame) == Some(found.evaluator) && record == found.record;
                let names = [&program.choices[choice].name, &program.evaluators[found.evaluator].name]
                    .map(|name| log::hash(name));
                let head = [log::SCORE, self.number, names[0], names[1], Entity::to_word(found.record)];
                let each = program.evaluators[found.evaluator].each;
                let list = log::hash(each.map_or("", |list| &program.interface.list(list).name));
                let pairs = found.pairs.iter().flatten().map(|&value| log::bits(value));
                line(
                    &mut self.words,
                    head.into_iter().chain([found.score.map_or(0, log::bits), picked.into(), list]).chain(pairs),
                );
            }
        }
    }

    fn side_effect(&mut self, task: TaskId) {
        if let Some((cell, value)) = self.behaviours[task].write {
            self.write(cell, value);
        }
    }
}

impl Game for Agent<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.keys[cell.key][usize::from(cell.part)]
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.keys[cell.key][usize::from(cell.part)] = value;
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.factors[factor]
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.lists[list].iter().for_each(|words| visit(&Row { fields: &self.interface.lists[list].fields, words }));
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        (self.calls[task], self.ticket) =
            (if first { 1 } else { self.calls[task] + 1 }, self.ticket.max(ticket.to_bits()));
        let head = [log::CALL, self.number, task.0.into(), first.into(), ticket.to_bits().into()];
        line(&mut self.words, head.into_iter().chain(logged(self.interface.tasks[task].params.iter(), args.iter())));
        self.side_effect(task);
        match self.behaviours[task] {
            Behaviour { calls, .. } if self.calls[task] < calls => Status::Running,
            Behaviour { success: true, .. } => Status::Success,
            Behaviour { success: false, .. } => Status::Failure,
        }
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        line(&mut self.words, [log::ABORT, self.number, task.0.into(), ticket.to_bits().into()]);
        self.side_effect(task);
    }

    fn detail(&self) -> Detail {
        self.detail
    }
}

struct Row<'a> {
    fields: &'a [Variable],
    words: &'a [Word],
}

impl Row<'_> {
    /// Where the words after this many fields start.
    fn after(&self, fields: usize) -> usize {
        1 + self.fields[..fields].iter().map(|field| usize::from(field.ty.parts())).sum::<usize>()
    }
}

impl Record for Row<'_> {
    fn id(&self) -> Entity {
        self.words[0].entity().expect("a record has an id")
    }

    fn field(&self, field: u32, part: u8) -> Word {
        self.words[self.after(field as usize) + usize::from(part)]
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.words[self.after(self.fields.len()) + factor.index()].float()
    }
}
