//! One tick of one agent, in the form that "what if" has for scores and inputs.

use serde_json::{Value as Json, json};
use usgraph_compiler::interface::Type;
use usgraph_compiler::play::script::value::rounded;
use usgraph_live::trace::{Branch, Event, Graph, Score, Tick, Value, Values};

use super::marks::scores_choice;
use super::recording::{Agent, Cursor};

pub fn describe(agent: &Agent, index: usize) -> Option<Json> {
    let (moment, mut cursor) = (agent.at(index), Cursor::default());
    // An active choice shows its latest scoring, however long ago that was.
    let earlier = moment.doing.active.iter().filter_map(|branch| {
        let scored = (agent.first..=index).rfind(|&it| scores_choice(&agent.at(it).marks, &branch.choice));
        let scored = scored.filter(|&scored| scored != index)?;
        let (graph, age, then) =
            (&agent.at(scored).graph, moment.time - agent.at(scored).time, cursor.tick(agent, scored)?);
        let mut report = reports(&then, graph, age).filter(|report| report["choice"] == *branch.choice).last()?;
        report["record"] = record(&then);
        Some(report)
    });
    let earlier: Vec<Json> = earlier.collect();
    let tick = cursor.tick(agent, index)?;
    let reports: Vec<Json> = earlier.into_iter().chain(reports(&tick, &moment.graph, 0.0)).collect();
    // A record has the brain as its tick began, so the next one knows in which step this one ended.
    let next = (index + 1 < agent.end()).then(|| cursor.tick(agent, index + 1)).flatten();
    let next = next.and_then(|next| serde_json::to_value(next.brain).ok()).unwrap_or_default();
    let texts = |values: &Values| values.iter().map(|(name, value)| (name.clone(), value.to_string().into())).collect();
    Some(json!({
        "index": index,
        "tick": tick.tick,
        "time": tick.time,
        "dt": tick.dt.0,
        "status": tick.status,
        "active": tick.active,
        "steps": steps(&moment.doing.running, &next),
        "events": tick.events.iter().filter_map(event).collect::<Vec<_>>(),
        "notes": moment.marks.iter().filter_map(|mark| mark.strip_prefix("note:")).collect::<Vec<_>>(),
        "reports": reports,
        "blackboard": Json::Object(texts(&tick.blackboard)),
        "wrote": Json::Object(texts(&tick.wrote)),
        "senses": senses(&tick),
        "record": record(&tick),
    }))
}

/// Each of the running, with the path of its step if the saved brain has that.
fn steps<'a>(running: &'a [String], brain: &'a Json) -> Vec<(&'a str, Option<&'a str>)> {
    let strands = [brain].into_iter().chain(brain["more"]["arms"].as_array().into_iter().flatten());
    let mut paths: Vec<&str> = strands.filter_map(|strand| strand["step"].as_str()).collect();
    let word = |path: &'a str| path.rsplit('/').next()?.split(['#', '(']).next();
    let mut path_of = |name| Some(paths.remove(paths.iter().position(|path| word(path) == Some(name))?));
    running.iter().map(|name| (&**name, path_of(name))).collect()
}

/// What "what if" plays again. It is text, since a browser would round its 64-bit numbers.
fn record(tick: &Tick) -> Json {
    json!({ "tick": tick.tick, "text": serde_json::to_string(tick).ok() })
}

fn label(evaluator: &str, target: Option<u64>) -> String {
    target.map_or_else(|| evaluator.to_owned(), |target| format!("{evaluator}[{target}]"))
}

fn event(event: &Event) -> Option<[String; 2]> {
    let (kind, subject) = match event {
        Event::Choose { branch: Branch { choice, picked, target, .. }, .. } => {
            ("scored", format!("{choice} → {}", label(picked.as_deref().unwrap_or("otherwise"), *target)))
        }
        Event::Start { task, .. } => ("started", task.clone()),
        Event::Finish { task, ok, .. } => (if *ok { "succeeded" } else { "failed" }, task.clone()),
        Event::Abort { task, .. } => ("aborted", task.clone()),
        _ => return None,
    };
    Some([kind.to_owned(), subject])
}

