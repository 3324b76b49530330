//! The smallest edits that would make an option win. Each is tried on the interpreter before it is offered.
//!
//! What bars the option outright is taken away first: a condition, a cooldown, a lower rank. Then numbers are moved.

use std::ops::Range;

use usgraph_compiler::expr::Word;
use usgraph_compiler::ids::FileId;
use usgraph_compiler::program::Duration;
use usgraph_dsl::syntax::{BinaryOp, Change, ClauseKind, Evaluator, Expr, ExprKind, ItemKind};
use usgraph_tune::{Selection, Tuner, Wanted};

use super::causes::{self, conjuncts};
use super::why_not::Case;

const OWN: FileId = FileId(0);
/// More bars than this are no small edit.
const BARS: usize = 6;

/// What was changed, and the case after it.
type Mend<'a> = (Vec<String>, Case<'a>);

pub(super) fn mends<'a>(case: &Case<'a>) -> Vec<Mend<'a>> {
    let (mut steps, mut freed) = (Vec::new(), None);
    while steps.len() < BARS
        && let Some((step, next)) = unbar(freed.as_ref().unwrap_or(case))
    {
        steps.push(step);
        freed = Some(next);
    }
    let last = match freed {
        Some(freed) if freed.wins() => return vec![(steps, freed)],
        ref freed => freed.as_ref().unwrap_or(case),
    };
    let mut found = tuned(last);
    if !found.iter().any(|(summary, _)| summary.iter().any(|step| step.contains("weight"))) {
        found.extend(weighted(last).map(|(step, next)| (vec![step], next)));
    }
    found.retain(|(_, mended)| mended.wins());
    if found.is_empty() {
        found.extend(ranked(last, 1).filter(|it| it.1.wins()).map(|(step, next)| (vec![step], next)));
    }
    found.into_iter().map(|(more, mended)| ([steps.clone(), more].concat(), mended)).collect()
}

fn unbar<'a>(case: &Case<'a>) -> Option<(String, Case<'a>)> {
    if case.wins() {
        return None;
    }
    let below = case.winner().is_some_and(|winner| winner.rank > case.option().rank);
    relaxed(case).or_else(|| cooled(case)).or_else(|| if below { ranked(case, 0) } else { None })
}

fn tuned<'a>(case: &Case<'a>) -> Vec<Mend<'a>> {
    let Ok(mut tuner) = Tuner::new(&case.checked, &Selection::default()) else { return Vec::new() };
    let mut asked = case.asked();
    let moment = asked
        .explainer
        .inspect(&asked.scene, &case.route, |_, brain, game| tuner.moment(brain, game, case.route.choice));
    let wanted = Wanted { evaluator: Some(case.evaluator()), record: case.option().target };
    let suggestions = moment.map(|moment| tuner.suggest(&moment, wanted)).unwrap_or_default();
    let mends = suggestions.iter().filter_map(|suggestion| {
        let summary = suggestion.edits.iter().map(|edit| format!("`{}` from {} to {}", edit.name, edit.old, edit.new));
        Some((summary.collect(), case.under(OWN, usgraph_tune::apply(&case.checked, &suggestion.edits).get(&OWN)?)?))
    });
    mends.collect()
}

/// The option's evaluator as it is written, if that is in the graph's own file.
fn written(case: &Case<'_>) -> Option<Evaluator> {
    let items = usgraph_dsl::parse(case.text()).file.items.into_iter();
    let mut evaluators = items.flat_map(|item| match item.kind {
        ItemKind::Choice(choice) if choice.name.text == case.report.choice => choice.evaluators,
        ItemKind::Extension(more) if more.name.text == case.report.choice => {
            let added = more.changes.into_iter().filter_map(|change| match change {
                Change::Add(evaluator) | Change::Override(evaluator) => Some(evaluator),
                Change::Remove { .. } => None,
            });
            added.collect()
        }
        _ => Vec::new(),
    });
    evaluators.find(|evaluator| evaluator.name.text == case.option().evaluator)
}

fn replaced<'a>(case: &Case<'a>, range: Range<usize>, new: &str) -> Option<Case<'a>> {
    case.under(OWN, &[&case.text()[..range.start], new, &case.text()[range.end..]].concat())
}

/// Gives one of the evaluator's options a value, from the text that it had.
fn with_option<'a>(case: &Case<'a>, name: &str, value: impl Fn(Option<&str>) -> String) -> Option<(String, Case<'a>)> {
    let evaluator = written(case)?;
    let items = evaluator.options.iter().flat_map(|options| &options.items);
    let given = items.clone().find(|item| item.name.as_ref().is_some_and(|it| it.text == name));
    let old = given.map(|item| &case.text()[item.value.span.range()]);
    let new = value(old);
    let at = |at: usize| at..at;
    let (range, text) = match (given, items.last(), &evaluator.options) {
        (Some(item), ..) => (item.value.span.range(), new.clone()),
        (_, Some(last), _) => (at(last.span.end), format!(", {name}: {new}")),
        (_, _, Some(empty)) => (empty.span.range(), format!("({name}: {new})")),
        _ => (at(evaluator.name.span.end), format!("({name}: {new})")),
    };
    let from = old.filter(|old| old.len() < 20).map(|old| format!(" from {old}")).unwrap_or_default();
    let to =
        if new.len() < 30 { new } else { new.split(' ').next().map(|factor| format!("{factor} times as much"))? };
    let step = format!("`{}.{}.{name}`{from} to {to}", case.report.choice, evaluator.name.text);
    Some((step, replaced(case, range, &text)?))
}

