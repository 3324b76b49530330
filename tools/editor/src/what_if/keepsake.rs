//! A moment as a `test` block, which expects the option that should have won.

use usgraph_compiler::expr::{Leaf, Op, Word};
use usgraph_compiler::ids::FileId;
use usgraph_compiler::interface::{Interface, Variable};
use usgraph_compiler::play::script::{Ending, Happening, Session, World, value};

use super::why_not::Case;

/// How many ticks a test may take to reach the choice.
const TICKS: usize = 12;

/// Gives the graph's text with the test at its end, and what to say about it; or else why there can be none.
pub(super) fn test(case: &Case<'_>) -> Result<(String, Option<&'static str>), String> {
    let (program, asked) = (&case.program, case.asked());
    let (interface, world, option, choice) =
        (&program.interface, asked.scene.world(), case.option(), &case.report.choice);
    let mut lines = Vec::from_iter(
        Some(settings(interface, world).join(", ")).filter(|it| !it.is_empty()).map(|it| format!("set({it})")),
    );

    let mut session = Session::new(program.clone(), 0);
    (session.world.keys, session.world.factors, session.world.lists) =
        (world.keys.clone(), world.factors.clone(), world.lists.clone());
    session.world.endings.iter_mut().for_each(|ending| *ending = Ending::NEVER);
    for (id, event) in interface.events() {
        for fields in asked.explainer.events(id) {
            let given: Vec<String> = event.list.fields.iter().zip(&fields).filter_map(setting(interface)).collect();
            let given = if given.is_empty() { String::new() } else { format!("({})", given.join(", ")) };
            lines.push(format!("send {}{given}", event.list.name));
            session.send(id, &fields.concat());
        }
    }
    let scores = |event: &Happening| matches!(event, Happening::Choose { choice, .. } if *choice == case.route.choice);
    let reached = (0..TICKS).any(|tick| {
        let finished = tick > 0 && session.finish(true);
        lines.extend(finished.then(|| "finish success".to_owned()));
        let waits = tick > 0 && !finished;
        lines.push(if waits { "tick(1, dt: 60s)" } else { "tick" }.to_owned());
        session.tick(if waits { 60.0 } else { 0.1 }).events.iter().any(scores)
    });
    if !reached {
        return Err(format!("A new brain does not reach `{choice}` with these inputs, so they make no test."));
    }
    lines.push(format!("expect picked {choice}.{}", option.evaluator));
    let ids = program.evaluators[case.evaluator()]
        .into
        .iter()
        .filter(|it| matches!(program.exprs.op(it.1), Op::Leaf(_, Leaf::RecordId(_))));
    lines.extend(
        ids.zip(option.target)
            .map(|((cell, _), it)| format!("expect {} == {}", interface.keys[cell.key].name, it.id())),
    );

    let title = format!("{choice} picks {}", option.evaluator);
    let names = (1..).map(|count| if count == 1 { title.clone() } else { format!("{title} ({count})") });
    let name =
        names.into_iter().find(|name| case.checked.tests.iter().all(|test| test.name != *name)).unwrap_or_default();
    let block = usgraph_dsl::format(&format!("test \"{name}\" {{\n{}\n}}\n", lines.join("\n"))).ok();
    let text = block.map(|block| format!("{}\n\n{block}", case.text().trim_end()));
    let kept = text.and_then(|text| case.under(FileId(0), &text)).ok_or("These inputs cannot be written as a test.")?;
    let note = match (case.wins(), kept.failing_tests().contains(&&*name)) {
        (false, false) => {
            Some("It passes already, since a test's new brain has no cooldown, momentum or luck of this one's.")
        }
        (true, true) => Some("It fails, since a test's new brain has no momentum or luck of this one's."),
        _ => None,
    };
    Ok((kept.text().to_owned(), note))
}

/// The arguments of a `set` for all that differs from a new game.
fn settings(interface: &Interface, world: &World) -> Vec<String> {
    let factor = |(id, value): (_, &f32)| (*value != 0.0).then(|| format!("{}: {value}", interface.factors[id].name));
    let lists = interface.lists.entries().filter_map(|(id, list)| {
        let records = world.present(id).map(|record| {
            let fields = list.fields.iter().zip(&record.fields).filter_map(setting(interface));
            let factors = record.factors.iter().filter_map(|(&id, value)| factor((id, value)));
            let id = record.id.map(|id| format!("id: {}", id.id()));
            format!("{{ {} }}", id.into_iter().chain(fields).chain(factors).collect::<Vec<_>>().join(", "))
        });
        Some(records.collect::<Vec<_>>().join(", "))
            .filter(|it| !it.is_empty())
            .map(|it| format!("{}: [{it}]", list.name))
    });
    let keys = interface.keys.iter().zip(world.keys.iter()).filter_map(setting(interface));
    keys.chain(world.factors.entries().filter_map(factor)).chain(lists).collect()
}

/// None for a default.
fn setting(interface: &Interface) -> impl Fn((&Variable, &Vec<Word>)) -> Option<String> {
    |(it, words)| (*words != it.default).then(|| format!("{}: {}", it.name, value::text(interface, it.ty, words)))
}
