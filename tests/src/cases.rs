//! The folder of cases. `cases/README.md` describes their format.

use std::path::{Path, PathBuf};

use usgraph_compiler::build::DiskLoader;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::{Id, ListId};
use usgraph_compiler::interface::{Cell, Interface, Type, name_from};
use usgraph_compiler::play::script::{Ending, Happening, Place, Session, Tick, status_name, value};
use usgraph_compiler::program::Program;

use crate::Trial;
use crate::random::{self, Inputs};
use crate::script::{Behaviour, Order};

/// What the language promises of a curve.
const TOLERANCE: f32 = 1e-5;

/// Plays every case on the interpreter, and gives it as a trial: its first agent does what the case says, and the rest
/// get random inputs.
///
/// # Panics
/// If the interpreter does not do what a case expects.
pub fn all() -> Vec<Trial> {
    in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"))
}

/// The same for a copy of the folder.
pub(crate) fn in_folder(folder: &Path) -> Vec<Trial> {
    let folder = std::fs::read_dir(folder).expect("the cases are there");
    let mut paths: Vec<PathBuf> = folder.map(|entry| entry.expect("the folder can be read").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "usl"));
    paths.sort();
    paths.iter().map(|path| case(path)).collect()
}

fn case(path: &Path) -> Trial {
    let read =
        |path: &Path| std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let name = format!("case_{}", path.file_stem().unwrap_or_default().display());
    let mut trial = Trial::new(&name, &path.to_string_lossy(), &read(path), &mut DiskLoader::default());
    let session = Session::new(trial.program.clone(), 0);
    let mut player =
        Player { program: &trial.program, session, dt: 0.1, orders: Vec::new(), turns: Vec::new(), last: None };
    let ticks = path.with_extension("ticks");
    for (number, line) in (1..).zip(read(&ticks).lines()) {
        let command = line.split('#').next().unwrap_or_default().trim();
        player.command(command).unwrap_or_else(|cause| panic!("{}:{number}: {command}\n{cause}", ticks.display()));
    }
    assert!(player.last.is_some(), "{} has no tick", ticks.display());

    let mut script = random::script(&trial.program.interface, 0, random::AGENTS, player.turns.len(), Inputs::Hostile);
    script.seeds[0] = 0;
    for (turn, (dt, orders)) in script.turns.iter_mut().zip(player.turns) {
        (turn.dt, turn.orders[0]) = (dt, orders);
    }
    trial.script = script;
    trial
}

struct Player<'a> {
    program: &'a Program,
    session: Session,
    dt: f32,
    /// Since the last tick.
    orders: Vec<Order>,
    turns: Vec<(f32, Vec<Order>)>,
    last: Option<Tick>,
}

type Outcome<T = ()> = Result<T, String>;

fn number<T: std::str::FromStr>(text: &str) -> Outcome<T> {
    text.parse().map_err(|_| format!("`{text}` is not a number"))
}

fn close(expected: f32, found: f32) -> bool {
    expected == found
        || (expected.is_nan() && found.is_nan())
        || (expected - found).abs() <= TOLERANCE * found.abs().clamp(1.0, 1e30)
}

