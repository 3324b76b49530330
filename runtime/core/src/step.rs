//! What a task is given, and what it answers.

/// How a task, or a whole pass, stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It goes on at the next tick.
    Running,
    /// It has ended well.
    Success,
    /// It has ended badly.
    Failure,
}

/// Names one run of a task in one brain, so that the game can finish it later with the brain's `finish`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Ticket(u32);

impl Ticket {
    /// The ticket as a number, to hand to a script or an engine.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The ticket that [`to_bits`](Self::to_bits) gave this number for.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// One call of a task.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step<'a, Blackboard> {
    /// The agent's blackboard.
    pub blackboard: &'a mut Blackboard,
    /// The agent's index in the crowd.
    pub agent: usize,
    /// The tick's length in seconds, as the game gave it; 0 in an abort that the game asked for.
    pub dt: f32,
    /// Whether the task starts with this call.
    pub first: bool,
    /// Names this run of the task.
    pub ticket: Ticket,
}

impl<'a, Blackboard> Step<'a, Blackboard> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(blackboard: &'a mut Blackboard, agent: usize, dt: f32, first: bool, ticket: u32) -> Self {
        Self { blackboard, agent, dt, first, ticket: Ticket(ticket) }
    }
}