fn reports<'a>(tick: &'a Tick, graph: &'a Graph, age: f64) -> impl Iterator<Item = Json> + 'a {
    let mut before = Vec::new();
    tick.events.iter().filter_map(move |event| {
        let Event::Choose { branch, scores, .. } = event else { return None };
        let turn = before.iter().filter(|choice| **choice == &branch.choice).count();
        before.push(&branch.choice);
        let options: Vec<Json> = scores.iter().map(|score| option(graph, &branch.choice, score)).collect();
        let winner = scores
            .iter()
            .position(|score| Some(&score.evaluator) == branch.picked.as_ref() && score.target == branch.target);
        let reason =
            if age > 0.0 { format!("scored {} s before", rounded(age as f32)) } else { "scored in this tick".into() };
        Some(json!({ "choice": branch.choice, "turn": turn, "options": options, "winner": winner, "reason": reason }))
    })
}

fn option(graph: &Graph, choice: &str, score: &Score) -> Json {
    let evaluators = graph.choices.iter().filter(|other| other.name == choice).flat_map(|choice| &choice.evaluators);
    let described = evaluators.filter(|evaluator| evaluator.name == score.evaluator).take(1);
    let conditions = described.clone().flat_map(|evaluator| &evaluator.conditions).zip(&score.conditions);
    let pairs = described.flat_map(|evaluator| &evaluator.pairs).zip(&score.pairs);
    let pairs = pairs.map(|(pair, [x, y])| json!({ "input": pair.input, "curve": pair.curve, "x": x.0, "y": y.0 }));
    let remark = match score.score {
        None if !score.unasked.is_empty() => {
            format!("it could not win, so the game was not asked for `{}`", score.unasked.join("`, `"))
        }
        Some(_) if score.committed => format!("committed at {}", rounded(score.raw.0)),
        Some(now) if now.0 != score.raw.0 => format!("momentum x{}", rounded(now.0 / score.raw.0)),
        None if score.raw.0 > 0.0 && !score.conditions.contains(&false) => {
            "held back by a cooldown, a retry or the threshold".into()
        }
        _ => String::new(),
    };
    json!({
        "evaluator": score.evaluator,
        "label": label(&score.evaluator, score.target),
        "weight": score.weight.0,
        "conditions": conditions.collect::<Vec<_>>(),
        "pairs": pairs.collect::<Vec<_>>(),
        "score": score.score.map(|score| score.0.min(f32::MAX)),
        "unasked": !score.unasked.is_empty(),
        "remark": remark,
    })
}

/// The parts of a vector or a rotator.
pub(super) fn axes(value: &Value) -> Option<impl Iterator<Item = (&'static str, f32)> + use<>> {
    let (ty, parts) = match *value {
        Value::Vec3(parts) => (Type::Vec3, parts),
        Value::Rotator { pitch, yaw, roll } => (Type::Rotator, [pitch, yaw, roll]),
        _ => return None,
    };
    Some(ty.axes().iter().copied().zip(parts.map(|part| part.0)))
}

/// By the names that "what if" sets.
fn scalars<'a>(prefix: &'a str, values: &'a Values) -> impl Iterator<Item = (String, String)> + 'a {
    values.iter().flat_map(move |(name, value)| match axes(value) {
        Some(parts) => parts.map(|(axis, part)| (format!("{prefix}{name}.{axis}"), part.to_string())).collect(),
        None => vec![(format!("{prefix}{name}"), value.to_string())],
    })
}

fn senses(tick: &Tick) -> Vec<(String, String)> {
    let mut all: Vec<_> = scalars("", &tick.senses.factors).collect();
    for (list, records) in &tick.senses.targets {
        for (index, record) in records.iter().enumerate() {
            let prefix = format!("{list}.{index}.");
            all.push((format!("{prefix}id"), record.id.to_string()));
            all.extend(scalars(&prefix, &record.fields).chain(scalars(&prefix, &record.factors)));
        }
    }
    all.extend(tick.senses.unasked.iter().map(|name| (name.clone(), "not asked".to_owned())));
    all
}
