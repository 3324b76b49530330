//! Lays out a brain, with a slot only for what the graph uses, and no wider than it must be.

use std::collections::HashMap;

use super::order::Arms;
use crate::graph::Duration;
use crate::ids::{FrameId, Id, SlotId, StepId, StrandId, Table};
use crate::program::{Action, Clock, Level, Rethink, Slot, SlotType, State, Step, Strand, Timer};

/// A level, as its strand counts them.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    pub strand: StrandId,
    pub level: usize,
}

impl Depth {
    pub fn deeper(self) -> Self {
        Self { level: self.level + 1, ..self }
    }
}

/// Until `finish`, levels are numbered in the order in which they are first needed.
pub(super) struct Slots {
    slots: Table<SlotId, Slot>,
    /// Each one's arms and levels.
    strands: Table<StrandId, (Arms, Vec<usize>)>,
    levels: Vec<(Depth, Vec<FrameId>)>,
    shared: HashMap<(usize, &'static str), SlotId>,
    random: bool,
}

pub(super) struct Brain {
    pub slots: Table<SlotId, Slot>,
    pub levels: Vec<Level>,
    pub strands: Table<StrandId, Strand>,
    pub state: State,
}

impl Slots {
    /// `strands` are in source order.
    pub fn new(strands: Vec<Arms>) -> Self {
        let strands = strands.into_iter().map(|arms| (arms, Vec::new())).collect();
        Self { slots: Table::default(), strands, levels: Vec::new(), shared: HashMap::new(), random: false }
    }

    pub fn strand(&self, arms: &[u32]) -> StrandId {
        StrandId::new(self.strands.iter().as_slice().partition_point(|(known, _)| known[..] < *arms))
    }

    pub fn arm(&self, parent: StrandId, arm: u32) -> StrandId {
        self.strand(&[&self.strands[parent].0[..], &[arm]].concat())
    }

    pub fn add(&mut self, name: String, doc: String, ty: SlotType, clock: Clock) -> SlotId {
        self.slots.push(Slot { name, doc, ty, clock, row: None })
    }

    /// Adds `rows` slots of one name, and gives the first.
    pub fn column(&mut self, name: &str, doc: &str, ty: SlotType, rows: u32) -> SlotId {
        let first = self.slots.next_id();
        for row in 0..rows {
            self.slots.push(Slot {
                name: name.into(),
                doc: doc.into(),
                ty,
                clock: Clock::Still,
                row: Some([row, rows]),
            });
        }
        first
    }

    /// Makes room for this number in a slot that holds an integer.
    pub fn widen(&mut self, slot: SlotId, number: u64) {
        let ty = &mut self.slots[slot].ty;
        for wider in [SlotType::U16, SlotType::U32, SlotType::U64] {
            if number > ty.largest() {
                *ty = wider;
            }
        }
    }

    pub fn timer(&mut self, name: String, doc: String, duration: Duration) -> Timer {
        let slot = self.add(name, doc, SlotType::U32, Clock::Down);
        self.widen(slot, longest(duration));
        Timer { slot, duration }
    }

    pub fn need_random(&mut self) {
        self.random = true;
    }

    /// Gives the frame's level.
    pub fn add_frame(&mut self, depth: Depth, frame: FrameId) -> usize {
        let level = self.level(depth);
        self.levels[level].1.push(frame);
        self.widen(self.frame(level), frame.code().into());
        level
    }

    /// Makes room for the rethinks of a choice.
    pub fn schedule(&mut self, level: usize, rethink: Rethink) {
        if rethink != Rethink::EveryTick {
            self.shared(level, "due", "Whether a rethink waits", (SlotType::Bool, Clock::Still));
        }
        if let Rethink::Every(duration) = rethink {
            self.level_timer(level, duration);
        }
    }

    pub fn level_timer(&mut self, level: usize, duration: Duration) {
        let doc = "Until the next rethink, or the end of a `within`,";
        let timer = self.shared(level, "rethink", doc, (SlotType::U32, Clock::Down));
        self.widen(timer, longest(duration));
    }

    pub fn frame(&self, level: usize) -> SlotId {
        self.shared[&(level, "frame")]
    }

    pub fn elapsed(&mut self, level: usize) -> SlotId {
        self.shared(level, "elapsed", "The age of the branch", (SlotType::U64, Clock::Up))
    }

    pub fn held(&mut self, level: usize) -> SlotId {
        self.shared(level, "held", "The raw score that started the branch", (SlotType::Float, Clock::Still))
    }