impl Player<'_> {
    fn command(&mut self, command: &str) -> Outcome {
        let (word, rest) = command.split_once(' ').unwrap_or((command, ""));
        let each = match (word, rest) {
            ("", _) => return Ok(()),
            ("tick", _) => return self.ticks(rest),
            ("dt", _) => return number(rest).map(|dt| self.dt = dt),
            ("finish", _) => return self.finish(rest),
            ("send", _) => return self.send(rest),
            ("abort" | "rethink", "") => {
                self.interfere(word == "abort");
                return Ok(());
            }
            ("set", _) => Self::set,
            ("task", _) => Self::task,
            ("keys", _) => Self::expect_key,
            ("scores", _) => Self::expect_score,
            _ => return Err("there is no such command".into()),
        };
        rest.split_whitespace().try_for_each(|pair| {
            let (name, value) = pair.split_once('=').ok_or("expected NAME=VALUE")?;
            each(self, name, value).map_err(|cause| format!("{name}: {cause}"))
        })
    }

    fn interfere(&mut self, aborts: bool) {
        if aborts {
            self.session.abort()
        } else {
            self.session.rethink()
        }
        self.orders.push(if aborts { Order::Abort } else { Order::Rethink });
    }

    fn finish(&mut self, text: &str) -> Outcome {
        let (name, outcome) = text.split_once(' ').unwrap_or(("", text));
        let success = matches!(outcome, "success" | "failure").then_some(outcome == "success").ok_or("no outcome")?;
        let running: Vec<_> = self.session.interpreter.tasks(&self.session.brain).collect();
        let found =
            running.iter().find(|(task, _)| name.is_empty() || self.program.interface.tasks[*task].name == name);
        let latest = self.session.brain[self.program.state.ticket.index()].0 as u32;
        found.into_iter().for_each(|&(task, _)| _ = self.session.finish_task(task, success));
        self.orders.push(Order::Finish { success, age: found.map_or(0, |(_, ticket)| latest - ticket.to_bits()) });
        Ok(())
    }

    fn send(&mut self, text: &str) -> Outcome {
        let (interface, mut words) = (&self.program.interface, text.split_whitespace());
        let name = words.next().unwrap_or_default();
        let (list, event) = interface.events().find(|(_, event)| event.list.name == name).ok_or("no such event")?;
        let mut parts = Vec::new();
        for field in &event.list.fields {
            let mut own = field.default.clone();
            for part in 0..field.ty.axes().len().max(1) {
                value::put(
                    &mut own,
                    part,
                    value::parse(interface, field.ty, words.next().ok_or("a value for each part")?)?,
                );
            }
            parts.extend(own);
        }
        self.session.send(list, &parts);
        self.orders.push(Order::Send(list.index() - interface.lists.len(), parts));
        Ok(())
    }

    fn place(&self, name: &str, text: &str) -> Outcome<(Place, Word)> {
        let interface = &self.program.interface;
        let place = Place::find(interface, name)?;
        Ok((place, value::parse(interface, place.ty(interface), text)?))
    }

    fn set(&mut self, name: &str, text: &str) -> Outcome {
        let (place, word) = self.place(name, text)?;
        self.session.world.set(place, word);
        if let (Place::Key(Cell { key, .. }), true) = (place, place.ty(&self.program.interface).is_name()) {
            let parts = (0..).zip(&self.session.world.keys[key]);
            self.orders.extend(parts.map(|(part, &word)| Order::Write(Cell { key, part }, word)));
            return Ok(());
        }
        self.orders.push(match place {
            Place::Key(cell) => Order::Write(cell, word),
            Place::Factor(factor) => Order::Factor(factor, word.float()),
            Place::Record { list, .. } => Order::List(list, self.records(list)),
        });
        Ok(())
    }

    fn records(&self, list: ListId) -> Vec<Vec<Word>> {
        let records = self.session.world.present(list).map(|record| {
            let factors =
                self.program.interface.factors.ids().map(|id| record.factors.get(&id).copied().unwrap_or(0.0));
            [record.id.into()].into_iter().chain(record.fields.concat()).chain(factors.map(Word::from)).collect()
        });
        records.collect()
    }

    fn task(&mut self, name: &str, text: &str) -> Outcome {
        let (task, _) =
            self.program.interface.tasks.entries().find(|(_, task)| task.name == name).ok_or("no such task")?;
        let (calls, success) = text.strip_suffix(":fail").map_or((text, true), |calls| (calls, false));
        let calls = if calls == "never" { u64::MAX } else { number(calls)? };
        self.session.world.endings[task] = Ending { calls, success };
        self.orders.push(Order::Behave(task, Behaviour { calls, success, write: None }));
        Ok(())
    }

    fn ticks(&mut self, text: &str) -> Outcome {
        let (count, expected) = text.split_once("->").ok_or("expected `->` and what the tick does")?;
        for round in 1..=if count.is_empty() { 1 } else { number(count.trim())? } {
            let tick = self.session.tick(self.dt);
            self.turns.push((self.dt, std::mem::take(&mut self.orders)));
            let events = tick.events.iter().map(|event| describe(self.program, event));
            let found = events.chain([status_name(tick.status).to_owned()]).collect::<Vec<_>>().join(", ");
            if found != expected.trim() {
                return Err(format!("tick {round} gave: {found}"));
            }
            self.last = Some(tick);
        }
        Ok(())
    }

    fn expect_key(&mut self, name: &str, text: &str) -> Outcome {
        let (place @ Place::Key(cell), expected) = self.place(name, text)? else { return Err("not a key".into()) };
        let (interface, parts) = (&self.program.interface, &self.session.world.keys[cell.key][cell.part.into()..]);
        let ty = place.ty(interface);
        let found = if ty.is_name() { Word(name_from(parts).to_bits()) } else { parts[0] };
        let same = if ty == Type::Float { close(expected.float(), found.float()) } else { expected == found };
        same.then_some(()).ok_or_else(|| format!("it is {}", value::text(interface, ty, parts)))
    }

    fn expect_score(&mut self, name: &str, text: &str) -> Outcome {
        let found = self.last.iter().flat_map(|tick| &tick.events).find_map(|event| {
            let Happening::Choose { choice, eligible, .. } = event else { return None };
            let mut evaluators = self.program.choices[*choice].evaluators.iter().copied();
            Some(Happening::best_score(eligible, evaluators.find(|&id| self.program.evaluators[id].name == name)?))
        });
        match (found.ok_or("the last tick scored no such evaluator")?, text) {
            (None, "none") => Ok(()),
            (Some(score), _) if text != "none" && close(number(text)?, score) => Ok(()),
            (found, _) => Err(format!("it is {found:?}")),
        }
    }
}

fn describe(program: &Program, event: &Happening) -> String {
    let interface: &Interface = &program.interface;
    match event {
        Happening::Choose { choice, picked, .. } => {
            let evaluator = picked.map_or("none", |picked| &program.evaluators[picked.evaluator].name);
            let record = picked.and_then(|picked| picked.record).map(|record| format!("[{}]", record.id()));
            format!("pick {}.{evaluator}{}", program.choices[*choice].name, record.unwrap_or_default())
        }
        Happening::Start(activity, words) => {
            let args = activity.arguments(interface, words).into_iter();
            let args: Vec<String> = args.map(|(param, parts)| value::text(interface, param.ty, parts)).collect();
            let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
            format!("start {}{args}", activity.name(interface))
        }
        Happening::Finish(activity, true) => format!("finish {}", activity.name(interface)),
        Happening::Finish(activity, false) => format!("fail {}", activity.name(interface)),
        Happening::Abort(activity) => format!("abort {}", activity.name(interface)),
    }
}
