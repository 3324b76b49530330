//! Every reason for which an option lost, in words.

use usgraph_compiler::expr::{Leaf, Reading, Word};
use usgraph_compiler::ids::{ExprId, Id};
use usgraph_compiler::interface::{Type, Variable};
use usgraph_compiler::play::explain::{Reach, Standing, leaves};
use usgraph_compiler::play::script::value::{self, rounded};
use usgraph_compiler::program::{Condition, Pick, Program};
use usgraph_dsl::syntax::{BinaryOp, Expr, ExprKind};

use super::why_not::Case;

pub(super) fn causes(case: &Case<'_>) -> Vec<String> {
    let (own, mut causes) = (case.option(), Vec::new());
    if case.wins() {
        let choice = &case.report.choice;
        let due = (case.tick.is_some() && case.route.reach != Reach::Tick)
            .then(|| format!("But this tick does not score `{choice}`."));
        return due.into_iter().collect();
    }
    let split = split_conditions(case);
    let parts = split.as_ref().unwrap_or(case);
    for ((text, _), condition) in failing(parts) {
        let values = readings(parts, condition.holds).join(", and ");
        causes.push(format!("`{text}` is false{}{values}.", if values.is_empty() { "" } else { ": " }));
    }
    causes.extend(cooldown(case).map(|left| format!("Its cooldown has {} s left.", rounded(left))));
    if own.score.is_none() && causes.is_empty() {
        causes.push(sentence(&own.remark));
    }
    let Some(winner) = case.winner() else { return causes };
    let rival = winner.label();
    if own.rank < winner.rank {
        causes.push(format!(
            "Its rank {} is below the rank {} of `{rival}`, so no score would do.",
            own.rank, winner.rank
        ));
        return causes;
    }
    let Some(score) = own.score else { return causes };
    match case.program.choices[case.route.choice].pick {
        Pick::First => causes.push(format!("The choice takes its first eligible option, and `{rival}` comes first.")),
        Pick::Weighted if own.chance > 0.0 => {
            let odds = |option: &Standing| format!("{:.0}%", option.chance * 100.0);
            causes.push(format!(
                "The choice draws at random. It has a chance of {}, and `{rival}` of {}.",
                odds(own),
                odds(winner)
            ));
        }
        Pick::Weighted if winner.active && winner.chance == 1.0 => {
            causes.push(format!("A weighted choice keeps `{rival}` while that runs, and draws nothing."));
        }
        Pick::Weighted => {
            causes.push("Its score is too far below the best to be in the draw, by the choice's `top`.".into())
        }
        Pick::Best if winner.score == Some(score) => causes.push(format!("It ties with `{rival}`, which comes first.")),
        Pick::Best if winner.score < Some(score) => causes.push(format!("The choice is committed to `{rival}`.")),
        Pick::Best => {}
    }
    causes.extend([own, winner].map(working));
    causes
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| format!("{}{}.", first.to_uppercase(), letters.as_str())).unwrap_or_default()
}

/// How the values of an eligible option combined.
fn working(option: &Standing) -> String {
    let score = rounded(option.score.unwrap_or(0.0));
    if option.remark.starts_with("committed") {
        return format!("`{}` scores {score}: it is {}.", option.label(), option.remark);
    }
    let values: Vec<String> =
        option.pairs.iter().map(|pair| format!("{} for `{}`", rounded(pair.value), pair.input_text)).collect();
    let curves = match &values[..] {
        [] => None,
        [one] => Some(format!("its curve gives {one}")),
        all => Some(format!(
            "its curves give {}, which combine to {}",
            all.join(" and "),
            rounded(option.raw / option.weight)
        )),
    };
    let weight =
        (option.weight != 1.0 || curves.is_none()).then(|| format!("its weight is {}", rounded(option.weight)));
    let momentum = (!option.remark.is_empty()).then(|| format!("it has {}", option.remark));
    format!(
        "`{}` scores {score}: {}.",
        option.label(),
        [curves, weight, momentum].into_iter().flatten().collect::<Vec<_>>().join("; ")
    )
}

