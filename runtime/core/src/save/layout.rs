//! What a graph's slots mean. Generated code holds these tables as statics, and the compiler builds them as it runs.
#![allow(missing_docs, reason = "each field is the one of the same name in the compiler's program")]

use alloc::borrow::Cow;
use core::ops::Range;

use super::Mark;

/// An index into a brain's words.
pub type Slot = u32;

#[derive(Clone, Debug)]
pub struct Layout {
    pub graph: Cow<'static, str>,
    pub slots: usize,
    pub root: Next,
    pub steps: Cow<'static, [Step]>,
    pub frames: Cow<'static, [Frame]>,
    pub choices: Cow<'static, [Choice]>,
    /// Only those that have slots, in their choice's first copy.
    pub evaluators: Cow<'static, [Evaluator]>,
    pub levels: Cow<'static, [Level]>,
    pub strands: Cow<'static, [Strand]>,
    pub inboxes: Cow<'static, [Inbox]>,
    pub random: Option<Slot>,
}

/// Where control goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Step(u32),
    Choice(u32),
    End,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub path: Cow<'static, str>,
    pub mark: Mark,
    pub action: Action,
    /// After success and after failure.
    pub next: [Next; 2],
}

#[derive(Clone, Debug)]
pub enum Action {
    Task,
    /// The longest that it can last.
    Wait(u64),
    /// An `until`, or a loop between rounds.
    Pause,
    /// It ends as it starts.
    Instant,
    /// Its frame.
    Do(u32),
    /// With each arm's strand and start.
    Arms {
        race: bool,
        arms: Cow<'static, [(u32, Next)]>,
    },
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// `choice.evaluator`, `choice` for a fallback, or the path of a `do`.
    pub name: Cow<'static, str>,
    pub level: u32,
    pub start: Next,
    /// The choice of an evaluator's branch or a fallback.
    pub choice: Option<u32>,
    /// The step of a `do`.
    pub step: Option<u32>,
    /// The most that it puts into its level's timer.
    pub timer: u64,
    pub each: bool,
    /// The inbox that its record is from.
    pub event: Option<u32>,
    pub takes: bool,
    pub commit: bool,
    pub locals: Cow<'static, [Scalar]>,
}

/// A named slot of a frame, or a column of an inbox.
#[derive(Clone, Debug)]
pub struct Scalar {
    pub name: Cow<'static, str>,
    pub slot: Slot,
    pub ty: ValueType,
    /// For an event that was saved without this field.
    pub default: u64,
}

#[derive(Clone, Debug)]
pub enum ValueType {
    Float,
    Int,
    Bool,
    Entity,
    /// With the names of its variants.
    Enum(Cow<'static, [Cow<'static, str>]>),
    /// A part of a loop, with the most that it can hold.
    Count(u64),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub name: Cow<'static, str>,
    /// The frames of its evaluators.
    pub evaluators: Range<u32>,
    /// The first of those in its first copy, whose codes `last` holds.
    pub original: u32,
    pub fallback: Option<u32>,
    pub last: Option<Slot>,
    pub last_record: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct Evaluator {
    pub frame: u32,
    pub cooldown: Option<Timer>,
    pub bars: Cow<'static, [Bar]>,
    pub since: Option<Slot>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub timer: Timer,
    pub barred: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct Strand {
    pub name: Cow<'static, str>,
    pub levels: Range<u32>,
    pub step: Slot,
    pub finished: Slot,
    pub ticket: Slot,
    pub wait: Option<Timer>,
}

#[derive(Clone, Debug)]
pub struct Inbox {
    pub name: Cow<'static, str>,
    pub most: u32,
    pub length: Slot,
    pub sent: Slot,
    pub numbers: Slot,
    pub ages: Slot,
    pub taken: Option<Slot>,
    pub fields: Cow<'static, [Scalar]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub frame: Slot,
    pub due: Option<Slot>,
    pub timer: Option<Timer>,
    pub elapsed: Option<Slot>,
    pub held: Option<Slot>,
    pub record: Option<Slot>,
}

/// A slot that counts down, and the most that it can hold in this graph.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    pub slot: Slot,
    pub longest: u64,
}
