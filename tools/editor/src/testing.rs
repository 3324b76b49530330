//! Runs a graph's `test` blocks for the page.

use serde::Serialize;
use usgraph_compiler::check::Checked;
use usgraph_compiler::play::scenario::StatementKind;
use usgraph_compiler::play::testing;

#[derive(Serialize)]
pub struct Verdict<'a> {
    name: &'a str,
    /// The file that it is written in, if that is not the graph's own.
    library: Option<&'a str>,
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    /// The position of the statement that did not hold, its text and its line.
    position: usize,
    statement: &'a str,
    line: usize,
    found: String,
    hint: Option<String>,
    /// The choice that is likeliest to be at fault.
    choice: Option<String>,
}

/// None if there is no graph to run them on.
pub fn verdicts(checked: &Checked) -> Option<Vec<Verdict<'_>>> {
    let graph = checked.graph.as_ref()?;
    let program = usgraph_compiler::lower::lower(graph, &checked.sources).into();
    let verdicts = checked.tests.iter().map(|test| {
        let source = &checked.sources[test.span.file];
        let failure = testing::run(graph, &program, test).err().map(|failure| {
            let testing::Failure { mut diagnostic, scores } = *failure;
            let span = diagnostic.span();
            let position = test.statements.iter().position(|it| it.span == span).expect("a test fails at a statement");
            let choice = match test.statements[position].kind {
                StatementKind::ExpectPicked { choice, .. } => Some(graph.choices[choice].name.clone()),
                _ => scores.last().map(|report| report.choice.clone()),
            };
            let (statement, line) = (&source.text[span.start..span.end], source.line(span.start));
            let found = diagnostic.labels.swap_remove(0).message;
            Failure { position, statement, line, found, hint: diagnostic.hint, choice }
        });
        Verdict { name: &test.name, library: (test.span.file.0 != 0).then_some(&*source.name), failure }
    });
    Some(verdicts.collect())
}