/// The nearest number of two digits beyond `value`, above it or below.
fn beyond(value: f32, above: bool) -> f32 {
    let unit = if value == 0.0 { 0.01 } else { 10_f64.powf(f64::from(value.abs()).log10().floor() - 1.0) };
    let steps = f64::from(value) / unit;
    (unit * if above { (steps + 1e-4).floor() + 1.0 } else { (steps - 1e-4).ceil() - 1.0 }) as f32
}

fn weighted<'a>(case: &Case<'a>) -> Option<(String, Case<'a>)> {
    let own = case.option();
    let bar = case.winner().and_then(|winner| winner.score).unwrap_or(0.0).max(case.report.threshold);
    let times = Some(bar / own.score.unwrap_or(own.raw)).filter(|times| (1.0..1e4).contains(times))?;
    with_option(case, "weight", |old| match old.filter(|old| old.parse::<f32>().is_err()) {
        Some(formula) => format!("{} * ({formula})", beyond(times, true)),
        None => beyond(own.weight * times, true).to_string(),
    })
}

fn ranked<'a>(case: &Case<'a>, above: i32) -> Option<(String, Case<'a>)> {
    let rank = case.winner()?.rank.checked_add(above)?;
    with_option(case, "rank", |_| rank.to_string())
}

/// A recorded brain keeps the time that it has left, so only no cooldown at all can be tried on it.
fn cooled<'a>(case: &Case<'a>) -> Option<(String, Case<'a>)> {
    let left = causes::cooldown(case)?;
    let (step, next) = with_option(case, "cooldown", |_| "0s".into())?;
    let Duration::Fixed(micros) = case.program.evaluators[case.evaluator()].cooldown?.duration else {
        return Some((step, next));
    };
    let waited = usgraph_runtime::time::seconds(micros) - left;
    Some((format!("{step} (up to {}s would have done)", (waited * 100.0).floor() / 100.0), next))
}

/// Moves the number in a failing comparison just far enough, or else takes that part of the condition out.
fn relaxed<'a>(case: &Case<'a>) -> Option<(String, Case<'a>)> {
    let split = causes::split_conditions(case)?;
    let (_, failing) = causes::failing(&split).next()?;
    let evaluator = written(case)?;
    let one_line = |expr: &Expr| usgraph_dsl::one_line(&case.text()[expr.span.range()]);
    let (clause, whole, part) = evaluator.clauses.iter().find_map(|clause| {
        let (ClauseKind::When(whole) | ClauseKind::While(whole)) = &clause.kind else { return None };
        Some((clause, whole, conjuncts(whole).into_iter().find(|part| one_line(part) == failing.text)?))
    })?;
    let count = |case: &Case<'_>| causes::split_conditions(case).map_or(0, |it| causes::failing(&it).count());
    let moved = limit(part, &causes::read(&split, failing.holds)).and_then(|(number, new)| {
        let next = replaced(case, number.span.range(), &new).filter(|next| count(next) < count(case))?;
        Some((format!("the {} in `{}` to {new}", one_line(number), failing.text), next))
    });
    moved.or_else(|| {
        let rest: Vec<String> = conjuncts(whole).into_iter().filter(|it| it.span != part.span).map(one_line).collect();
        let after = &case.text()[clause.span.end..];
        let gap = after.len() - after.trim_start().trim_start_matches(',').trim_start().len();
        let next = match rest[..] {
            [] => replaced(case, clause.span.start..clause.span.end + gap, ""),
            _ => replaced(case, whole.span.range(), &rest.join(" && ")),
        };
        Some((format!("drop the condition `{}`", failing.text), next?))
    })
}

/// For a comparison of one input with a number: that number, and one with which it would hold.
fn limit<'e>(part: &'e Expr, read: &[(usgraph_compiler::expr::Leaf, Word)]) -> Option<(&'e Expr, String)> {
    let (ExprKind::Binary { op, left, right }, [(_, word)]) = (&part.kind, read) else { return None };
    let less = match op {
        BinaryOp::Less | BinaryOp::LessOrEqual => true,
        BinaryOp::Greater | BinaryOp::GreaterOrEqual => false,
        _ => return None,
    };
    let is_number = |it: &Expr| matches!(it.kind, ExprKind::Int(_) | ExprKind::Float(_));
    let (number, above) =
        if is_number(right) { (right, less) } else { (Some(left).filter(|it| is_number(it))?, !less) };
    // An int's word is no normal float.
    let new = match word.float() {
        value if value.is_normal() || matches!(number.kind, ExprKind::Float(_)) => beyond(value, above).to_string(),
        _ => (i64::from(word.int()) + if above { 1 } else { -1 }).to_string(),
    };
    Some((number, new))
}