    pub fn record(&mut self, level: usize) -> SlotId {
        self.shared(level, "record", "The record of the branch", (SlotType::Entity, Clock::Still))
    }

    /// The slot of this name that the frames of a level share.
    pub fn shared(&mut self, level: usize, name: &'static str, doc: &str, (ty, clock): (SlotType, Clock)) -> SlotId {
        if let Some(&known) = self.shared.get(&(level, name)) {
            return known;
        }
        let Depth { strand, level: own } = self.levels[level].0;
        let [prefix, place] = self.wording(strand);
        let slot = self.add(format!("{prefix}{name}_{own}"), format!("{doc} at level {own}{place}."), ty, clock);
        *self.shared.entry((level, name)).or_insert(slot)
    }

    /// What the names of a strand's slots start with, and what their comments end in.
    fn wording(&self, strand: StrandId) -> [String; 2] {
        let arms: Vec<String> = self.strands[strand].0.iter().map(|arm| (arm + 1).to_string()).collect();
        if arms.is_empty() {
            Default::default()
        } else {
            [format!("arm_{}_", arms.join("_")), format!(" in arm {}", arms.join("."))]
        }
    }

    pub fn level(&mut self, Depth { strand, level }: Depth) -> usize {
        for own in self.strands[strand].1.len()..=level {
            self.strands[strand].1.push(self.levels.len());
            self.levels.push((Depth { strand, level: own }, Vec::new()));
            self.shared(
                self.levels.len() - 1,
                "frame",
                "0, or the branch or `do` under way",
                (SlotType::U8, Clock::Still),
            );
        }
        self.strands[strand].1[level]
    }

    /// The number that each level has in the end, where those of a strand are side by side.
    pub fn renumbering(&self) -> Vec<usize> {
        let mut numbers = vec![0; self.levels.len()];
        self.strands.iter().flat_map(|(_, levels)| levels).enumerate().for_each(|(new, &old)| numbers[old] = new);
        numbers
    }

    pub fn finish(mut self, steps: &Table<StepId, Step>) -> Brain {
        let (mut levels, mut strands) = (Vec::new(), Table::default());
        let mut own: Table<StrandId, Vec<(StepId, &Step)>> = self.strands.iter().map(|_| Vec::new()).collect();
        steps.entries().for_each(|(id, step)| own[step.strand].push((id, step)));
        for id in self.strands.ids() {
            let start = levels.len();
            for &level in &self.strands[id].1 {
                let [due, timer, elapsed, held, record] = ["due", "rethink", "elapsed", "held", "record"]
                    .map(|name| self.shared.get(&(level, name)).copied());
                let (frames, frame) = (std::mem::take(&mut self.levels[level].1), self.shared[&(level, "frame")]);
                levels.push(Level { frames, frame, due, timer, elapsed, held, record });
            }
            strands.push(self.strand_slots(id, start..levels.len(), &own[id]));
        }
        let doc = "The state of the random numbers.";
        let random = self.random.then(|| self.add("random".into(), doc.into(), SlotType::U64, Clock::Still));
        let state = State { ticket: strands[StrandId::FIRST].ticket, random };
        Brain { slots: self.slots, levels, strands, state }
    }

    fn strand_slots(&mut self, id: StrandId, levels: std::ops::Range<usize>, steps: &[(StepId, &Step)]) -> Strand {
        let [prefix, place] = self.wording(id);
        let mut still =
            |name: &str, doc: &str, ty| self.add(format!("{prefix}{name}"), format!("{doc}{place}."), ty, Clock::Still);
        let step = still("step", "0, or the running step", SlotType::U8);
        let finished = still("finished", "1 or 2 if the game has finished the task, well or badly", SlotType::U8);
        let doc = if id == StrandId::FIRST { "How many tasks have started" } else { "The ticket of the task" };
        let ticket = still("ticket", doc, SlotType::U32);
        self.widen(step, steps.last().map_or(0, |(last, _)| last.code().into()));
        let waits =
            steps.iter().filter_map(|(_, step)| if let Action::Wait(time) = step.action { Some(time) } else { None });
        let wait = (waits.max_by_key(|duration| longest(*duration))).map(|duration| {
            self.timer(format!("{prefix}wait"), format!("What is left of the `wait`{place}."), duration).slot
        });
        let name: Vec<String> = self.strands[id].0.iter().map(u32::to_string).collect();
        Strand { name: name.join("."), levels, step, finished, ticket, wait }
    }
}

fn longest(duration: Duration) -> u64 {
    match duration {
        Duration::Fixed(micros) => micros,
        Duration::Computed { .. } => u64::MAX,
    }
}
