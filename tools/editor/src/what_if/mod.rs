//! What every choice would pick for given inputs, from the compiler's interpreter.

mod inputs;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::ChoiceId;
use usgraph_compiler::play::explain::{self, Report, Standing};
use usgraph_compiler::play::script::{Place, Session, value};

use self::inputs::Input;
use crate::Refusal;

/// Cells along a side of the map, for a choice of a few evaluators. A larger choice gets fewer, to answer as fast.
const MAP_SIDE: usize = 56;

#[derive(Deserialize)]
pub struct Question {
    /// By the names that `usl run` takes, such as `exit.x` and `threats.0.distance`.
    values: BTreeMap<String, String>,
    /// The choice to map, and whose inputs to mark. The first, if there is no such choice.
    choice: Option<String>,
    /// The inputs along the map's axes. Two that the choice reads stand in for any that are missing.
    axes: [Option<String>; 2],
    /// A saved brain as JSON, whose timers, momentum and running branch then count.
    brain: Option<String>,
}

pub fn answer(checked: &Checked, question: &Question) -> Result<Value, Refusal> {
    let graph = checked.graph.as_ref().ok_or_else(|| Refusal::new("Only a graph without errors can be scored."))?;
    let mut session = Session::new(usgraph_compiler::lower::lower(graph, &checked.sources), 0);
    let program = session.program().clone();
    let interface = &program.interface;
    if let Some(brain) = &question.brain {
        let save = serde_json::from_str(brain).map_err(Refusal::new)?;
        let (words, _) = usgraph_compiler::layout::layout(&program).load(&save).map_err(Refusal::new)?;
        session.brain = words.into_iter().map(Word).collect();
    }
    // A value may be left over from before a key was renamed or retyped, and is then passed over.
    for (name, text) in &question.values {
        if let Ok(place) = Place::find(interface, name)
            && let Ok(word) = value::parse(interface, place.ty(interface), text)
        {
            session.world.set(place, word);
        }
    }
    let named = program.choices.ids().find(|&id| Some(&program.choices[id].name) == question.choice.as_ref());
    let choice = named.or(program.choices.ids().next());
    let inputs = inputs::list(&session, choice);
    let reports: Vec<Value> = explain::explain_all(&mut session).iter().map(report).collect();
    let map = choice.zip(axes(&inputs, &question.axes)).map(|(choice, axes)| map(&mut session, choice, axes));
    let lists: Vec<&str> = interface.lists.iter().map(|list| &*list.name).collect();
    let choice = choice.map(|id| &program.choices[id].name);
    Ok(json!({ "choice": choice, "inputs": inputs, "lists": lists, "reports": reports, "map": map }))
}

fn report(report: &Report) -> Value {
    let option = |option: &Standing| {
        let pairs = option.pairs.iter().map(
            |pair| json!({ "input": pair.input_text, "curve": pair.curve_text, "x": pair.input, "y": pair.value }),
        );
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
    let options: Vec<Value> = report.options.iter().map(option).collect();
    json!({ "choice": report.choice, "options": options, "winner": report.winner, "reason": report.reason })
}

fn axes<'a>(inputs: &'a [Input], wanted: &[Option<String>; 2]) -> Option<[&'a Input; 2]> {
    let [x, y] = wanted.each_ref().map(|name| inputs.iter().find(|input| Some(&input.name) == name.as_ref()));
    let other_than = |taken: Option<&Input>| {
        let free =
            inputs.iter().filter(|input| input.kind != "entity" && taken.is_none_or(|taken| taken.name != input.name));
        free.min_by_key(|input| (!input.read, input.kind != "float"))
    };
    let x = x.or_else(|| other_than(y))?;
    Some([x, y.filter(|y| y.name != x.name).or_else(|| other_than(Some(x)))?])
}

/// The winner in each cell, row by row from the lowest: its place among `labels`, or -1 for none.
fn map(session: &mut Session, choice: ChoiceId, [x, y]: [&Input; 2]) -> Value {
    let labels: Vec<String> = explain::explain(session, choice).options.iter().map(Standing::label).collect();
    let side = (MAP_SIDE * 3 / labels.len().max(9).isqrt()).max(8);
    let (columns, rows) = (x.samples(side), y.samples(side));
    let mut cells = Vec::with_capacity(columns.len() * rows.len());
    for &row in &rows {
        session.world.set(y.place, row);
        for &column in &columns {
            session.world.set(x.place, column);
            cells.push(explain::explain(session, choice).winner.map_or(-1, |winner| winner as i64));
        }
    }
    json!({ "axes": [x.name, y.name], "columns": columns.len(), "rows": rows.len(), "cells": cells, "labels": labels })
}
