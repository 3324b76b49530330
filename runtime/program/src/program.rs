//! The program: a graph lowered to what a back end prints or runs. Only reachable nodes are here, sequences have
//! dissolved into steps, and cooldowns, commitment and momentum have become expressions over the brain's slots.
//!
//! The interpreter is the reference for what a program does.
//!
//! A *frame* is something under way that holds other steps: a choice's branch, or a `do`. Arrows form no cycle, so
//! each frame has a fixed *level*, deeper than that of every frame that can hold it. A brain keeps one slot a level
//! in place of a stack, and levels between two live frames may be empty.
//!
//! A *strand* runs one step at a time, and has levels of its own. A pass starts in the first, and arm `i` of any `all`
//! or `race` in a strand runs in its child `i`. A sequence or a choice has a copy in each strand that can reach it.
//! No two copies are ever live together, and they share what outlasts a branch.

use std::ops::Range;

use crate::expr::{Exprs, Kind};
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FrameId, Id, ListId, PeekId, SlotId, StepId, StrandId, Table, TaskId};
use crate::interface::{Cell, Interface, Type};
use crate::source::Span;

/// Its ids of choices and evaluators are its own, not the graph's.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Program {
    pub interface: Interface,
    /// The graph's expressions under the same ids, and more. None that the program names reads history.
    pub exprs: Exprs,
    pub root: Target,
    pub steps: Table<StepId, Step>,
    /// A choice comes before every choice that it leads to.
    pub choices: Table<ChoiceId, Choice>,
    pub evaluators: Table<EvaluatorId, Evaluator>,
    pub frames: Table<FrameId, Frame>,
    pub levels: Vec<Level>,
    /// In source order: a strand comes before its children.
    pub strands: Table<StrandId, Strand>,
    pub peeks: Table<PeekId, Peek>,
    /// One for each of the interface's events.
    pub inboxes: Vec<Inbox>,
    /// What each expression of the graph's tests has become.
    pub probes: Vec<(ExprId, ExprId)>,
    /// The whole of a brain. A new brain is all zeros, but for the seed.
    pub slots: Table<SlotId, Slot>,
    pub state: State,
}

/// Where control goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Target {
    Step(StepId),
    Choice(ChoiceId),
    /// Ends frames, innermost first, up to the nearest `do`, whose step then ends in this way; or ends the strand.
    End {
        success: bool,
    },
}

/// A line of a file, for comments and reports. `file` has no folder, so output is the same on every machine.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Line {
    pub file: String,
    pub number: usize,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// Finds the step again in an edited graph: its owner, what it runs and which occurrence, as `shift.flee/walk#0`.
    pub path: String,
    /// A `save::Mark`, which tells it from the owner's other steps that run the same thing.
    pub mark: [u32; 7],
    pub action: Action,
    pub strand: StrandId,
    /// It is in a frame's `finally`, and no target leads to it.
    pub cleans_up: bool,
    pub atomic: bool,
    pub on_success: Target,
    pub on_failure: Target,
    pub line: Line,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    Task(TaskCall),
    Wait(Duration),
    Set(Assignments),
    /// Opens a frame, and starts its `limit`.
    Do {
        frame: FrameId,
        body: Target,
    },
    /// Writes slots, and succeeds. No value reads a slot that another writes.
    Bind(Vec<(SlotId, ExprId)>),
    /// Succeeds or fails at once.
    Test(ExprId),
    /// Keeps running until this holds.
    Until(ExprId),
    /// Reads a loop's period, sets `turn` to it, and succeeds.
    Pace(Pace),
    /// Keeps running until `started` is false and the pace allows a round. Then sets `started`, and succeeds.
    Round {
        started: SlotId,
        pace: Option<Pace>,
    },
    /// `all` or `race`: keeps running while its arms do.
    Arms {
        race: bool,
        arms: Vec<(StrandId, Target)>,
    },
}

/// The `every` of a loop. A round may start once `turn` is at most the period, and then adds the period to it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pace {
    /// The time until the next round, plus a period, so that a round that starts late is made up for.
    pub turn: SlotId,
    pub period: Duration,
    /// Holds a computed period.
    pub kept: Option<SlotId>,
}

