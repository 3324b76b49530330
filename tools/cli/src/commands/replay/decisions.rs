//! Prints a trace as it was recorded.

use std::collections::HashMap;

use usgraph_live::replay::{pick, standings, with_target};
use usgraph_live::trace::{Branch, Event, Graph, Outcome, Record, Score, Tick};

use super::{line, moment};
use crate::error::Result;

pub struct Decisions {
    all: bool,
    graphs: HashMap<String, Graph>,
    /// By graph and agent, the branches that were under way after its last tick.
    active: HashMap<(String, String), Vec<Branch>>,
}

impl Decisions {
    pub fn new(all: bool) -> Self {
        Self { all, graphs: HashMap::new(), active: HashMap::new() }
    }

    pub fn print(&mut self, record: Record) -> Result {
        match record {
            Record::Graph(graph) => {
                let again = if self.graphs.contains_key(&graph.name) { ", reloaded" } else { "" };
                line(&format!("graph {} ({}){again}", graph.name, graph.file))?;
                self.graphs.insert(graph.name.clone(), graph);
                Ok(())
            }
            Record::Tick(tick) => self.tick(&tick),
            Record::Lost(count) => line(&format!("({count} ticks are missing here)")),
            _ => Ok(()),
        }
    }

    fn tick(&mut self, tick: &Tick) -> Result {
        let before = self.active.insert((tick.graph.clone(), tick.agent.clone()), tick.active.clone());
        let mut lines = Vec::new();
        for event in &tick.events {
            match event {
                Event::Choose { branch, scores, .. } => {
                    let kept = lines.is_empty() && before.as_ref().is_some_and(|before| before.contains(branch));
                    if self.all || !kept {
                        lines.push(format!("{}: {}  ({})", branch.choice, pick(branch), standings(scores)));
                    }
                    if self.all {
                        lines.extend(scores.iter().map(|score| self.workings(tick, branch, score)));
                    }
                }
                Event::Start { task, .. } => lines.push(format!("start {task}")),
                Event::Finish { task, ok, .. } => {
                    lines.push(format!("{task} {}", if *ok { "succeeds" } else { "fails" }))
                }
                Event::Abort { task, .. } => lines.push(format!("abort {task}")),
                _ => {}
            }
        }
        lines.extend(match tick.status {
            Outcome::Success => Some("the pass succeeds".to_owned()),
            Outcome::Failure => Some("the pass fails".to_owned()),
            Outcome::Aborted => Some("the pass is aborted".to_owned()),
            _ => None,
        });
        let mut margin = moment(tick);
        for text in lines {
            line(&format!("{margin}  {text}"))?;
            margin = " ".repeat(margin.chars().count());
        }
        Ok(())
    }

    /// Every number behind one score.
    fn workings(&self, tick: &Tick, branch: &Branch, score: &Score) -> String {
        let choice =
            self.graphs.get(&tick.graph).and_then(|graph| graph.choices.iter().find(|it| it.name == branch.choice));
        let source = choice.and_then(|choice| choice.evaluators.iter().find(|it| it.name == score.evaluator));
        if score.score.is_none() && !score.unasked.is_empty() {
            let (name, unasked) = (with_target(&score.evaluator, score.target), score.unasked.join(", "));
            return format!("    {name} could not win, so the game was not asked for {unasked}");
        }
        let mut parts = vec![format!("weight {}", score.weight.0)];
        if let Some(source) = source {
            let conditions = source.conditions.iter().zip(&score.conditions);
            parts.extend(conditions.map(|(text, holds)| format!("{text} is {holds}")));
            let pairs = source.pairs.iter().zip(&score.pairs);
            parts.extend(pairs.map(|(pair, [x, y])| format!("{} {:.3} -> {:.3}", pair.input, x.0, y.0)));
        }
        parts.extend(score.committed.then(|| "committed".to_owned()));
        let result = score.score.map_or("not eligible".to_owned(), |score| format!("{:.3}", score.0));
        format!("    {} {result}: {}", with_target(&score.evaluator, score.target), parts.join("; "))
    }
}
