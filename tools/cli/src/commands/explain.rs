//! `usl explain`: shows how each choice scores for given inputs, and why its winner wins.

use std::path::PathBuf;

use usgraph_compiler::expr::Word;
use usgraph_compiler::interface::{Interface, Type};
use usgraph_compiler::lower::lower;
use usgraph_compiler::play::explain::{Explainer, Report, Sendings};
use usgraph_compiler::play::script::{Ending, Happening, Place, RecordPart, Session, status_name, value};

use crate::error::{Error, Result};
use crate::graphs;

/// Show every input, curve output and score, and why each choice's winner wins
#[derive(clap::Args)]
pub struct Args {
    /// The .usl file
    graph: PathBuf,
    /// Set a key, a game's factor, or a field of a record or an event: methane=4, exit=1,0,2, threats.0.id=7
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Show this choice alone
    #[arg(long, value_name = "NAME")]
    choice: Option<String>,
}

pub fn run(args: Args) -> Result {
    let (graph, checked) = graphs::load(&args.graph)?;
    let mut session = Session::new(lower(&graph, &checked.sources), 0);
    let (mut given, mut sendings) = (Vec::new(), Sendings::default());
    for setting in &args.settings {
        let wrong = |cause| Error::usage(format!("--set {setting}: {cause}"));
        match setting.split_once('=').and_then(|(name, text)| sendings.set(&graph.interface, name, text.trim())) {
            Some(sent) => sent.map_err(|expected| wrong(format!("expected {expected}")))?,
            None => given.extend(writes(&graph.interface, setting).map_err(wrong)?),
        }
    }
    given.iter().for_each(|&(place, value)| session.world.set(place, value));
    for (id, list) in graph.interface.lists.entries() {
        let named = |index| given.iter().any(|it| it.0 == Place::Record { list: id, index, part: RecordPart::Id });
        if let Some((index, _)) = session.world.lists[id].iter().find(|&(&index, _)| !named(index)) {
            return Err(Error::usage(format!("a record needs an id: add --set {}.{index}.id={index}", list.name)));
        }
    }
    session.world.endings.iter_mut().for_each(|ending| *ending = Ending::NEVER);
    let mut explainer = Explainer::new(session.program().clone());
    explainer.send(&sendings);
    let reports: Vec<Report> = explainer.reports(&session.world).into_iter().map(|(_, report)| report).collect();
    let Some(name) = &args.choice else {
        reports.iter().try_for_each(|report| outln!("{report}"))?;
        return outln!("The first tick: {}", first_tick(&mut explainer, &session));
    };
    let names = || reports.iter().map(|report| report.choice.as_str());
    let unknown = || Error::usage(format!("the root leads to no choice `{name}`{}", value::suggestion(names(), name)));
    out!("{}", reports[value::position(names(), name).ok_or_else(unknown)?])
}

/// One write, or three for a whole vector or rotator.
fn writes(interface: &Interface, setting: &str) -> std::result::Result<Vec<(Place, Word)>, String> {
    let (name, text) = setting.split_once('=').ok_or("expected KEY=VALUE")?;
    let write = |name: &str, text: &str| {
        let place = Place::find(interface, name)?;
        let value = value::parse(interface, place.ty(interface), text.trim());
        Ok((place, value.map_err(|expected| format!("expected {expected}"))?))
    };
    let has = |(ty, _): &(Type, _)| Place::find(interface, &format!("{name}.{}", ty.axes()[0])).is_ok();
    let Some((ty, function)) = [(Type::Vec3, "vec3"), (Type::Rotator, "rotator")].into_iter().find(has) else {
        return write(name, text).map(|write| vec![write]);
    };
    let parts: Vec<&str> =
        text.trim().trim_start_matches(function).trim_matches(['(', ')', '[', ']']).split(',').collect();
    if parts.len() != 3 {
        return Err("expected three numbers, such as 1,0,2".into());
    }
    ty.axes().iter().zip(parts).map(|(part, text)| write(&format!("{name}.{part}"), text)).collect()
}

/// The way from the root to the first step that takes time.
fn first_tick(explainer: &mut Explainer, session: &Session) -> String {
    let (mut world, status) = explainer.tick(&session.world);
    let (program, events) = (session.program(), world.take_events());
    let (mut way, mut joint) = ("root".to_owned(), " -> ");
    for event in &events {
        match event {
            Happening::Choose { choice, picked, .. } => {
                let picked = picked.map(|picked| format!(".{}", program.evaluators[picked.evaluator].name));
                way.extend([joint, &program.choices[*choice].name, &picked.unwrap_or_default()]);
            }
            Happening::Start(activity, _) => way.extend([joint, activity.name(&program.interface)]),
            Happening::Finish(..) | Happening::Abort(_) => {}
        }
        // Only another arm can follow a step that keeps running.
        joint = if matches!(event, Happening::Start(..)) { ", and beside it " } else { " -> " };
    }
    format!("{way} ({})", status_name(status))
}
