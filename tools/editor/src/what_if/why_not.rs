//! "It should have picked this": why an option lost one scoring, what would make it win, and a test that says so.

use std::sync::Arc;

use serde_json::{Value, json};
use usgraph_compiler::check::Checked;
use usgraph_compiler::ids::{EvaluatorId, FileId};
use usgraph_compiler::play::explain::{Report, Route, Standing};
use usgraph_compiler::play::testing;
use usgraph_compiler::program::Program;
use usgraph_live::record::Named;
use usgraph_live::replay::Replay;
use usgraph_live::trace::Tick;

use super::{Asked, Question, causes, compile, keepsake, mends};
use crate::Refusal;
use crate::debug::Debugger;

/// How many recorded ticks an edit is tried on.
const SAMPLE: usize = 2000;

/// Checks the graph again, with a new text for one of its files.
pub type Recheck<'a> = &'a dyn Fn(&str, &str) -> Checked;

/// One scoring under one text, and the option that should have won it.
pub(super) struct Case<'a> {
    pub question: &'a Question,
    pub tick: Option<&'a Tick>,
    pub recheck: Recheck<'a>,
    pub checked: Checked,
    pub program: Arc<Program>,
    pub route: Route,
    pub report: Report,
    /// Among the report's options.
    pub wanted: usize,
}

impl<'a> Case<'a> {
    fn new(
        question: &'a Question,
        tick: Option<&'a Tick>,
        recheck: Recheck<'a>,
        checked: Checked,
        label: &str,
    ) -> Result<Self, Refusal> {
        let program = compile(&checked)?;
        let Asked { mut explainer, scene, .. } = question.put(&checked, &program, tick)?;
        let gone = || Refusal::new(format!("This scoring no longer has `{label}`."));
        let (route, report) = question.subject(&explainer.reports(&scene)).ok_or_else(gone)?.clone();
        let wanted = report.options.iter().position(|option| option.label() == label).ok_or_else(gone)?;
        Ok(Self { question, tick, recheck, checked, program, route, report, wanted })
    }

    /// The same question, with a new text for one file. None if that has an error, or the scoring does not come about.
    pub fn under(&self, file: FileId, text: &str) -> Option<Self> {
        let checked = (self.recheck)(&self.checked.sources[file].name, text);
        let case = Self::new(self.question, self.tick, self.recheck, checked, &self.option().label()).ok()?;
        (case.report.choice == self.report.choice && case.route.reach == self.route.reach).then_some(case)
    }

    pub fn asked(&self) -> Asked<'_> {
        self.question.put(&self.checked, &self.program, self.tick).expect("it has been put before")
    }

    pub fn option(&self) -> &Standing {
        &self.report.options[self.wanted]
    }

    pub fn winner(&self) -> Option<&Standing> {
        self.report.winner.map(|winner| &self.report.options[winner])
    }

    pub fn wins(&self) -> bool {
        self.report.winner == Some(self.wanted)
    }

    pub fn evaluator(&self) -> EvaluatorId {
        let mut own = self.program.choices[self.route.choice].evaluators.iter().copied();
        own.find(|&id| self.program.evaluators[id].name == self.option().evaluator).expect("an option is of its choice")
    }

    pub fn text(&self) -> &str {
        &self.checked.sources[FileId(0)].text
    }

    pub fn failing_tests(&self) -> Vec<&str> {
        let graph = self.checked.graph.as_ref().expect("it has compiled");
        let failing = self.checked.tests.iter().filter(|test| testing::run(graph, &self.program, test).is_err());
        failing.map(|test| &*test.name).collect()
    }
}

pub fn answer(
    checked: Checked,
    recheck: Recheck<'_>,
    debugger: &Debugger,
    question: &Question,
    label: &str,
) -> Result<Value, Refusal> {
    let tick = question.tick()?;
    let case = Case::new(question, tick.as_ref(), recheck, checked, label)?;
    let mends = if case.wins() { Vec::new() } else { mends::mends(&case) };
    let (mut others, total) =
        if mends.is_empty() { Default::default() } else { debugger.scorings(&case.program.interface.name, SAMPLE) };
    let whole = others.len() == total;
    others.retain(|other| tick.as_ref().is_none_or(|own| (&own.agent, own.tick) != (&other.agent, other.tick)));
    let picks = |case: &Case<'_>| {
        let mut replay = Replay::new(Named::new(case.program.clone(), ""));
        others.iter().map(|tick| replay.picks(tick).ok()).collect::<Vec<_>>()
    };
    let (before, failing) = (picks(&case), case.failing_tests());
    let edits = mends.iter().map(|(summary, mended)| {
        let changed = picks(mended).iter().zip(&before).filter(|(now, then)| now != then).count();
        let breaks: Vec<&str> = mended.failing_tests().into_iter().filter(|test| !failing.contains(test)).collect();
        json!({ "summary": summary, "text": mended.text(), "changed": changed, "breaks": breaks })
    });
    let test = keepsake::test(&case)
        .map_or_else(|cause| json!({ "note": cause }), |(text, note)| json!({ "text": text, "note": note }));
    Ok(json!({
        "wins": case.wins(),
        "causes": causes::causes(&case),
        "edits": edits.collect::<Vec<_>>(),
        "tried": others.len(),
        "sampled": (!whole).then_some(total),
        "test": test,
    }))
}
