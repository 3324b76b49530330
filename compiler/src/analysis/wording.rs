//! Findings as warnings.

use super::{Finding, Lead, Obstacle};
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::{Evaluator, Graph};
use crate::play::script::value::rounded;

impl Finding {
    pub fn warning(self, graph: &Graph) -> Diagnostic {
        match self {
            Finding::NeverEligible(evaluator, obstacle) => never_eligible(&graph.evaluators[evaluator], obstacle),
            Finding::NeverWins { evaluator, rival, lead } => {
                never_wins(&graph.evaluators[evaluator], &graph.evaluators[rival], lead)
            }
            Finding::FallbackNeverTaken { evaluator, least } => {
                let evaluator = &graph.evaluators[evaluator];
                let (name, choice) = (&evaluator.name, &graph.choices[evaluator.choice]);
                let start = choice.fallback.as_ref().and_then(|chain| {
                    chain.steps.first().map(|step| step.span).or(chain.then.as_ref().map(|link| link.span))
                });
                let message = format!("the fallback of `{}` is never taken: `{name}` is always eligible", choice.name);
                Diagnostic::new(Code::FallbackNeverTaken, message, start.unwrap_or(choice.span), "never taken")
                    .label(evaluator.span, format!("scores at least {}", rounded(least)))
                    .hint(format!("remove the fallback, give `{name}` a `when`, or raise the choice's `threshold`"))
            }
        }
    }
}

fn never_eligible(evaluator: &Evaluator, obstacle: Obstacle) -> Diagnostic {
    let warning = |cause: &str| {
        let message = format!("`{}` can never be eligible: {cause}", evaluator.name);
        Diagnostic::new(Code::NeverEligible, message, evaluator.span, "never eligible")
    };
    match obstacle {
        Obstacle::Condition { position, alone } => {
            let condition = evaluator.whens.iter().chain(&evaluator.whiles).nth(position);
            let condition = condition.expect("a finding names one of the evaluator's conditions");
            let cause = if alone { "never holds" } else { "cannot hold together with the other conditions" };
            warning(&format!("`{}` {cause}", condition.text))
                .label(condition.span, format!("this {cause}"))
                .hint("change the condition, or remove the evaluator")
        }
        Obstacle::Score { most, threshold } => {
            let (most, threshold) = (rounded(most), rounded(threshold));
            warning(&format!("it scores at most {most}, and must score above {threshold}"))
                .hint("raise its weight or its curves; a score must be above 0, and above the choice's `threshold`")
        }
    }
}

fn never_wins(evaluator: &Evaluator, rival: &Evaluator, lead: Lead) -> Diagnostic {
    let name = &rival.name;
    let scores = |most: f32, least: f32| {
        (format!("scores at most {}", rounded(most)), format!("scores at least {}", rounded(least)))
    };
    let ((loser, winner), remark, hint) = match lead {
        Lead::Rank => {
            let ranks = (format!("has rank {}", evaluator.rank), format!("has rank {}", rival.rank));
            (ranks, String::new(), format!("give `{name}` a `when`, or give the two the same rank"))
        }
        Lead::Order => {
            let places = ("comes later".into(), "comes first".into());
            (
                places,
                String::new(),
                format!("`pick: first` goes by order: move this above `{name}`, or give `{name}` a `when`"),
            )
        }
        Lead::Score { most, least } => {
            let tie = if most == least { ", and wins a tie" } else { "" };
            (
                scores(most, least),
                tie.into(),
                format!("raise this weight, lower that of `{name}`, or give `{name}` a `when`"),
            )
        }
        Lead::Top { most, least, top } => (
            scores(most, least),
            format!(", so `top: {}` drops it", rounded(top)),
            "lower `top`, or raise this weight".into(),
        ),
    };
    let message = format!("`{}` can never win: it {loser}, while `{name}` {winner}{remark}", evaluator.name);
    Diagnostic::new(Code::NeverWins, message, evaluator.span, loser)
        .label(rival.span, format!("{winner} whenever `{}` is eligible", evaluator.name))
        .hint(hint)
}
