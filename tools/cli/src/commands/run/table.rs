//! Ticks as a table for people to read.

use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{KeyId, Table as ById};
use usgraph_compiler::play::script::value::{self, rounded};
use usgraph_compiler::play::script::{Happening, Session, status_name};
use usgraph_compiler::program::Program;
use usgraph_runtime::time;

const TIME_WIDTH: usize = 9;

pub struct Table {
    dt: f32,
    tick_width: usize,
    /// The blackboard as it was last shown.
    keys: ById<KeyId, Vec<Word>>,
}

impl Table {
    pub fn new(session: &Session, ticks: u64, dt: f32) -> Self {
        Self { dt, tick_width: ticks.to_string().len().max("tick".len()), keys: session.world.keys.clone() }
    }

    pub fn header(&self) -> String {
        self.line("tick", "time", "status", "what happened")
    }

    /// Makes a tick, and gives its lines.
    pub fn tick(&mut self, session: &mut Session, sent: &[String]) -> String {
        let mut lines = Vec::from_iter(self.changes(session).map(|changes| format!("input   {changes}")));
        lines.extend(sent.iter().map(|event| format!("send    {event}")));
        let tick = session.tick(self.dt);
        lines.extend(tick.events.iter().map(|event| describe(event, session.program())));
        lines.extend(self.changes(session).map(|changes| format!("wrote   {changes}")));
        let time = format!("{:.3}s", tick.number as f64 * time::tick_micros(self.dt) as f64 / 1e6);
        let first =
            self.line(&tick.number.to_string(), &time, status_name(tick.status), lines.first().map_or("", |it| it));
        lines.iter().skip(1).fold(first, |text, line| text + &self.line("", "", "", line))
    }

    fn line(&self, tick: &str, time: &str, status: &str, text: &str) -> String {
        format!("{tick:>0$}  {time:>TIME_WIDTH$}  {status:7}  {text}", self.tick_width).trim_end().to_owned() + "\n"
    }

    fn changes(&mut self, session: &Session) -> Option<String> {
        let (interface, now) = (&session.program().interface, &session.world.keys);
        let changed = interface.keys.entries().filter(|&(id, _)| now[id] != self.keys[id]);
        let changes: Vec<String> =
            changed.map(|(id, key)| format!("{}: {}", key.name, value::text(interface, key.ty, &now[id]))).collect();
        (!changes.is_empty()).then(|| {
            self.keys.clone_from(now);
            changes.join(", ")
        })
    }
}

fn describe(event: &Happening, program: &Program) -> String {
    let interface = &program.interface;
    match event {
        Happening::Choose { choice, picked, eligible } => {
            let choice = &program.choices[*choice];
            let name = |evaluator| program.evaluators[evaluator].name.as_str();
            let score =
                |&id: &_| format!("{} {}", name(id), Happening::best_score(eligible, id).map_or("-".into(), rounded));
            let scores: Vec<String> = choice.evaluators.iter().map(score).collect();
            let target = picked.and_then(|picked| picked.record).map(|it| format!("[{}]", it.id())).unwrap_or_default();
            let nothing = if choice.fallback.is_some() { "its fallback" } else { "nothing" };
            let picked = picked.map_or(nothing, |picked| name(picked.evaluator));
            format!("choose  {} picks {picked}{target}  ({})", choice.name, scores.join(", "))
        }
        Happening::Start(activity, words) => format!("start   {}", value::call(interface, *activity, words)),
        Happening::Finish(activity, true) => format!("finish  {}", activity.name(interface)),
        Happening::Finish(activity, false) => format!("fail    {}", activity.name(interface)),
        Happening::Abort(activity) => format!("abort   {}", activity.name(interface)),
    }
}
