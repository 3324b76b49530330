//! Runs the `test` blocks of a graph on the interpreter.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use usgraph_runtime::{Status, time};

use crate::diagnostic::{Code, Diagnostic, Style};
use crate::expr::{Kind, Leaf, Word};
use crate::graph::Graph;
use crate::ids::{ChoiceId, EvaluatorId, ExprId, Id};
use crate::interface::Type;
use crate::interpret::{Activity, Detail, Game};
use crate::play::explain::{Report, explain};
use crate::play::scenario::{StatementKind, Test, Write};
use crate::play::script::value::{self, rounded};
use crate::play::script::{Ending, Happening, Record, Scoring, Session, status_name};
use crate::program::{Program, Rethink};
use crate::source::Sources;

/// The first statement of a test that did not hold.
#[derive(Clone, Debug)]
pub struct Failure {
    pub diagnostic: Diagnostic,
    /// How the choices that bear on it scored at that moment.
    pub scores: Vec<Report>,
}

impl Failure {
    /// The statement in its place, then the scores. Ends in a line break.
    pub fn render(&self, sources: &Sources, style: Style) -> String {
        let place = self.diagnostic.render(sources, style);
        if style == Style::Short || self.scores.is_empty() {
            return place;
        }
        let scores: String = self.scores.iter().map(Report::to_string).collect();
        format!("{place}If scored at that moment:\n{scores}\n")
    }
}

/// Runs one test on a new brain with the seed 0. `program` is `graph`, lowered.
///
/// # Errors
/// At the first statement that does not hold.
pub fn run(graph: &Graph, program: &Arc<Program>, test: &Test) -> Result<(), Box<Failure>> {
    run_with(graph, program, test, None)
}

/// The same, and `see` gets each scoring after its tick.
///
/// # Errors
/// At the first statement that does not hold.
pub fn run_with(
    graph: &Graph,
    program: &Arc<Program>,
    test: &Test,
    see: Option<&mut dyn FnMut(Scoring)>,
) -> Result<(), Box<Failure>> {
    let mut run = Run::new(graph, program, see.map(|see| see as _));
    for statement in &test.statements {
        if let Err(found) = run.statement(&statement.kind) {
            let message = format!("the test {:?} failed {}", test.name, run.moment());
            let diagnostic = Diagnostic::new(Code::FailedTest, message, statement.span, found);
            return Err(Box::new(run.failure(diagnostic, &statement.kind)));
        }
    }
    Ok(())
}

/// The test's world and brain as the tick began that bears most on the statement at `position`, and that tick's `dt`.
/// It is the last before that statement which scored a choice or followed a `set`.
pub fn moment(graph: &Graph, program: &Arc<Program>, test: &Test, position: usize) -> (Session, f32) {
    // The first run finds that tick and the second stops there, which spares a copy of the session at every tick.
    let play = |stop: Option<u64>| {
        let (mut run, mut found, mut fresh) = (Run::new(graph, program, None), None, true);
        for statement in test.statements.iter().take(position) {
            let StatementKind::Tick { count, dt } = statement.kind else {
                fresh |= matches!(statement.kind, StatementKind::Set(_));
                let _ = run.statement(&statement.kind);
                continue;
            };
            for _ in 0..count {
                if stop == Some(run.ticks) {
                    return (run.session, dt, found);
                }
                run.latest.clear();
                run.tick(dt);
                if std::mem::take(&mut fresh) || !run.latest.is_empty() {
                    found = Some(run.ticks - 1);
                }
            }
        }
        (run.session, 0.0, found)
    };
    let (session, dt, _) = play(play(None).2);
    (session, dt)
}

struct Run<'a> {
    graph: &'a Graph,
    program: &'a Program,
    session: Session,
    see: Option<&'a mut dyn FnMut(Scoring)>,
    /// The outcome of each choice's latest scoring, in the program's ids.
    picks: HashMap<ChoiceId, Option<EvaluatorId>>,
    /// The choices of the latest tick that scored any.
    latest: Vec<ChoiceId>,
    status: Option<Status>,
    ticks: u64,
}

impl<'a> Run<'a> {
    fn new(graph: &'a Graph, program: &'a Arc<Program>, see: Option<&'a mut dyn FnMut(Scoring)>) -> Self {
        let mut session = Session::new(Arc::clone(program), 0);
        session.world.scorings = see.is_some().then(Vec::new);
        session.world.endings.iter_mut().for_each(|ending| *ending = Ending::NEVER);
        session.world.detail = Detail::Picks;
        Self { graph, program, session, see, picks: HashMap::new(), latest: Vec::new(), status: None, ticks: 0 }
    }

