//! The scripted game: values that a script sets, tasks that end when it says, and a log of what happened.

use std::collections::BTreeMap;

use usgraph_runtime::{Entity, Status, Ticket};

use super::value::put;
use super::{Happening, Place, RecordPart};
use crate::expr::Word;
use crate::ids::{ChoiceId, FactorId, KeyId, ListId, Table, TaskId};
use crate::interface::{Cell, Interface, Variable};
use crate::interpret::{self, Activity, Candidate, Detail, Event, Game};

#[derive(Clone, Debug)]
pub struct World {
    /// A word a part.
    pub keys: Table<KeyId, Vec<Word>>,
    pub factors: Table<FactorId, f32>,
    /// Records by their position in the script. One without an id is not in the list.
    pub lists: Table<ListId, BTreeMap<usize, Record>>,
    pub endings: Table<TaskId, Ending>,
    pub detail: Detail,
    /// Gains each scoring, unless it is none.
    pub scorings: Option<Vec<Scoring>>,
    events: Vec<Happening>,
    blank_records: Table<ListId, Record>,
    /// Each task's latest call: which it was since the task started, and its arguments.
    calls: Table<TaskId, (u64, Vec<Word>)>,
}

/// A scoring, with all that it read.
#[derive(Clone, Debug)]
pub struct Scoring {
    pub choice: ChoiceId,
    pub picked: Option<Candidate>,
    pub brain: Vec<Word>,
    pub world: World,
}

/// When and how a task ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// It ends in this call since it started, counted from 1.
    pub calls: u64,
    pub success: bool,
}

impl Ending {
    pub const NEVER: Self = Self { calls: u64::MAX, success: true };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub id: Option<Entity>,
    /// The parts of each field.
    pub fields: Vec<Vec<Word>>,
    /// A game's factor that is not here is 0.
    pub factors: BTreeMap<FactorId, f32>,
}

impl World {
    pub fn new(interface: &Interface) -> Self {
        let blank = |fields: &[Variable]| Record {
            id: None,
            fields: fields.iter().map(|field| field.default.clone()).collect(),
            factors: BTreeMap::new(),
        };
        Self {
            keys: interface.keys.iter().map(|key| key.default.clone()).collect(),
            factors: interface.factors.iter().map(|_| 0.0).collect(),
            lists: interface.lists.iter().map(|_| BTreeMap::new()).collect(),
            endings: interface.tasks.iter().map(|_| Ending { calls: 1, success: true }).collect(),
            detail: Detail::Scores,
            scorings: None,
            events: Vec::new(),
            blank_records: interface.lists.iter().map(|list| blank(&list.fields)).collect(),
            calls: interface.tasks.iter().map(|_| (0, Vec::new())).collect(),
        }
    }

    /// `value` is as `value::parse` gives it.
    pub fn set(&mut self, place: Place, value: Word) {
        match place {
            Place::Key(cell) => put(&mut self.keys[cell.key], cell.part.into(), value),
            Place::Factor(factor) => self.factors[factor] = value.float(),
            Place::Record { list, index, part } => {
                let record = self.lists[list].entry(index).or_insert_with(|| self.blank_records[list].clone());
                match part {
                    RecordPart::Id => record.id = value.entity(),
                    RecordPart::Field { field, part } => put(&mut record.fields[field], part.into(), value),
                    RecordPart::Factor(factor) => drop(record.factors.insert(factor, value.float())),
                }
            }
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.events)
    }

    /// The parts of the arguments of a task's latest call.
    pub fn arguments(&self, activity: Activity) -> &[Word] {
        if let Activity::Task(task) = activity { &self.calls[task].1 } else { &[] }
    }

    /// The records that are in a list, in order.
    pub fn present(&self, list: ListId) -> impl Iterator<Item = &Record> {
        self.lists[list].values().filter(|record| record.id.is_some())
    }
}

impl Game for World {
    fn read(&self, cell: Cell) -> Word {
        self.keys[cell.key][usize::from(cell.part)]
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.keys[cell.key][usize::from(cell.part)] = value;
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.factors[factor]
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn interpret::Record)) {
        self.present(list).for_each(|record| visit(record));
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, _: Ticket) -> Status {
        if let (true, Some(Happening::Start(_, logged))) = (first, self.events.last_mut()) {
            logged.extend(args);
        }
        let (count, latest) = &mut self.calls[task];
        *count = if first { 1 } else { *count + 1 };
        args.clone_into(latest);
        match self.endings[task] {
            Ending { calls, .. } if *count < calls => Status::Running,
            Ending { success: true, .. } => Status::Success,
            Ending { success: false, .. } => Status::Failure,
        }
    }

    fn abort(&mut self, _: TaskId, _: Ticket) {}

    fn detail(&self) -> Detail {
        self.detail
    }

    fn observe(&mut self, event: Event<'_>) {
        if let Event::Choose { choice, picked, brain, .. } = event
            && let Some(mut scorings) = self.scorings.take()
        {
            scorings.push(Scoring { choice, picked: picked.copied(), brain: brain.to_vec(), world: self.clone() });
            self.scorings = Some(scorings);
        }
        self.events.push(match event {
            Event::Choose { choice, picked, eligible, .. } => {
                Happening::Choose { choice, picked: picked.copied(), eligible: eligible.to_vec() }
            }
            Event::Start(_, activity) => Happening::Start(activity, Vec::new()),
            Event::Finish(_, activity, success) => Happening::Finish(activity, success),
            Event::Abort(_, activity) => Happening::Abort(activity),
        });
    }
}

impl interpret::Record for Record {
    fn id(&self) -> Entity {
        self.id.expect("only records with an id are visited")
    }

    fn field(&self, field: u32, part: u8) -> Word {
        self.fields[field as usize][usize::from(part)]
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.factors.get(&factor).copied().unwrap_or(0.0)
    }
}
