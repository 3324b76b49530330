//! The machine: constants, structs and functions, in the part of a language that Rust and C++ have in common.
//!
//! Names are lower-case ASCII, bar those of structs, and no name hides another. No function calls itself.

use std::collections::BTreeMap;

use usgraph_runtime::Status;

use crate::expr::{Kind, Word};
use crate::ids::{EnumId, FactorId, ListId, SlotId, TaskId};
use crate::interface::Cell;
use crate::program::{Slot, SlotType};

pub struct Machine {
    pub constants: Vec<Constants>,
    pub structs: Vec<Struct>,
    /// Each comes after those that it calls.
    pub functions: Vec<Function>,
    /// How many agents `look_ahead` takes at a time.
    pub block: usize,
    /// How many words an agent's hints are.
    pub hints: usize,
}

/// Named ints of one sort.
pub struct Constants {
    pub doc: &'static str,
    pub values: Vec<(String, i32)>,
}

/// Plain data, which is copied and starts as zeros.
pub struct Struct {
    pub name: String,
    pub doc: String,
    pub fields: Vec<(String, Ty)>,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub doc: String,
    pub params: Vec<Param>,
    pub result: Option<Ty>,
    pub role: Role,
    pub inline: Inline,
    pub body: Block,
    /// Found by `link`. These go before `params`, under their own names, in the function and in every call of it.
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Inner,
    /// The graph's interface calls it.
    Entry,
    /// It has no branch and needs nothing, so it serves one agent and a vector of lanes alike. It returns words.
    Kernel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inline {
    Always,
    /// `link` turns this into `Always` or `Never`.
    #[default]
    IfSmall,
    /// The language's compiler decides.
    Maybe,
    Never,
}

#[derive(Clone)]
pub struct Param {
    pub name: String,
    pub ty: Ty,
    pub lent: Option<Access>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Reads,
    Changes,
}

/// What a function may use without naming it as a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ambient {
    /// The brains and blackboards of a block of agents.
    Crowd,
    Brain,
    Blackboard,
    /// Its senses are read, and its tasks change it.
    Game,
    Agent,
    Dt,
    /// The words that were worked out for this agent ahead of its tick. A store to it holds for one function's rest.
    Hints,
    Record(ListId),
    /// The row of the event that is being visited.
    Event,
    /// The structs of those names, which keep what one scoring has worked out.
    Memo,
    RecordMemo,
    /// Where `explain` sends its scores.
    Report,
}

