//! What the game did in one recorded tick, to be given back to a graph that may ask in another order.

use usgraph_runtime::Status;

use crate::trace::{Event, Senses, Tick, Values};

#[derive(Clone, Debug)]
pub struct Cues<'a> {
    /// With the senses that held for each.
    marks: Vec<(Mark<'a>, &'a Senses)>,
    /// How many of them have been played.
    passed: usize,
    senses: &'a Senses,
    /// The game's answers that are not yet played: a task, how it stood or none for an abort, and the keys it wrote.
    answers: Vec<(&'a str, Option<Status>, &'a Values)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark<'a> {
    Scoring,
    Call(&'a str),
    Set(&'a str),
}

impl<'a> Cues<'a> {
    pub fn new(tick: &'a Tick) -> Self {
        let (mut marks, mut answers) = (Vec::new(), Vec::new());
        let mut calls = tick.calls.iter().flatten().enumerate().peekable();
        for index in 0..=tick.events.len() {
            let (event, mut called) = (tick.events.get(index), None);
            while let Some((number, call)) = calls.next_if(|(_, call)| call.after <= index) {
                marks.push(([index, number], Mark::Call(&call.task), &call.senses));
                answers.push((&*call.task, Some(Status::Running), &call.wrote));
                called = Some(&call.task);
            }
            match event {
                Some(Event::Choose { senses, .. }) => marks.push(([index, usize::MAX], Mark::Scoring, senses)),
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
        marks.splice(..0, tick.sets.iter().map(|set| (set.after, Mark::Set(&set.key), &set.senses)));
        marks.sort_by_key(|mark| mark.0);
        let marks = marks.into_iter().scan(&tick.senses, |latest, (_, mark, senses)| {
            *latest = senses.as_ref().unwrap_or(latest);
            Some((mark, *latest))
        });
        Self { marks: marks.collect(), passed: 0, senses: &tick.senses, answers }
    }

    /// What the game's senses give now.
    pub fn senses(&self) -> &'a Senses {
        self.senses
    }

    pub fn wrote(&mut self, key: &str) {
        self.passed += usize::from(self.marks.get(self.passed).is_some_and(|mark| mark.0 == Mark::Set(key)));
        self.move_on();
    }

    pub fn scored(&mut self) {
        let sets = self.marks[self.passed..].iter().take_while(|mark| matches!(mark.0, Mark::Set(_))).count();
        if matches!(self.marks.get(self.passed + sets), Some((Mark::Scoring, _))) {
            self.passed += sets + 1;
        }
    }

    /// Something has happened that may change the senses, so they become those of whatever comes next.
    fn move_on(&mut self) {
        if let Some((_, senses)) = self.marks.get(self.passed).or(self.marks.last()) {
            self.senses = senses;
        }
    }

    /// Plays the task's next call. One that the recording lacks goes on running.
    pub fn call(&mut self, task: &str) -> (Status, Option<&'a Values>) {
        self.passed +=
            self.marks[self.passed..].iter().position(|mark| mark.0 == Mark::Call(task)).map_or(0, |at| at + 1);
        self.answer(task, true)
            .map_or((Status::Running, None), |(it, wrote)| (it.unwrap_or(Status::Running), Some(wrote)))
    }

    /// Plays the task's next abort, and gives the keys that it wrote.
    pub fn abort(&mut self, task: &str) -> Option<&'a Values> {
        self.answer(task, false).map(|(_, wrote)| wrote)
    }

    fn answer(&mut self, task: &str, call: bool) -> Option<(Option<Status>, &'a Values)> {
        self.move_on();
        let index = self.answers.iter().position(|it| it.0 == task && it.1.is_some() == call)?;
        let (_, status, wrote) = self.answers.remove(index);
        Some((status, wrote))
    }
}
