//! Which option wins across two inputs.

use serde_json::{Value, json};
use usgraph_compiler::play::explain::{Explainer, Report, Route, Standing};
use usgraph_compiler::program::Program;

use super::inputs::Input;
use super::scene::Scene;

/// Cells along a side, for a choice of a few evaluators. A larger choice gets fewer, to answer as fast.
const SIDE: usize = 56;
const NOTHING_ELIGIBLE: i64 = -1;
const NOT_SCORED: i64 = -2;

/// Two inputs that the choice reads stand in for any that are not named.
pub fn axes<'a>(inputs: &'a [Input], wanted: &[Option<String>; 2]) -> Option<[&'a Input; 2]> {
    let inputs = || inputs.iter().filter(|input| input.place.is_some());
    let [x, y] = wanted.each_ref().map(|name| inputs().find(|input| Some(&input.name) == name.as_ref()));
    let other_than = |taken: Option<&Input>| {
        let free =
            inputs().filter(|input| input.kind != "entity" && taken.is_none_or(|taken| taken.name != input.name));
        free.min_by_key(|input| (!input.read, input.kind != "float"))
    };
    let x = x.or_else(|| other_than(y))?;
    Some([x, y.filter(|y| y.name != x.name).or_else(|| other_than(Some(x)))?])
}

/// The winner in each cell, row by row from the lowest, as its place among `labels`.
pub fn map(
    program: &Program,
    explainer: &mut Explainer,
    mut scene: Scene<'_>,
    (route, report): &(Route, Report),
    [x, y]: [&Input; 2],
) -> Value {
    let mut labels: Vec<String> = report.options.iter().map(Standing::label).collect();
    let side = (SIDE * 3 / (labels.len().max(program.evaluators.len() / 4)).max(9).isqrt()).max(8);
    let (columns, rows) = (x.samples(side), y.samples(side));
    let (mut cells, mut places) = (Vec::with_capacity(columns.len() * rows.len()), std::collections::HashMap::new());
    for &row in &rows {
        y.place.into_iter().for_each(|place| scene.set(place, row));
        for &column in &columns {
            x.place.into_iter().for_each(|place| scene.set(place, column));
            cells.push(match explainer.winner(&scene, route) {
                None => NOT_SCORED,
                Some(None) => NOTHING_ELIGIBLE,
                Some(Some(picked)) => *places.entry(picked).or_insert_with(|| {
                    let label = Standing::label_of(&program.evaluators[picked.0].name, picked.1);
                    labels.iter().position(|it| *it == label).unwrap_or_else(|| {
                        labels.push(label);
                        labels.len() - 1
                    }) as i64
                }),
            });
        }
    }
    json!({ "axes": [x.name, y.name], "columns": columns.len(), "rows": rows.len(), "cells": cells, "labels": labels })
}
