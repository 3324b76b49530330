//! What every choice would pick for given inputs, from the compiler's interpreter.

mod causes;
mod inputs;
mod keepsake;
mod map;
mod mends;
mod scene;
pub mod why_not;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use usgraph_compiler::check::Checked;
use usgraph_compiler::play::explain::{Explainer, Reach, Report, Route, Sendings, Standing};
use usgraph_compiler::play::script::{Place, value};
use usgraph_compiler::play::testing;
use usgraph_compiler::program::Program;
use usgraph_live::record::Named;
use usgraph_live::trace::Tick;

use self::scene::Scene;
use crate::Refusal;

#[derive(Deserialize)]
pub struct Question {
    /// By the names that `usl run` takes, such as `exit.x` and `threats.0.distance`.
    values: BTreeMap<String, String>,
    /// The choice to map, and whose inputs to mark. The first, if there is no such choice.
    choice: Option<String>,
    /// Which of its scorings, where a tick makes several.
    #[serde(default)]
    turn: usize,
    /// The inputs along the map's axes.
    #[serde(default)]
    axes: [Option<String>; 2],
    #[serde(default)]
    mapless: bool,
    /// How far the sliders have reached so far.
    #[serde(default)]
    ranges: BTreeMap<String, [f32; 2]>,
    /// A recorded tick as JSON, which is played again with `values` in place of its own.
    tick: Option<String>,
    /// Or else the name of a test, to play the tick that led to the statement at this position.
    test: Option<(String, usize)>,
}

/// A question, put to one text.
struct Asked<'a> {
    explainer: Explainer,
    scene: Scene<'a>,
    sendings: Sendings,
    /// By input, why its value was not taken.
    problems: BTreeMap<&'a str, String>,
    /// The graph has no place like the recorded brain's.
    restarted: bool,
}

fn compile(checked: &Checked) -> Result<Arc<Program>, Refusal> {
    let graph = checked.graph.as_ref().ok_or_else(|| Refusal::new("Only a graph without errors can be scored."))?;
    Ok(usgraph_compiler::lower::lower(graph, &checked.sources).into())
}

impl Question {
    fn tick(&self) -> Result<Option<Tick>, Refusal> {
        self.tick.as_deref().map(serde_json::from_str).transpose().map_err(Refusal::new)
    }

    fn put<'a>(
        &'a self,
        checked: &Checked,
        program: &'a Arc<Program>,
        tick: Option<&'a Tick>,
    ) -> Result<Asked<'a>, Refusal> {
        let interface = &program.interface;
        let (mut explainer, restarted) = match tick {
            Some(tick) => {
                let (brain, restart) = Named::new(program.clone(), "").load(&tick.brain).map_err(Refusal::new)?;
                (Explainer::resuming(program.clone(), brain, tick.dt.0), restart.is_some())
            }
            None => (Explainer::new(program.clone()), false),
        };
        let (mut scene, mut problems) = (Scene::new(interface, tick), BTreeMap::new());
        if let Some(((name, position), graph)) = self.test.as_ref().zip(checked.graph.as_ref()) {
            let test = checked.tests.iter().find(|test| test.name == *name);
            let test = test.ok_or_else(|| Refusal::new(format!("There is no test {name:?} any more.")))?;
            let (session, dt) = testing::moment(graph, program, test, *position);
            explainer = Explainer::resuming(program.clone(), session.brain, dt);
            scene.enter(session.world);
        }
        let mut sendings = Sendings::default();
        for (name, text) in &self.values {
            // A value may be left over from before a key was renamed.
            let taken = sendings.set(interface, name, text).or_else(|| {
                let place = Place::find(interface, name).ok()?;
                Some(value::parse(interface, place.ty(interface), text).map(|word| scene.set(place, word)))
            });
            if let Some(Err(expected)) = taken {
                let hint = if text.replace(',', ".").parse::<f32>().is_ok() { " Decimals take a point." } else { "" };
                problems.insert(&**name, format!("`{text}` is not {expected}.{hint}"));
            }
        }
        explainer.send(&sendings);
        Ok(Asked { explainer, scene, sendings, problems, restarted })
    }

    /// The scoring that it is about.
    fn subject<'a>(&self, reports: &'a [(Route, Report)]) -> Option<&'a (Route, Report)> {
        let named = || reports.iter().filter(|(_, report)| Some(&report.choice) == self.choice.as_ref());
        named().nth(self.turn).or(named().next()).or(reports.first())
    }
}

pub fn answer(checked: &Checked, question: &Question) -> Result<Value, Refusal> {
    let (program, tick) = (compile(checked)?, question.tick()?);
    let Asked { mut explainer, scene, sendings, problems, restarted } =
        question.put(checked, &program, tick.as_ref())?;
    let reports = explainer.reports(&scene);
    let subject = question.subject(&reports);
    let mut inputs =
        inputs::list(&program, scene.world(), &sendings, subject.map(|(route, _)| route.choice), &question.ranges);
    inputs.iter_mut().for_each(|input| input.problem = problems.get(&*input.name).cloned());
    let axes = map::axes(&inputs, &question.axes).filter(|_| !question.mapless);
    let map = subject.zip(axes).map(|(subject, axes)| map::map(&program, &mut explainer, scene, subject, axes));
    Ok(json!({
        "choice": subject.map(|(_, report)| &report.choice),
        "turn": subject.map_or(0, |(route, _)| route.turn()),
        "inputs": inputs,
        "lists": program.interface.lists.iter().map(|list| &list.name).collect::<Vec<_>>(),
        "events": program.interface.events.iter().map(|event| &event.list.name).collect::<Vec<_>>(),
        "reports": reports.iter().map(report).collect::<Vec<_>>(),
        "map": map,
        "restarted": restarted,
        "unasked": tick.as_ref().map(|tick| &tick.senses.unasked),
    }))
}

fn report((route, report): &(Route, Report)) -> Value {
    let option = |option: &Standing| {
        let pairs = option.pairs.iter().map(|pair| {
            let plot = pair.plot.as_ref().map(|plot| plot.iter().map(|y| (y * 1000.0).round() as u16).collect::<Vec<_>>());
            json!({ "input": pair.input_text, "curve": pair.curve_text, "x": pair.input, "y": pair.value, "plot": plot })
        });
        json!({
            "evaluator": option.evaluator,
            "label": option.label(),
            "weight": option.weight,
            "conditions": option.conditions,
            "pairs": pairs.collect::<Vec<_>>(),
            // JSON has no infinity.
            "score": option.score.map(|score| score.min(f32::MAX)),
            "remark": option.remark,
        })
    };
    let reach = match route.reach {
        Reach::Tick => "tick",
        Reach::Detour => "detour",
        Reach::Never => "never",
    };
    json!({
        "choice": report.choice,
        "turn": route.turn(),
        "reach": reach,
        "options": report.options.iter().map(option).collect::<Vec<_>>(),
        "winner": report.winner,
        "reason": report.reason,
    })
}