pub type Needs = BTreeMap<Ambient, Access>;

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    Scalar(Kind),
    /// An unsigned number, of a slot's width. A `U32` also holds the bits of a scalar, as a *word*.
    Unsigned(SlotType),
    Index,
    Status,
    Struct(String),
    Array(Box<Ty>, usize),
    /// This many rows of words, each with a word for every lane of a batch.
    Columns(usize),
    /// A type that both runtimes have, by its Rust path, with its arguments.
    Runtime(&'static str, Vec<Ty>, Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Literal(Kind, Word),
    /// Of whichever unsigned type is wanted.
    Number(u64),
    Status(Status),
    /// As an int.
    Variant(EnumId, usize),
    Zero(Ty),
    NoHints,
    Constant(String),
    Local(String),
    Ambient(Ambient),
    /// How many agents [`Ambient::Crowd`] has.
    CrowdSize,
    Slot(SlotId),
    /// The array that starts with this slot.
    Column(SlotId),
    /// This and a field are ints where the game sees an enum.
    Key(Cell),
    Field(ListId, u32, u8),
    RecordId(ListId),
    /// The game's answer, about the record if the factor is of a list.
    Ask(FactorId),
    Apply(Operation, Vec<Value>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Not,
    Negate,
    /// On floats, rounded once. Other operands do not overflow.
    Infix(Operator),
    /// Takes a condition and two values, and evaluates all three.
    Select(Kind),
    Convert(Ty),
    ToWord(Kind),
    FromWord(Kind),
    /// The entity that stands for the event with this number.
    Numbered,
    Member(String),
    Index,
    /// An array's element for this lane, inside [`Lanes`].
    Lane,
    Array(Ty),
    Lend(Access),
    /// What a parameter has been lent.
    Lent,
    Call(String),
    /// A function that both runtimes have, by its Rust path.
    Runtime(&'static str),
    /// A method of the first operand, whose type is the runtime's.
    Method(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// The sum of floats.
    Add,
    /// The sum of anything else.
    Plus,
    /// The difference of floats.
    Subtract,
    /// The difference of anything else.
    Minus,
    Multiply,
    Divide,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    /// This and the next evaluate both sides.
    And,
    Or,
}

pub type Block = Vec<Statement>;

pub enum Statement {
    Comment(String),
    /// Marks the branch of an `If` that it stands in as seldom taken.
    Rare,
    Let {
        name: String,
        ty: Ty,
        mutable: bool,
        value: Value,
    },
    /// Gives the rest of the block an ambient. A brain or a blackboard is given by its index in the crowd.
    Bind(Ambient, Value),
    Store(Value, Value),
    Do(Value),
    If(Value, Block, Block),
    /// On an int. The block is for any other value.
    Switch(Value, Vec<Arm>, Block),
    /// A block, or a loop, that `Break` can leave.
    Labelled {
        label: String,
        repeats: bool,
        body: Block,
    },
    Break(String),
    /// Counts from 0.
    For {
        index: String,
        count: Value,
        body: Block,
    },
    Return(Option<Value>),
    /// Calls a task with the scalars of its arguments, and declares `status`.
    Task {
        task: TaskId,
        args: Vec<Value>,
        first: Value,
        ticket: Value,
        /// It is in a `finally`.
        cleanup: bool,
    },
    /// Tells the game to abort the task with this number.
    Abort {
        task: Value,
        ticket: Value,
        /// The slot that names the task's step, which is about to be cleared. Rust clears it first, so that nothing ends
        /// twice after a panic. A C++ game can read its brain during the call, and finds the task still running.
        step: Option<SlotId>,
    },
    /// Runs the block, which neither returns nor breaks out, for each record that the game gives.
    Visit(ListId, Block),
    Sliced(Box<Sliced>),
    Report(Box<Report>),
    Lanes(Box<Lanes>),
    /// Two blocks that return the same value: one for a build that has vector instructions, and one for any other.
    Optimised(Block, Block),
}

pub struct Arm {
    pub comment: Option<String>,
    pub labels: Vec<Value>,
    pub body: Block,
}

/// Takes a list a batch at a time, if the game can hand it over as a slice.
pub struct Sliced {
    pub list: ListId,
    /// A `lanes::Records` for the batch.
    pub room: Ty,
    /// Runs for each record, and puts it into its `lane` of the `batch`, a `lanes::Batch`.
    pub each: Block,
    /// Runs for each `batch`, which has `size` records.
    pub batch: Block,
    pub otherwise: Block,
}

/// One score for `explain`.
pub struct Report {
    /// Of the choice and the evaluator.
    pub names: [String; 2],
    pub rank: i32,
    /// The list and the id.
    pub record: Option<(ListId, Value)>,
    pub score: Value,
    pub picked: Value,
    /// Each input's text and value, and the curve's value.
    pub pairs: Vec<(String, [Value; 2])>,
}

/// Runs `body`, which has only `Let`s, in vector lanes, and declares `name`.
pub struct Lanes {
    pub name: String,
    pub shape: Shape,
    pub body: Block,
    pub results: Vec<Value>,
}

pub enum Shape {
    /// So many lanes of a batch. The results are words, and become `Columns`.
    Batch(Value),
    /// `lanes::PACK` lanes. The results are words, and become rows of that length.
    Pack,
    /// So many lanes of a batch. The one result is a score, and becomes the `lane` and the `score` of the first best.
    Best(Value),
    /// The agents of the `queue`'s batch, each with its own brain and blackboard. The results are words, and become
    /// `Columns`. `neighbours` says that the agents are likely to lie side by side.
    Queued { neighbours: bool },
}

impl Ty {
    pub const BOOL: Ty = Ty::Scalar(Kind::Bool);
    pub const INT: Ty = Ty::Scalar(Kind::Int);
    pub const FLOAT: Ty = Ty::Scalar(Kind::Float);
    pub const ENTITY: Ty = Ty::Scalar(Kind::Entity);
    pub const WORD: Ty = Ty::Unsigned(SlotType::U32);
    pub const MICROS: Ty = Ty::Unsigned(SlotType::U64);

    pub fn of_slot(ty: SlotType) -> Ty {
        match ty {
            SlotType::Bool => Ty::BOOL,
            SlotType::Int => Ty::INT,
            SlotType::Float => Ty::FLOAT,
            SlotType::Entity => Ty::ENTITY,
            _ => Ty::Unsigned(ty),
        }
    }

    /// Of the member of a brain that starts with this slot; none for a later row of a column.
    pub fn of_member(slot: &Slot) -> Option<Ty> {
        match slot.row {
            None => Some(Ty::of_slot(slot.ty)),
            Some([row, rows]) => (row == 0).then(|| Ty::of_slot(slot.ty).times(rows as usize)),
        }
    }

    pub fn times(self, count: usize) -> Ty {
        Ty::Array(Box::new(self), count)
    }
}

impl Ambient {
    /// The variable that holds it.
    pub fn name(self) -> &'static str {
        match self {
            Ambient::Crowd => "crowd",
            Ambient::Brain => "brain",
            Ambient::Blackboard => "blackboard",
            Ambient::Game => "game",
            Ambient::Agent => "agent",
            Ambient::Dt => "dt",
            Ambient::Hints => "hints",
            Ambient::Record(_) => "record",
            Ambient::Event => "event",
            Ambient::Memo => "memo",
            Ambient::RecordMemo => "record_memo",
            Ambient::Report => "report",
        }
    }
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Operator::Add | Operator::Plus => "+",
            Operator::Subtract | Operator::Minus => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Less => "<",
            Operator::LessOrEqual => "<=",
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::And => "&",
            Operator::Or => "|",
        }
    }
}

/// The `doc` of the constants that number the tasks.
pub const TASKS: &str = "The tasks.";

impl Machine {
    /// Gives the tasks, in order, these numbers in place of their own.
    pub fn number_tasks(&mut self, numbers: &[usize]) {
        let tasks = self.constants.iter_mut().filter(|group| group.doc == TASKS).flat_map(|group| &mut group.values);
        tasks.zip(numbers).for_each(|((_, value), &number)| *value = number as i32);
    }

    /// What each function needs, by its name.
    pub fn needs(&self) -> foldhash::HashMap<&str, &Needs> {
        self.functions.iter().map(|function| (&*function.name, &function.needs)).collect()
    }
}
