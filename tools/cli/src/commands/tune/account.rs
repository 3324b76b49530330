//! What `usl tune` says about its result.

use usgraph_compiler::check::Checked;
use usgraph_compiler::ids::ChoiceId;
use usgraph_compiler::program::Program;
use usgraph_tune::{Example, Fixed, Number, Outcome, Unmet, Wanted};

use crate::terminal::counted;

/// How many examples are named for each cause.
const NAMED: usize = 10;

pub fn list(checked: &Checked, numbers: &[Number]) -> String {
    let width = numbers.iter().map(|number| number.name.chars().count()).max().unwrap_or(0);
    let line = |number: &Number| {
        let (source, [lo, hi]) = (&checked.sources[number.span.file], number.ends());
        let range = match number.fixed {
            None => format!("{lo} to {hi}"),
            Some(Fixed::Pinned) => "pinned".into(),
            Some(Fixed::NotNamed) => "not named".into(),
            Some(Fixed::InLibrary) => "in a library".into(),
        };
        format!(
            "{:width$}  {:>6}  {range:12}  {}:{}\n",
            number.name,
            number.value(),
            source.name,
            source.line(number.span.start)
        )
    };
    numbers.iter().map(line).collect()
}

pub fn summary(checked: &Checked, numbers: &[Number], outcome: &Outcome, examples: usize) -> String {
    let shares = |[before, after]: [usize; 2], all: usize| {
        let share = |count: usize| format!("{count} ({}%)", count * 100 / all);
        format!("{} of {all} agreed before, and {} after", share(before), share(after))
    };
    let count = |fixed| numbers.iter().filter(|number| number.fixed == fixed).count();
    let mut lines = vec![format!("numbers:  {} of {} moved", outcome.edits.len(), count(None))];
    if let shared @ 1.. = count(Some(Fixed::InLibrary)) {
        lines[0] += &format!("; {shared} more in libraries move only if --only names them");
    }
    if !outcome.tests.is_empty() {
        let [before, after] = [0, 1].map(|when| outcome.tests.iter().filter(|passes| passes[when]).count());
        lines.push(format!("tests:    {before} of {} passed before, and {after} after", outcome.tests.len()));
    }
    lines.extend((examples > 0).then(|| format!("examples: {}", shares(outcome.agreeing, examples))));
    lines.extend(
        outcome.held_out.map(|(all, agreeing)| format!("held out: {} a trial without them", shares(agreeing, all))),
    );
    let failing = checked.tests.iter().zip(&outcome.tests).filter(|(_, passes)| !passes[1]);
    lines.extend(failing.map(|(test, _)| format!("no numbers were found that pass the test {:?}", test.name)));
    lines.join("\n")
}

pub fn unmet(program: &Program, outcome: &Outcome, examples: &[Example], rows: &[usize]) -> Vec<String> {
    let name = |choice: ChoiceId, pick: Wanted| {
        let evaluator = pick.evaluator.map_or("none", |id| &program.evaluators[id].name);
        let record = pick.record.map(|record| format!("[{}]", record.id())).unwrap_or_default();
        format!("{}.{evaluator}{record}", program.choices[choice].name)
    };
    let (mut lines, mut counts) = (Vec::new(), [0; 4]);
    for &(at, picked, cause) in &outcome.unmet {
        let Example { choice, wanted, .. } = examples[at];
        let (kind, cause) = match cause {
            Unmet::Contradicts(other) => (
                0,
                format!(
                    "it contradicts row {}, which wants {} for the same scores",
                    rows[other],
                    name(choice, examples[other].wanted)
                ),
            ),
            Unmet::Barred => (1, "no numbers can meet it, since a condition, an empty list or a 0 rules it out".into()),
            Unmet::OutOfReach => (2, "no numbers within their ranges were found that meet it".into()),
            Unmet::Outweighed => (3, "meeting it would cost other examples or a test".into()),
        };
        counts[kind] += 1;
        if counts[kind] <= NAMED {
            lines.push((
                kind,
                format!("row {} wants {} and gets {}: {cause}", rows[at], name(choice, wanted), name(choice, picked)),
            ));
        }
    }
    for (kind, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > NAMED) {
        lines.push((kind, format!("and {} like these", counted(count - NAMED, "more example"))));
    }
    lines.sort_by_key(|(kind, _)| *kind);
    lines.into_iter().map(|(_, line)| line).collect()
}
