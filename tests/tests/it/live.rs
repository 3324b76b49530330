//! What saving, reloading and replaying rest on, over the shared cases and random graphs.

use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{FactorId, ListId, TaskId};
use usgraph_compiler::interface::Cell;
use usgraph_compiler::interpret::{Brain, Crowd, Detail, Engine, Game, Interpreter, Record};
use usgraph_live::record::Named;
use usgraph_live::replay::{Replay, Shadow};
use usgraph_live::trace::{self, Reader, Recorder};
use usgraph_runtime::save::Layout;
use usgraph_runtime::{Status, Ticket};
use usgraph_tests::reference::Agent;
use usgraph_tests::{Trial, cases, log, random};

fn trials() -> Vec<Trial> {
    cases::all().into_iter().chain(random::seeds(30).map(random::trial)).collect()
}

struct Agents<'a>(Vec<(Brain, Agent<'a>)>);

/// Plays a trial with `tick` for each turn, and gives the log without the ticks' results.
fn play(trial: &Trial, mut tick: impl FnMut(&mut Agents<'_>, f32)) -> Vec<log::Line> {
    let mut interpreter = Interpreter::new(trial.program.clone());
    let start =
        |(number, &seed)| (interpreter.brain(seed), Agent::new(&trial.program.interface, number, Detail::Picks));
    let mut agents = Agents((0..).zip(&trial.script.seeds).map(start).collect());
    let mut lines = Vec::new();
    for turn in &trial.script.turns {
        for ((brain, agent), orders) in agents.0.iter_mut().zip(&turn.orders) {
            orders.iter().for_each(|order| agent.obey(order, &mut interpreter, brain));
            agent.flush(&mut lines);
        }
        tick(&mut agents, turn.dt);
        agents.0.iter_mut().for_each(|(_, agent)| agent.flush(&mut lines));
        for (brain, agent) in &mut agents.0 {
            agent.report(Status::Running, &mut interpreter, brain);
            agent.flush(&mut lines);
        }
    }
    log::without(log::STATUS, &lines)
}

fn assert_plays(trial: &Trial, name: &str, tick: impl FnMut(&mut Agents<'_>, f32)) {
    trial.assert_log(name, &log::without(log::STATUS, &trial.expected_with_slots()), &play(trial, tick));
}

struct Lent<'a>(&'a mut dyn Game);

impl Game for Lent<'_> {
    fn read(&self, cell: Cell) -> Word {
        self.0.read(cell)
    }

    fn write(&mut self, cell: Cell, value: Word) {
        self.0.write(cell, value);
    }

    fn factor(&self, factor: FactorId) -> f32 {
        self.0.factor(factor)
    }

    fn records(&self, list: ListId, visit: &mut dyn FnMut(&dyn Record)) {
        self.0.records(list, visit);
    }

    fn call(&mut self, task: TaskId, args: &[Word], first: bool, ticket: Ticket) -> Status {
        self.0.call(task, args, first, ticket)
    }

    fn abort(&mut self, task: TaskId, ticket: Ticket) {
        self.0.abort(task, ticket);
    }
}

impl Crowd for Agents<'_> {
    type Agent<'a>
        = Lent<'a>
    where
        Self: 'a;

    fn size(&self) -> usize {
        self.0.len()
    }

    fn agent(&mut self, index: usize) -> (&mut [Word], Lent<'_>) {
        let (brain, agent) = &mut self.0[index];
        (brain, Lent(agent))
    }

    fn gather(&self, cell: Cell, shift: u32, agents: &[u8], column: &mut [u32]) {
        for (lane, &agent) in column.iter_mut().zip(agents) {
            *lane = (self.0[usize::from(agent)].1.read(cell).0 >> shift) as u32;
        }
    }
}

#[test]
fn the_lanes_of_a_reloaded_graph_decide_as_the_interpreter_does() {
    for trial in trials() {
        let mut engine = Engine::new(trial.program.clone());
        assert_plays(&trial, "a block", |agents, dt| engine.tick_block(agents, dt));
        assert_plays(&trial, "one lane", |agents, dt| {
            agents.0.iter_mut().for_each(|(brain, agent)| _ = engine.tick(brain, agent, dt));
        });
    }
}

#[test]
fn a_brain_loads_as_it_was_saved_at_every_tick() {
    for trial in trials() {
        let (named, mut interpreter) = (Named::new(trial.program.clone(), ""), Interpreter::new(trial.program.clone()));
        play(&trial, |agents, dt| {
            for (brain, agent) in &mut agents.0 {
                assert_eq!(named.load(&named.save(brain)), Ok((brain.clone(), None)), "{}", trial.name);
                interpreter.tick(brain, agent, dt);
            }
        });
    }
}

/// With their names made alike, each random graph is a violent edit of the one before.
#[test]
fn a_save_of_any_other_text_gives_a_brain_that_runs() {
    let (mut saves, mut resumed) = (Vec::new(), 0);
    for trial in random::seeds(30).map(random::trial) {
        let mut named = Named::new(trial.program.clone(), "");
        let Layout { graph, steps, frames, choices, .. } = &mut named.layout;
        *graph = "same".into();
        steps.to_mut().iter_mut().zip(0..).for_each(|(step, index)| step.path = (index % 2).to_string().into());
        frames.to_mut().iter_mut().zip(0..).for_each(|(frame, index)| frame.name = (index % 3).to_string().into());
        choices.to_mut().iter_mut().zip(0..).for_each(|(choice, index)| choice.name = index.to_string().into());
        let (mut interpreter, mut earlier) = (Interpreter::new(trial.program.clone()), saves.clone().into_iter().rev());
        play(&trial, |agents, dt| {
            for (brain, agent) in &mut agents.0 {
                if let Some(save) = earlier.nth(2) {
                    *brain = named.load(&save).unwrap().0;
                    assert!(brain.iter().zip(trial.program.slots.iter()).all(|(word, it)| word.0 <= it.ty.largest()));
                    resumed += usize::from(interpreter.step(brain).is_some());
                }
                interpreter.tick(brain, agent, dt);
                saves.push(named.save(brain));
            }
        });
        saves.drain(..saves.len().saturating_sub(3000));
    }
    assert!(resumed > 0);
}

#[test]
fn tracing_changes_nothing_and_a_graph_replays_its_own_trace() {
    for trial in trials().into_iter().step_by(3) {
        let (named, mut interpreter) = (Named::new(trial.program.clone(), ""), Interpreter::new(trial.program.clone()));
        let recorder = Recorder::buffer(usize::MAX);
        assert_plays(&trial, "a traced agent", |agents, dt| {
            for (index, (brain, agent)) in agents.0.iter_mut().enumerate() {
                if index < 2 {
                    let tick = named.tick(&mut interpreter, brain, agent, dt).1;
                    recorder.push(recorder.tag("", index.to_string()), &named.graph, tick);
                } else {
                    interpreter.tick(brain, agent, dt);
                }
            }
        });
        let mut file = Vec::new();
        recorder.write_to(&mut file).unwrap();
        let (mut replay, mut shadows) = (Replay::new(named), <[Shadow; 2]>::default());
        for record in Reader::new(&file[..]).unwrap() {
            let trace::Record::Tick(tick) = record.unwrap() else { continue };
            let difference = replay.tick(&mut shadows[tick.agent.parse::<usize>().unwrap()], &tick).unwrap();
            assert!(difference.is_none(), "{} at {}: {difference:?}", trial.name, tick.tick);
        }
        assert!(replay.missing.is_empty(), "{}: {:?}", trial.name, replay.missing);
    }
}
