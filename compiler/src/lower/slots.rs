//! Lays out a brain, with a slot only for what the graph uses, and no wider than it must be.

use crate::graph::Duration;
use crate::ids::{FrameId, SlotId, StepId, Table};
use crate::program::{Action, Clock, Level, Slot, SlotType, State, Step, Timer};

#[derive(Default)]
pub(super) struct Slots {
    slots: Table<SlotId, Slot>,
    levels: Vec<Level>,
    random: bool,
}

impl Slots {
    pub fn add(&mut self, name: String, doc: String, ty: SlotType, clock: Clock) -> SlotId {
        self.slots.push(Slot { name, doc, ty, clock })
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

    pub fn add_frame(&mut self, level: usize, frame: FrameId) {
        self.level(level).frames.push(frame);
        self.widen(self.levels[level].frame, frame.code().into());
    }

    /// Makes room for the rethinks of a choice.
    pub fn schedule(&mut self, level: usize, rethink: Option<Duration>) {
        self.level(level);
        if rethink == Some(Duration::Fixed(0)) {
            return;
        }
        self.shared(level, "due", "Whether a rethink waits", (SlotType::Bool, Clock::Still), |level| &mut level.due);
        if let Some(duration) = rethink {
            let doc = "Until the next rethink";
            let timer = self.shared(level, "rethink", doc, (SlotType::U32, Clock::Down), |level| &mut level.timer);
            self.widen(timer, longest(duration));
        }
    }

    pub fn frame(&mut self, level: usize) -> SlotId {
        self.level(level).frame
    }

    pub fn elapsed(&mut self, level: usize) -> SlotId {
        self.shared(level, "elapsed", "The age of the branch", (SlotType::U64, Clock::Up), |level| &mut level.elapsed)
    }

    pub fn held(&mut self, level: usize) -> SlotId {
        let doc = "The raw score that started the branch";
        self.shared(level, "held", doc, (SlotType::Float, Clock::Still), |level| &mut level.held)
    }

    pub fn record(&mut self, level: usize) -> SlotId {
        let doc = "The record of the branch";
        self.shared(level, "record", doc, (SlotType::Entity, Clock::Still), |level| &mut level.record)
    }

    fn shared(
        &mut self,
        level: usize,
        name: &str,
        doc: &str,
        (ty, clock): (SlotType, Clock),
        place: fn(&mut Level) -> &mut Option<SlotId>,
    ) -> SlotId {
        let known = *place(self.level(level));
        let slot =
            known.unwrap_or_else(|| self.add(format!("{name}_{level}"), format!("{doc} at level {level}."), ty, clock));
        *place(&mut self.levels[level]).insert(slot)
    }

    fn level(&mut self, level: usize) -> &mut Level {
        for new in self.levels.len()..=level {
            let doc = format!("The branch or `do` under way at level {new}, or 0.");
            let frame = self.add(format!("frame_{new}"), doc, SlotType::U8, Clock::Still);
            let frames = Vec::new();
            self.levels.push(Level { frames, frame, due: None, timer: None, elapsed: None, held: None, record: None });
        }
        &mut self.levels[level]
    }

    pub fn finish(mut self, steps: &Table<StepId, Step>) -> (Table<SlotId, Slot>, Vec<Level>, State) {
        let random = self.random;
        let mut still = |name: &str, doc: &str, ty| self.add(name.to_owned(), doc.to_owned(), ty, Clock::Still);
        let step = still("step", "The running step, or 0 between passes.", SlotType::U8);
        let finished = still("finished", "1 or 2 if the game has finished the task, well or badly.", SlotType::U8);
        let ticket = still("ticket", "How many tasks have started.", SlotType::U32);
        let random = random.then(|| still("random", "The state of the random numbers.", SlotType::U64));
        self.widen(step, steps.len() as u64);

        let waits =
            steps.iter().filter_map(|step| if let Action::Wait(time) = step.action { Some(time) } else { None });
        let wait = (waits.max_by_key(|duration| longest(*duration)))
            .map(|duration| self.timer("wait".to_owned(), "What is left of the `wait`.".to_owned(), duration).slot);
        (self.slots, self.levels, State { step, finished, ticket, wait, random })
    }
}

fn longest(duration: Duration) -> u64 {
    match duration {
        Duration::Fixed(micros) => micros,
        Duration::Computed { .. } => u64::MAX,
    }
}