impl Pace {
    /// A longer period counts as this many microseconds, so that two fit in a slot.
    pub const LONGEST: u64 = u64::MAX / 2;
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Rethink {
    /// Only when one is asked for.
    Never,
    EveryTick,
    /// By the level's `timer`.
    Every(Duration),
}

/// What a strand's `finished` holds, unless it is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finished {
    Success = 1,
    Failure = 2,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TaskCall {
    pub task: TaskId,
    /// The parts of every parameter, in the order of the task's declaration.
    pub args: Vec<ExprId>,
}

/// Draws, then evaluates every right side, then writes.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Assignments {
    /// How many times `random` is written. Each draws, even in an arm that is not taken; `Leaf::Draw` reads them.
    pub draws: u32,
    pub writes: Vec<(Cell, ExprId)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Duration {
    /// In microseconds.
    Fixed(u64),
    /// Read when the timer starts, after `draws` draws.
    Computed { seconds: ExprId, draws: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Pick {
    Best,
    First,
    Weighted,
}

/// Named, since serde would borrow a field that is spelt as a `&str` from the bytes.
pub type Keyword = &'static str;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Condition {
    /// `when` or `while`.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::bytes::keyword"))]
    pub keyword: Keyword,
    /// The expression as the file writes it, on one line.
    pub text: String,
    pub holds: ExprId,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pair {
    /// The input and the curve as the file writes them, each on one line.
    pub input_text: String,
    pub curve_text: String,
    /// Clamped to [0, 1].
    pub input: ExprId,
    /// The curve over `Leaf::X`, clamped to [0, 1].
    pub curve: ExprId,
    /// `Exprs::respond` of the curve to the input.
    pub value: ExprId,
    pub span: Span,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice {
    pub name: String,
    pub doc: String,
    pub level: usize,
    pub pick: Pick,
    /// Within [0, 1].
    pub top: ExprId,
    /// For explanations only: the offers already hold it. Never negative or NaN.
    pub threshold: ExprId,
    pub rethink: Rethink,
    /// Its first copy, which may be itself.
    pub original: ChoiceId,
    /// In source order, which is also the order of their ids.
    pub evaluators: Vec<EvaluatorId>,
    /// In the order of their evaluators.
    pub offers: Vec<Offer>,
    pub fallback: Option<Branch>,
    /// With momentum: [`Program::remembered`] of the last pick's frame, or 0 if the last scoring found nothing eligible.
    pub last: Option<SlotId>,
    /// With momentum and `each`: the last pick's record, or none.
    pub last_record: Option<SlotId>,
    pub line: Line,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Branch {
    pub frame: FrameId,
    pub target: Target,
}

/// One way for an evaluator to be eligible; with `each`, once a record. At most one of an evaluator's offers is
/// eligible for a record, and they are in the order of [`Offered`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offer {
    pub evaluator: EvaluatorId,
    pub kind: Offered,
    /// The list for whose records it is made.
    pub each: Option<ListId>,
    /// Orders the choice's offers as their evaluators' ranks do, with one that `commit: hard` holds above its peers.
    pub rank: i32,
    /// The offer is eligible exactly if this is above 0. It may be NaN.
    pub score: ExprId,
    /// What goes into the level's `held` if this offer starts a branch.
    pub raw: ExprId,
    /// Tests that spare calls to the game, in the order to make them. Leaving them out changes no pick.
    /// Empty if `score` asks the game nothing.
    pub gates: Vec<Gate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Offered {
    /// To go on with the level's `record`, which has left its list. It never starts a branch.
    Departed,
    /// To go on as it was picked.
    Held,
    /// To be picked afresh.
    Fresh,
}

/// A look at a choice's scores that changes nothing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Peek {
    /// The choice's.
    pub name: String,
    pub bids: Vec<Bid>,
}

/// An offer, as a peek sees it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bid {
    pub each: Option<ListId>,
    /// Its evaluator's.
    pub rank: i32,
    /// Unless all hold, it is not eligible. They spare calls to the game.
    pub guards: Vec<ExprId>,
    pub score: ExprId,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Gate {
    /// If this is false, the offer is not eligible.
    Holds(ExprId),
    /// The score is at most this, and not eligible if this is NaN.
    Ceiling(ExprId),
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Evaluator {
    pub name: String,
    pub doc: String,
    pub choice: ChoiceId,
    pub rank: i32,
    /// It has `commit` or `on`.
    pub commit: bool,
    pub each: Option<ListId>,
    /// `on`: its branch marks its event as taken as it starts.
    pub takes: bool,
    /// Read from the picked record while scoring, and written as the branch starts.
    pub into: Vec<(Cell, ExprId)>,
    /// Written by a rethink that keeps the pick, from the first record with its id that is not taken. Also in `into`.
    pub follow: Vec<(Cell, ExprId)>,
    /// All the `while`s together. If it reads a record, it is false once the branch's record has left the list.
    pub keeps_on: Option<ExprId>,
    pub branch: Branch,
    /// As the branch ends: the cooldown starts, then `retry` if it failed, then the frame's `finally` runs, then
    /// `since` is set to 1. Then an event that it took goes, an event's number leaves the level's `record`, and only
    /// then is the frame cleared.
    pub cooldown: Option<Timer>,
    pub retry: Option<Retry>,
    pub since: Option<SlotId>,
    /// For explanations only: the offers already hold the weight, the conditions and the pairs.
    pub weight: ExprId,
    pub conditions: Vec<Condition>,
    pub pairs: Vec<Pair>,
    pub line: Line,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    pub slot: SlotId,
    pub duration: Duration,
}

/// A failure starts the first bar whose timer is 0, or else the last.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Retry {
    pub duration: Duration,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bar {
    pub timer: SlotId,
    /// With `each`: takes the level's `record`.
    pub barred: Option<SlotId>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    pub level: usize,
    pub owner: Owner,
    /// `within`: once the level's `timer` has run out, a tick aborts all that is inside, and the `do` fails.
    pub limit: Option<Duration>,
    /// Sets and tasks. Such a task is started, called once, and aborted if it keeps running.
    pub finally: Vec<StepId>,
    /// They become 0 after `finally`.
    pub locals: Vec<Local>,
}

/// A slot that has a value only while its frame is live: a scalar of a sequence's parameter, or a part of a loop.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Local {
    pub name: String,
    pub slot: SlotId,
    /// Of a parameter or a count of rounds.
    pub ty: Option<Type>,
    /// The most that any other can hold.
    pub largest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Owner {
    Evaluator(EvaluatorId),
    Fallback(ChoiceId),
    Do(StepId),
}

/// The slots that the frames of one level share. Each exists only if one of them needs it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Level {
    pub frames: Vec<FrameId>,
    /// The live frame plus 1, or 0.
    pub frame: SlotId,
    /// A rethink was asked for, by the game or by a `while`, and has not happened yet.
    pub due: Option<SlotId>,
    /// Until the next rethink.
    pub timer: Option<SlotId>,
    /// This and the next two are written as any evaluator's branch starts at this level.
    pub elapsed: Option<SlotId>,
    pub held: Option<SlotId>,
    pub record: Option<SlotId>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Strand {
    /// The arms that lead to it, counted from 0, as in `1.0`. Empty for the first.
    pub name: String,
    pub levels: Range<usize>,
    /// The running step plus 1, or 0 while the strand is idle.
    pub step: SlotId,
    /// [`Finished`] once the running task has been finished from outside; otherwise 0.
    pub finished: SlotId,
    /// The running task's. A task of the first strand runs alone, so there this is the state's `ticket`.
    pub ticket: SlotId,
    pub wait: Option<SlotId>,
}

/// The events of one kind that a brain holds, newest first. Each column is `room` slots in a row, and is named by
/// its first. Rows from `length` on are all zeros.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inbox {
    pub list: ListId,
    /// The event's `most`, and a row for each branch that may have taken one.
    pub room: u32,
    pub length: SlotId,
    /// The number of the latest event. After `u32::MAX` comes 1.
    pub sent: SlotId,
    pub numbers: SlotId,
    /// 0 until an event's first tick, and from then on its microseconds plus 1.
    pub ages: SlotId,
    /// Only if an evaluator is `on` it.
    pub taken: Option<SlotId>,
    /// A column for each part of each field.
    pub fields: Vec<Vec<SlotId>>,
    /// The choices that a sending makes due, if they are active.
    pub wakes: Vec<ChoiceId>,
}

/// The slots that belong to the brain as a whole.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    /// Goes up by 1, wrapping at 32 bits, as a task starts.
    pub ticket: SlotId,
    /// The state of the random numbers.
    pub random: Option<SlotId>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slot {
    /// An ASCII identifier that no other slot has, such as `frame_0` or `cooldown_3`.
    pub name: String,
    /// What it holds, for a comment.
    pub doc: String,
    pub ty: SlotType,
    pub clock: Clock,
    /// For a slot in a column, which has one name: its row, and how many there are.
    pub row: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SlotType {
    Bool,
    U8,
    U16,
    U32,
    U64,
    Int,
    Float,
    Entity,
}

/// What the start of every tick does to a slot, whether or not its owner is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Clock {
    Still,
    /// Loses the tick's microseconds, stopping at 0.
    Down,
    /// Gains them, saturating.
    Up,
    /// Gains them, saturating, unless it is 0.
    Since,
    /// Becomes 0.
    Cleared,
}

impl FrameId {
    /// What a slot holds to name this frame.
    pub fn code(self) -> u32 {
        self.0 + 1
    }
}

impl StepId {
    /// What a slot holds to name this step.
    pub fn code(self) -> u32 {
        self.0 + 1
    }
}

impl Clock {
    /// A slot's value after this many microseconds.
    #[inline]
    pub fn advance(self, value: u64, micros: u64) -> u64 {
        match self {
            Clock::Still => value,
            Clock::Down => value.saturating_sub(micros),
            Clock::Up => value.saturating_add(micros),
            Clock::Since => usgraph_runtime::time::count_since(value, micros),
            Clock::Cleared => 0,
        }
    }
}

impl StrandId {
    /// Where a pass starts.
    pub const FIRST: Self = Self(0);
}

impl Finished {
    pub fn word(success: bool) -> u64 {
        (if success { Self::Success } else { Self::Failure }) as u64
    }

    /// Whether a task that has been finished succeeded.
    pub fn read(word: u64) -> Option<bool> {
        (word != 0).then_some(word == Self::Success as u64)
    }
}

impl Inbox {
    /// The first slot of each column.
    pub fn columns(&self) -> impl Iterator<Item = SlotId> {
        [self.numbers, self.ages].into_iter().chain(self.taken).chain(self.fields.iter().flatten().copied())
    }
}

impl Slot {
    /// As a member of a generated brain, in which a column is an array.
    pub fn place(&self) -> String {
        self.row.map_or_else(|| self.name.clone(), |[row, _]| format!("{}[{row}]", self.name))
    }
}

impl SlotType {
    /// For one scalar of a value.
    pub fn of(ty: Type) -> Self {
        match ty.kind() {
            Kind::Float => SlotType::Float,
            Kind::Int => SlotType::Int,
            Kind::Bool => SlotType::Bool,
            Kind::Entity => SlotType::Entity,
        }
    }

    /// The largest word that fits.
    pub fn largest(self) -> u64 {
        match self {
            SlotType::Bool => 1,
            SlotType::U8 => u8::MAX.into(),
            SlotType::U16 => u16::MAX.into(),
            SlotType::U32 | SlotType::Int | SlotType::Float => u32::MAX.into(),
            SlotType::U64 | SlotType::Entity => u64::MAX,
        }
    }
}

impl Offer {
    /// All that it reads, in order: its gates, its score, `raw` if that is kept, and what its evaluator writes `into`.
    pub fn roots(&self, program: &Program, keeps_raw: bool) -> Vec<ExprId> {
        let gates = self.gates.iter().map(|&(Gate::Holds(id) | Gate::Ceiling(id))| id);
        let into = self.writes(program).iter().map(|&(_, id)| id);
        gates.chain([self.score]).chain(keeps_raw.then_some(self.raw)).chain(into).collect()
    }

    /// Its evaluator's `into`, if it has a record to read that from.
    pub fn writes<'a>(&self, program: &'a Program) -> &'a [(Cell, ExprId)] {
        if self.each.is_some() { &program.evaluators[self.evaluator].into } else { &[] }
    }
}

impl Choice {
    /// The time between rethinks, if that takes a timer.
    pub fn timed_rethink(&self) -> Option<Duration> {
        if let Rethink::Every(duration) = self.rethink { Some(duration) } else { None }
    }
}

impl Program {
    /// How many slots a brain that can be reloaded holds.
    pub fn room(&self) -> usize {
        2 * self.slots.len() + 24
    }

    pub fn first_strand(&self) -> &Strand {
        &self.strands[StrandId::FIRST]
    }

    /// The strands in which the arms of this one's blocks run, in order.
    pub fn arms_of(&self, strand: StrandId) -> impl Iterator<Item = StrandId> {
        let is_arm = move |&id: &StrandId| {
            self.strands[id].name.rsplit_once('.').map_or("", |(outer, _)| outer) == self.strands[strand].name
        };
        self.strands.ids().skip(strand.index() + 1).filter(is_arm)
    }

    /// Where the brain holds a list, if that is an event's.
    pub fn inbox(&self, list: ListId) -> Option<&Inbox> {
        self.inboxes.get(list.index().checked_sub(self.interface.lists.len())?)
    }

    /// What a choice's `last` holds for an evaluator: the code of its frame in the choice's first copy.
    pub fn remembered(&self, evaluator: EvaluatorId) -> u32 {
        let choice = &self.choices[self.evaluators[evaluator].choice];
        let original = self.choices[choice.original].evaluators[evaluator.index() - choice.evaluators[0].index()];
        self.evaluators[original].branch.frame.code()
    }

    /// Whether a frame is that of an `atomic` step.
    pub fn is_atomic(&self, frame: FrameId) -> bool {
        matches!(self.frames[frame].owner, Owner::Do(step) if self.steps[step].atomic)
    }

    /// The evaluator whose branch this frame is.
    pub fn evaluator_of(&self, frame: FrameId) -> Option<EvaluatorId> {
        if let Owner::Evaluator(evaluator) = self.frames[frame].owner { Some(evaluator) } else { None }
    }

    /// The choice whose branch this frame is; none for a `do`.
    pub fn choice_of(&self, frame: FrameId) -> Option<ChoiceId> {
        match self.frames[frame].owner {
            Owner::Evaluator(evaluator) => Some(self.evaluators[evaluator].choice),
            Owner::Fallback(choice) => Some(choice),
            Owner::Do(_) => None,
        }
    }

    /// A choice's offers in groups of one rank, for a pick without branches. Lower ranks go first, so that a later offer
    /// takes over by being eligible; for `first`, so do later evaluators.
    pub fn contests<'a>(&self, choice: &'a Choice) -> Vec<Vec<&'a Offer>> {
        let mut offers: Vec<&Offer> = choice.offers.iter().collect();
        if choice.pick == Pick::First {
            offers.reverse();
        }
        offers.sort_by_key(|offer| offer.rank);
        offers.chunk_by(|a, b| a.rank == b.rank).map(<[_]>::to_vec).collect()
    }

    /// Whether any evaluator of the choice has `each`.
    pub fn has_records(&self, choice: &Choice) -> bool {
        choice.evaluators.iter().any(|&id| self.evaluators[id].each.is_some())
    }

    /// Every branch of a choice: its evaluators' in order, then the fallback. Their frames are consecutive.
    pub fn branches(&self, choice: ChoiceId) -> impl Iterator<Item = Branch> {
        let choice = &self.choices[choice];
        choice.evaluators.iter().map(|&evaluator| self.evaluators[evaluator].branch).chain(choice.fallback)
    }
}