    /// The error says what was found instead.
    fn statement(&mut self, statement: &StatementKind) -> Result<(), String> {
        let holds = |holds: bool, found: String| if holds { Ok(()) } else { Err(found) };
        match statement {
            StatementKind::Tick { count, dt } => (0..*count).for_each(|_| self.tick(*dt)),
            StatementKind::Set(writes) => self.set(writes),
            StatementKind::Abort => self.session.abort(),
            StatementKind::Rethink => self.session.rethink(),
            StatementKind::Finish { task, success } => {
                let finished = task
                    .map_or_else(|| self.session.interpreter.tasks(&self.session.brain).next().map(|it| it.0), Some);
                let what = task.map_or("task".into(), |task| format!("`{}`", self.program.interface.tasks[task].name));
                let done = finished.is_some_and(|task| self.session.finish_task(task, *success));
                holds(done, format!("there is no {what} to finish: {}", self.running()))?;
            }
            StatementKind::Send(event, parts) => {
                let parts: Vec<Word> = parts.iter().map(|&part| self.evaluate(part)).collect();
                self.session.send(*event, &parts);
            }
            StatementKind::ExpectRunning { activity, args, negated } => {
                let runs = self.session.interpreter.activities(&self.session.brain).any(|it| it == *activity);
                let matches =
                    runs && args.iter().all(|(position, parts)| self.has_argument(*activity, *position, parts));
                holds(matches != *negated, self.running())?;
            }
            StatementKind::ExpectPicked { choice, evaluator } => self.expect_picked(*choice, *evaluator)?,
            StatementKind::ExpectStatus(expected) => {
                let status = self.status.ok_or("there has been no tick")?;
                holds(status == *expected, format!("the last tick gave `{}`", status_name(status)))?;
            }
            StatementKind::Expect(condition) => holds(self.evaluate(*condition).bool(), self.readings(*condition))?,
        }
        Ok(())
    }

    fn tick(&mut self, dt: f32) {
        let tick = self.session.tick(dt);
        if let Some((see, scorings)) = self.see.as_mut().zip(self.session.world.scorings.as_mut()) {
            scorings.drain(..).for_each(see);
        }
        if tick.events.iter().any(|event| matches!(event, Happening::Choose { .. })) {
            self.latest.clear();
        }
        for event in tick.events {
            if let Happening::Choose { choice, picked, .. } = event {
                self.picks.insert(self.program.choices[choice].original, picked.map(|picked| picked.evaluator));
                self.latest.push(choice);
            }
        }
        (self.status, self.ticks) = (Some(tick.status), self.ticks + 1);
    }

    fn set(&mut self, writes: &[Write]) {
        let mut world = self.session.world.clone();
        for write in writes {
            match write {
                Write::Key(cell, value) => world.write(*cell, self.evaluate(*value)),
                Write::Factor(factor, value) => world.factors[*factor] = self.evaluate(*value).float(),
                Write::List(list, records) => {
                    let records = records.iter().map(|record| Record {
                        id: record.id.entity(),
                        fields: record.fields.clone(),
                        factors: record.factors.iter().copied().collect(),
                    });
                    world.lists[*list] = records.enumerate().collect();
                }
            }
        }
        self.session.world = world;
    }

    fn evaluate(&mut self, expr: ExprId) -> Word {
        let lowered =
            self.program.probes.iter().find(|&&(probe, _)| probe == expr).map_or(expr, |&(_, lowered)| lowered);
        self.session.interpreter.evaluate(&self.session.brain, &self.session.world, lowered)
    }

    /// Whether a task's latest call had this argument.
    fn has_argument(&mut self, activity: Activity, position: usize, expected: &[ExprId]) -> bool {
        let expected: Vec<Word> = expected.iter().map(|&part| self.evaluate(part)).collect();
        let (param, found) =
            activity.arguments(&self.program.interface, self.session.world.arguments(activity))[position];
        let is_float = param.ty.kind() == Kind::Float;
        found
            .iter()
            .zip(expected)
            .all(|(found, expected)| *found == expected || (is_float && found.float() == expected.float()))
    }

    /// The program's id for one of the graph's choices, if the root reaches it.
    fn lowered(&self, choice: ChoiceId) -> Option<ChoiceId> {
        let name = &self.graph.choices[choice].name;
        self.program.choices.ids().find(|&id| self.program.choices[id].name == *name)
    }

