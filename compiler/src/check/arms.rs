//! Sees that no task, sequence or choice can be under way in two arms at once, and that arms do not multiply a graph.

use std::collections::{HashMap, VecDeque};

use super::limits::MAX_ARM_VISITS;
use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::{Action, Chain, Graph, Node, Part, Step};
use crate::ids::TaskId;
use crate::source::Span;

/// The steps shown of each path to what two arms share.
const SHOWN: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Thing {
    Task(TaskId),
    Node(Node),
}

/// How an arm gets to a thing.
#[derive(Clone, Copy)]
struct Way {
    thing: Thing,
    arm: usize,
    span: Span,
    /// The way to the node in which it is written, unless that is the arm itself.
    from: Option<usize>,
    cleans_up: bool,
}

/// For a graph without cycles.
pub fn check(graph: &Graph, report: &mut Report) {
    let chains = [&graph.root].into_iter().chain(graph.nodes().flat_map(|node| graph.chains(node)));
    let (mut fuel, mut any) = (MAX_ARM_VISITS, false);
    for part in chains.flat_map(Chain::parts) {
        let Part::Step(Step { action: Action::Arms { arms, .. }, span, .. }) = part else { continue };
        any = true;
        shared(graph, arms, &mut fuel).into_iter().for_each(|error| report.add(error));
        if fuel == 0 {
            let message =
                format!("the arms of all blocks together reach more than the limit of {MAX_ARM_VISITS} steps");
            let error = Diagnostic::new(Code::Limit, message, *span, "the limit is passed here");
            return report.add(error.hint("share a block that repeats in a `sequence`"));
        }
    }
    if any && report.errors.is_empty() {
        report.errors.extend(crate::lower::order::of(graph).err().map(|error| *error));
    }
}

/// The first thing that two of a block's arms reach.
fn shared(graph: &Graph, arms: &[Chain], fuel: &mut usize) -> Option<Diagnostic> {
    // The first way to each thing, outside and inside a `finally`.
    let (mut ways, mut first) = (Vec::<Way>::new(), HashMap::<(Thing, bool), usize>::new());
    for (arm, chain) in arms.iter().enumerate() {
        let mut pending = VecDeque::from([(chain, None)]);
        while let Some((chain, from)) = pending.pop_front() {
            for part in chain.parts() {
                *fuel = fuel.checked_sub(1)?;
                let (thing, span) = match (part, part.link()) {
                    (_, Some(link)) => (Thing::Node(link.node), link.span),
                    (
                        Part::Step(Step { action: Action::Task(call), span, .. })
                        | Part::CleanUp(Step { action: Action::Task(call), span, .. }),
                        _,
                    ) => (Thing::Task(call.task), *span),
                    _ => continue,
                };
                let way = Way { thing, arm, span, from, cleans_up: matches!(part, Part::CleanUp(_)) };
                let rivals = [false, !way.cleans_up].into_iter().filter_map(|kind| first.get(&(thing, kind)));
                if let Some(&rival) = rivals.into_iter().find(|&&rival| ways[rival].arm != arm) {
                    return Some(clash(graph, &ways, [way, ways[rival]]));
                }
                if *first.entry((thing, way.cleans_up)).or_insert(ways.len()) == ways.len() {
                    if let Thing::Node(node) = thing {
                        pending.extend(graph.chains(node).into_iter().map(|chain| (chain, Some(ways.len()))));
                    }
                    ways.push(way);
                }
            }
        }
    }
    None
}

fn clash(graph: &Graph, ways: &[Way], both: [Way; 2]) -> Diagnostic {
    let name = |way: &Way| match way.thing {
        Thing::Task(task) => graph.interface.tasks[task].name.as_str(),
        Thing::Node(node) => graph.name(node).0,
    };
    let says = |way: &Way| match way.from {
        None => format!("arm {} leads to `{}`", way.arm + 1, name(way)),
        Some(from) => format!("in arm {}, `{}` leads to `{}`", way.arm + 1, name(&ways[from]), name(way)),
    };
    let message = format!("two arms of one block can run `{}` at once", name(&both[0]));
    let error = Diagnostic::new(Code::SharedByArms, message, both[0].span, says(&both[0]));
    let paths = both.iter().flat_map(|way| std::iter::successors(Some(way), |way| Some(&ways[way.from?])).take(SHOWN));
    let hint = match both[0].thing {
        Thing::Task(_) => "an agent runs a task once at a time; give each arm a task of its own",
        Thing::Node(_) => "give each arm a sequence or a choice of its own, or run this one before or after the block",
    };
    paths.skip(1).fold(error, |error, way| error.label(way.span, says(way))).hint(hint)
}
