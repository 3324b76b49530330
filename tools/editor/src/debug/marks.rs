//! What happened in a tick, as short texts for breakpoints, the log and the timeline.
//!
//! A mark is `KIND:SUBJECT`. `score`, `enter` and `leave` are of a choice, and the last two also of a branch, which is
//! `CHOICE.EVALUATOR`, or `CHOICE.` for a fallback. `start`, `succeed`, `fail` and `abort` are of a task, and come again
//! as `TASK@BRANCH` for each branch that holds it.

use usgraph_live::trace::{Branch, Event, Tick};

fn name(branch: &Branch) -> String {
    format!("{}.{}", branch.choice, branch.picked.as_deref().unwrap_or_default())
}

/// A rethink that keeps its pick begins nothing, so this follows the active branches through the tick.
pub fn marks(before: &[Branch], tick: &Tick) -> Vec<String> {
    let mut active: Vec<&Branch> = before.iter().collect();
    // Those that a rethink has ended, whose tasks are aborted only after it.
    let mut left: Vec<&Branch> = Vec::new();
    let mut marks = Vec::new();
    let leave = |marks: &mut Vec<String>, branch: &Branch| {
        marks.push(format!("leave:{}", name(branch)));
        marks.extend(
            tick.active.iter().all(|it| it.choice != branch.choice).then(|| format!("leave:{}", branch.choice)),
        );
    };
    for (index, event) in tick.events.iter().enumerate() {
        let (kind, task) = match event {
            Event::Choose { branch, .. } => {
                marks.push(["score:", &branch.choice].concat());
                match active.iter().position(|old| old.choice == branch.choice) {
                    Some(level) if active[level] == branch => continue,
                    Some(level) => {
                        // A later branch that outlasts the tick without being scored again is in another arm.
                        let scored = |it: &Branch| {
                            let mut later = tick.events[index..].iter();
                            later.any(
                                |event| matches!(event, Event::Choose { branch, .. } if branch.choice == it.choice),
                            )
                        };
                        left = active.extract_if(level.., |it| scored(it) || !tick.active.contains(it)).collect();
                        left.iter().rev().for_each(|branch| leave(&mut marks, branch));
                    }
                    None => marks.push(format!("enter:{}", branch.choice)),
                }
                marks.push(format!("enter:{}", name(branch)));
                active.push(branch);
                continue;
            }
            Event::Start { task, .. } => ("start", task),
            Event::Finish { task, ok, .. } => (if *ok { "succeed" } else { "fail" }, task),
            Event::Abort { task, .. } => ("abort", task),
            _ => continue,
        };
        marks.push(format!("{kind}:{task}"));
        let holders: Vec<&Branch> = match kind {
            "abort" => active.iter().filter(|it| before.contains(it)).chain(&left).copied().collect(),
            _ => active.clone(),
        };
        marks.extend(holders.iter().map(|branch| format!("{kind}:{task}@{}", name(branch))));
    }
    active.iter().rev().filter(|it| !tick.active.contains(it)).for_each(|branch| leave(&mut marks, branch));
    marks
}

pub fn scores(marks: &[String]) -> bool {
    marks.iter().any(|mark| mark.starts_with("score:"))
}

pub fn scores_choice(marks: &[String], choice: &str) -> bool {
    marks.iter().any(|mark| mark.strip_prefix("score:") == Some(choice))
}

/// A mark as a line of the log, if it is worth one.
pub fn line(mark: &str) -> Option<String> {
    let (kind, subject) = mark.split_once(':').filter(|(_, subject)| !subject.contains('@'))?;
    Some(match kind {
        "enter" => match subject.split_once('.')? {
            (choice, "") => format!("{choice} found nothing eligible"),
            (choice, evaluator) => format!("{choice} picked {evaluator}"),
        },
        "start" => format!("{subject} started"),
        "succeed" => format!("{subject} succeeded"),
        "fail" => format!("{subject} failed"),
        "abort" => format!("{subject} was aborted"),
        "note" => subject.to_owned(),
        _ => return None,
    })
}