    fn expect_picked(&self, choice: ChoiceId, expected: Option<EvaluatorId>) -> Result<(), String> {
        let name = &self.graph.choices[choice].name;
        let id = self.lowered(choice).ok_or_else(|| format!("the root does not lead to `{name}`"))?;
        let picked = self.picks.get(&id).ok_or_else(|| format!("`{name}` has not been scored yet"))?;
        let picked = picked.map(|picked| &self.program.evaluators[picked].name);
        match picked {
            _ if picked == expected.map(|expected| &self.graph.evaluators[expected].name) => Ok(()),
            Some(picked) => Err(format!("`{name}` picked `{picked}`")),
            None => Err(format!("`{name}` found nothing eligible")),
        }
    }

    fn running(&self) -> String {
        let (interface, world) = (&self.program.interface, &self.session.world);
        let activities = self.session.interpreter.activities(&self.session.brain);
        let calls: Vec<String> =
            activities.map(|it| format!("`{}`", value::call(interface, it, world.arguments(it)))).collect();
        match &calls[..] {
            [] => "nothing is running".into(),
            [only] => format!("{only} is running"),
            [most @ .., last] => format!("{} and {last} are running", most.join(", ")),
        }
    }

    /// The values that a condition reads.
    fn readings(&mut self, condition: ExprId) -> String {
        let (exprs, interface) = (&self.graph.exprs, &self.graph.interface);
        let reading = |(id, leaf)| match leaf {
            Leaf::Key(cell) => {
                let key = &interface.keys[cell.key];
                Some((key.name.clone(), value::text(interface, key.ty, &self.session.world.keys[cell.key])))
            }
            Leaf::Factor(factor) => Some((
                interface.factors[factor].name.clone(),
                value::text(interface, Type::Float, &[self.evaluate(id)]),
            )),
            Leaf::Count(list) => {
                Some((format!("count({})", interface.list(list).name), self.evaluate(id).int().to_string()))
            }
            _ => None,
        };
        let readings: BTreeSet<_> = exprs.leaves([condition], |_| true).into_iter().filter_map(reading).collect();
        let readings: Vec<String> = readings.iter().map(|(name, value)| format!("`{name}` is {value}")).collect();
        if readings.is_empty() { "this is false".into() } else { format!("this is false: {}", readings.join(", ")) }
    }

    fn moment(&self) -> String {
        match self.ticks {
            0 => "before its first tick".into(),
            1 => "after 1 tick".into(),
            ticks => format!("after {ticks} ticks"),
        }
    }

    fn failure(&mut self, mut diagnostic: Diagnostic, statement: &StatementKind) -> Failure {
        let frames = self.session.interpreter.frames(&self.session.brain);
        let active: Vec<ChoiceId> = frames.filter_map(|(frame, _)| self.program.choice_of(frame)).collect();
        let mut choices: BTreeSet<ChoiceId> = active.iter().chain(&self.latest).copied().collect();
        if let StatementKind::ExpectPicked { choice, .. } = statement {
            choices.extend(self.lowered(*choice));
        }
        let scores: Vec<Report> = choices.iter().map(|&choice| explain(&mut self.session, choice)).collect();
        let is_behind = |report: &Report| report.winner != report.options.iter().position(|option| option.active);
        let behind = choices.iter().zip(&scores).find(|(choice, report)| active.contains(choice) && is_behind(report));
        let ended = matches!(statement, StatementKind::ExpectRunning { .. } | StatementKind::Finish { .. })
            && self.status.is_some_and(|status| status != Status::Running);
        let ended = ended.then(|| "the last tick ended the pass; one more starts again from the root".into());
        diagnostic.hint = behind.map(|(&choice, _)| self.why_behind(choice)).or(ended);
        Failure { diagnostic, scores }
    }

    /// The commonest surprise in a test: the scores have changed, but the choice has not looked at them yet.
    fn why_behind(&self, choice: ChoiceId) -> String {
        let choice = &self.program.choices[choice];
        let timer = self.program.levels[choice.level].timer.filter(|_| choice.timed_rethink().is_some());
        let when = match timer.map(|timer| self.session.brain[timer.index()].0) {
            _ if choice.rethink == Rethink::Never => "it has no `rethink`, so it keeps its branch to the end".into(),
            Some(micros @ 1..) => format!("its next rethink is in {}s", rounded(time::seconds(micros))),
            _ => "it rethinks at the next tick that no `atomic` step shields".into(),
        };
        format!("`{}` would pick otherwise now, but {when}", choice.name)
    }
}