/// The conditions that do not hold.
pub(super) fn failing<'a>(case: &'a Case<'_>) -> impl Iterator<Item = (&'a (String, bool), &'a Condition)> {
    let conditions = &case.program.evaluators[case.evaluator()].conditions;
    case.option().conditions.iter().zip(conditions).filter(|((_, holds), _)| !holds)
}

/// The sides of each `&&`, from the left.
pub fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary { op: BinaryOp::And, left, right } => [conjuncts(left), conjuncts(right)].concat(),
        ExprKind::Paren(inner) if conjuncts(inner).len() > 1 => conjuncts(inner),
        _ => vec![expr],
    }
}

/// The same graph, with each part of a failing condition as a condition of its own.
pub(super) fn split_conditions<'a>(case: &Case<'a>) -> Option<Case<'a>> {
    let mut conditions: Vec<&Condition> = failing(case).map(|(_, condition)| condition).collect();
    conditions.sort_by_key(|condition| std::cmp::Reverse(condition.span));
    let file = conditions.first()?.span.file;
    let mut text = case.checked.sources[file].text.clone();
    for Condition { keyword, text: whole, span, .. } in conditions {
        let expr = usgraph_dsl::parse_expression(whole).ok()?;
        let parts: Vec<String> =
            conjuncts(&expr).iter().map(|part| format!("{keyword} {}", &whole[part.span.range()])).collect();
        text.replace_range(span.start..span.end, &parts.join(", "));
    }
    case.under(file, &text)
}

/// What an expression of the option reads, at the moment of the scoring.
pub(super) fn read(case: &Case<'_>, root: ExprId) -> Vec<(Leaf, Word)> {
    let record = case.program.evaluators[case.evaluator()].each.zip(case.option().target);
    let mut asked = case.asked();
    let look = |interpreter: &mut _, brain: &[Word], game: &_| leaves(interpreter, brain, game, record, root);
    asked.explainer.inspect(&asked.scene, &case.route, look).unwrap_or_default()
}

fn readings(case: &Case<'_>, root: ExprId) -> Vec<String> {
    let named = read(case, root).into_iter().filter_map(|(leaf, word)| Some((name(&case.program, leaf)?, word)));
    let named: Vec<_> = named.collect();
    // The two parts of a name are side by side.
    let said = named.chunk_by(|a, b| a.0 == b.0 && a.0.1.is_name()).filter_map(|parts| {
        let ((name, ty), words) = (&parts[0].0, Vec::from_iter(parts.iter().map(|it| it.1)));
        let value = match ty {
            Type::Float => rounded(words[0].float()),
            _ if words.len() < ty.parts().into() => return None,
            _ => value::text(&case.program.interface, *ty, &words),
        };
        Some(format!("`{name}` is {value}"))
    });
    said.collect()
}

fn name(Program { interface, .. }: &Program, leaf: Leaf) -> Option<(String, Type)> {
    let part = |prefix: &str, variable: &Variable, part: u8| match variable.ty {
        ty if ty.is_name() => (format!("{prefix}{}", variable.name), ty),
        ty => (format!("{prefix}{}", ty.scalar_name(&variable.name, part)), ty.part()),
    };
    Some(match leaf {
        Leaf::Key(cell) => part("", &interface.keys[cell.key], cell.part),
        Leaf::Factor(factor) | Leaf::RecordFactor(factor) => (interface.factors[factor].name.clone(), Type::Float),
        Leaf::Count(list) => (format!("count({})", interface.list(list).name), Type::Int),
        Leaf::Field { list, field, part: index } => {
            let list = interface.list(list);
            part(&format!("{}.", list.name), &list.fields[field as usize], index)
        }
        Leaf::Slot(_, Reading::SecondsSince) => ("since".into(), Type::Float),
        _ => return None,
    })
}

/// The seconds that the option's cooldown has left, if any.
pub(super) fn cooldown(case: &Case<'_>) -> Option<f32> {
    let slot = case.program.evaluators[case.evaluator()].cooldown?.slot;
    let mut asked = case.asked();
    let micros = asked.explainer.inspect(&asked.scene, &case.route, |_, brain, _| brain[slot.index()].0)?;
    (micros > 0).then(|| usgraph_runtime::time::seconds(micros))
}
