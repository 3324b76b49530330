//! What a graph's slots mean. Generated code holds these tables as statics, and the compiler builds them as it runs.
#![allow(missing_docs, reason = "each field is the one of the same name in the compiler's program")]

use alloc::borrow::Cow;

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
    /// Only those that have slots.
    pub evaluators: Cow<'static, [Evaluator]>,
    pub levels: Cow<'static, [Level]>,
    pub step: Slot,
    pub finished: Slot,
    pub ticket: Slot,
    pub wait: Option<Timer>,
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
    /// `PATH~MARK`.
    pub path: Cow<'static, str>,
    pub action: Action,
    /// After success and after failure.
    pub next: [Next; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Task,
    /// The longest that it can last.
    Wait(u64),
    Set,
    /// Its frame.
    Do(u32),
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// `choice.evaluator`, `choice` for a fallback, or the path of a `do`.
    pub name: Cow<'static, str>,
    pub level: u32,
    pub start: Next,
    /// The choice of an evaluator's branch or a fallback.
    pub choice: Option<u32>,
    pub each: bool,
    pub commit: bool,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub name: Cow<'static, str>,
    /// The frames of its evaluators.
    pub evaluators: core::ops::Range<u32>,
    pub fallback: Option<u32>,
    /// The longest time between timed rethinks.
    pub rethink: u64,
    pub last: Option<Slot>,
    pub last_record: Option<Slot>,
}

#[derive(Clone, Copy, Debug)]
pub struct Evaluator {
    pub frame: u32,
    pub cooldown: Option<Timer>,
    pub retry: Option<Timer>,
    pub barred: Option<Slot>,
    pub since: Option<Slot>,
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
