//! What the game did in one recorded tick, to be given back to a graph that may ask in another order.

use usgraph_runtime::Status;

use crate::trace::{Event, Senses, Tick, Values};

#[derive(Clone, Debug)]
pub struct Cues<'a> {
    /// Each scoring and each call, as the task's name, with the senses that held for it.
    marks: Vec<(Option<&'a str>, &'a Senses)>,
    /// How many of them have been played.
    passed: usize,
    senses: &'a Senses,
    /// The game's answers that are not yet played: a task, how it stood or none for an abort, and the keys it wrote.
    answers: Vec<(&'a str, Option<Status>, &'a Values)>,
}

impl<'a> Cues<'a> {
    pub fn new(tick: &'a Tick) -> Self {
        let (mut marks, mut answers, mut latest) = (Vec::new(), Vec::new(), &tick.senses);
        let mut calls = tick.calls.iter().flatten().peekable();
        for index in 0..=tick.events.len() {
            let event = tick.events.get(index);
            let mut called = None;
            while let Some(call) = calls.next_if(|call| call.after <= index) {
                latest = call.senses.as_ref().unwrap_or(latest);
                marks.push((Some(&*call.task), latest));
                answers.push((&*call.task, Some(Status::Running), &call.wrote));
                called = Some(&call.task);
            }
            match event {
                Some(Event::Choose { senses, .. }) => {
                    latest = senses.as_ref().unwrap_or(latest);
                    marks.push((None, latest));
                }
                Some(Event::Finish { task, ok, wrote }) => {
                    // One that follows no call was finished by its ticket, which the brain knows.
                    let by_ticket = index == 0 && tick.brain.finished().is_some();
                    if called == Some(task) || (tick.calls.is_none() && !by_ticket) {
                        answers.truncate(answers.len() - usize::from(called.is_some()));
                        answers.push((task, Some(if *ok { Status::Success } else { Status::Failure }), wrote));
                    }
                }
                Some(Event::Abort { task, wrote }) => answers.push((task, None, wrote)),
                _ => {}
            }
        }
        Self { marks, passed: 0, senses: &tick.senses, answers }
    }

    /// What the game's senses give now.
    pub fn senses(&self) -> &'a Senses {
        self.senses
    }

    /// A key was written, which may change the senses, so they become those of the next scoring or call.
    pub fn wrote(&mut self) {
        if let Some((_, senses)) = self.marks.get(self.passed).or(self.marks.last()) {
            self.senses = senses;
        }
    }

    pub fn scored(&mut self) {
        self.passed += usize::from(matches!(self.marks.get(self.passed), Some((None, _))));
    }

    /// Plays the task's next call. One that the recording lacks goes on running.
    pub fn call(&mut self, task: &str) -> (Status, Option<&'a Values>) {
        self.passed += self.marks[self.passed..].iter().position(|mark| mark.0 == Some(task)).map_or(0, |at| at + 1);
        self.answer(task, true)
            .map_or((Status::Running, None), |(it, wrote)| (it.unwrap_or(Status::Running), Some(wrote)))
    }

    /// Plays the task's next abort, and gives the keys that it wrote.
    pub fn abort(&mut self, task: &str) -> Option<&'a Values> {
        self.answer(task, false).map(|(_, wrote)| wrote)
    }

    fn answer(&mut self, task: &str, call: bool) -> Option<(Option<Status>, &'a Values)> {
        self.wrote();
        let index = self.answers.iter().position(|it| it.0 == task && it.1.is_some() == call)?;
        let (_, status, wrote) = self.answers.remove(index);
        Some((status, wrote))
    }
}
