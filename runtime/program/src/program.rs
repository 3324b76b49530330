//! The program: a graph lowered to what a back end prints or runs. Only reachable nodes are here, sequences have
//! dissolved into steps, and cooldowns, commitment and momentum have become expressions over the brain's slots.
//!
//! The interpreter is the reference for what a program does.
//!
//! A *frame* is something under way that holds other steps: a choice's branch, or a `do`. Arrows form no cycle, so
//! each frame has a fixed *level*, deeper than that of every frame that can hold it. A brain keeps one slot a level
//! in place of a stack, and levels between two live frames may be empty.

use crate::expr::Exprs;
use crate::ids::{ChoiceId, EvaluatorId, ExprId, FrameId, ListId, SlotId, StepId, Table, TaskId};
use crate::interface::{Cell, Interface};
use crate::source::Span;

/// Its ids of choices and evaluators are its own, not the graph's.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Program {
    pub interface: Interface,
    /// The graph's expressions under the same ids, and more. None that the program names reads `Leaf::History`.
    pub exprs: Exprs,
    pub root: Target,
    pub steps: Table<StepId, Step>,
    /// A choice comes before every choice that it leads to.
    pub choices: Table<ChoiceId, Choice>,
    pub evaluators: Table<EvaluatorId, Evaluator>,
    pub frames: Table<FrameId, Frame>,
    pub levels: Vec<Level>,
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
    /// Ends frames, innermost first, up to the nearest `do`, whose step then ends in this way; or ends the pass.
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
    /// A `save::Mark` as text, which tells it from the owner's other steps that run the same thing.
    pub mark: String,
    pub action: Action,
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
    Do { frame: FrameId, body: Target },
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
    /// `Fixed(0)` is due at every tick and has no timer. Any other uses the level's `timer`.
    pub rethink: Option<Duration>,
    /// In source order, which is also the order of their ids.
    pub evaluators: Vec<EvaluatorId>,
    /// In the order of their evaluators.
    pub offers: Vec<Offer>,
    pub fallback: Option<Branch>,
    /// With momentum: the last pick's frame plus 1, or 0 if the last scoring found nothing eligible.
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

/// One way for an evaluator to be eligible; with `each`, once a record. An evaluator with `commit` makes two offers,
/// of which at most one is eligible for a record: to go on as it was picked, and to be picked afresh.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offer {
    pub evaluator: EvaluatorId,
    /// The offer is eligible exactly if this is above 0. It may be NaN.
    pub score: ExprId,
    /// What goes into the level's `held` if this offer starts a branch.
    pub raw: ExprId,
    /// Tests that spare calls to the game, in the order to make them. Leaving them out changes no pick.
    /// Empty if `score` asks the game nothing.
    pub gates: Vec<Gate>,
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
    pub commit: bool,
    pub each: Option<ListId>,
    /// Read from the picked record while scoring, and written as the branch starts.
    pub into: Vec<(Cell, ExprId)>,
    /// All the `while`s together. If it reads a record, it is false once the branch's record has left the list.
    pub keeps_on: Option<ExprId>,
    pub branch: Branch,
    /// As the branch ends: the cooldown starts, then `retry` if it failed, then `finally` runs, then `since` is set to
    /// 1, and only then is the frame cleared.
    pub cooldown: Option<Timer>,
    pub retry: Option<Retry>,
    pub finally: Option<Assignments>,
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

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Retry {
    pub timer: Timer,
    /// Takes the level's `record`.
    pub barred: SlotId,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    pub level: usize,
    pub owner: Owner,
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

/// The slots that belong to the brain as a whole.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State {
    /// The running task or `wait` plus 1, or 0 between passes.
    pub step: SlotId,
    /// 1 or 2 once the running task has been finished from outside, with success or with failure; otherwise 0.
    pub finished: SlotId,
    /// Goes up by 1, wrapping at 32 bits, as a task starts.
    pub ticket: SlotId,
    pub wait: Option<SlotId>,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SlotType {
    Bool,
    U8,
    U16,
    U32,
    U64,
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
        }
    }
}

impl SlotType {
    /// The largest word that fits.
    pub fn largest(self) -> u64 {
        match self {
            SlotType::Bool => 1,
            SlotType::U8 => u8::MAX.into(),
            SlotType::U16 => u16::MAX.into(),
            SlotType::U32 | SlotType::Float => u32::MAX.into(),
            SlotType::U64 | SlotType::Entity => u64::MAX,
        }
    }
}

impl Offer {
    /// All that it reads, in order: its gates, its score, `raw` if that is kept, and what its evaluator writes `into`.
    pub fn roots(&self, program: &Program, keeps_raw: bool) -> Vec<ExprId> {
        let gates = self.gates.iter().map(|&(Gate::Holds(id) | Gate::Ceiling(id))| id);
        let into = program.evaluators[self.evaluator].into.iter().map(|&(_, id)| id);
        gates.chain([self.score]).chain(keeps_raw.then_some(self.raw)).chain(into).collect()
    }
}

impl Choice {
    /// The time between rethinks, if that takes a timer.
    pub fn timed_rethink(&self) -> Option<Duration> {
        self.rethink.filter(|duration| *duration != Duration::Fixed(0))
    }
}

impl Program {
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
        let rank = |offer: &Offer| self.evaluators[offer.evaluator].rank;
        let mut offers: Vec<&Offer> = choice.offers.iter().collect();
        if choice.pick == Pick::First {
            offers.reverse();
        }
        offers.sort_by_key(|offer| rank(offer));
        offers.chunk_by(|a, b| rank(a) == rank(b)).map(<[_]>::to_vec).collect()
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
