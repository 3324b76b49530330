//! Finds each copy of a node that the root reaches, an order in which every arrow points forwards, and their levels.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::check::limits::{MAX_NODES, MAX_STEPS, MAX_STRANDS};
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::{Action, Chain, Graph, Node};
use crate::source::Span;

/// The arms that lead to a strand.
pub(crate) type Arms = Vec<u32>;

pub(crate) struct Order {
    /// In source order.
    pub strands: Vec<Arms>,
    /// Each copy of a node, with its strand and the first of that strand's levels that is free in it.
    pub copies: Vec<(Node, Arms, usize)>,
}

#[derive(Clone)]
struct Arrow {
    to: (Node, Arms),
    level: usize,
    span: Span,
}

#[derive(Default)]
struct Survey {
    strands: BTreeSet<Arms>,
    arrows: Vec<Arrow>,
    /// The first block past the limit on strands.
    excess: Option<Span>,
}

/// A loop has a frame, and each round another.
const LOOP_LEVELS: usize = 2;

/// Whether a sequence has a frame of its own.
pub(super) fn has_frame(sequence: &crate::graph::Sequence) -> bool {
    !sequence.params.is_empty() || !sequence.chain.finally.is_empty()
}

/// # Errors
/// If arms make too many strands or copies, which the checks ask before a graph is lowered.
pub(crate) fn of(graph: &Graph) -> Result<Order, Box<Diagnostic>> {
    let limit = |message: String, span| {
        let error = Diagnostic::new(Code::Limit, message, span, "the limit is passed here");
        Box::new(
            error.hint("a sequence or a choice is generated once for each arm that it can run in; nest fewer blocks"),
        )
    };
    let mut survey = Survey { strands: BTreeSet::from([Arms::new()]), ..Survey::default() };
    survey.chain(&graph.root, &Arms::new(), 0);
    let (from_root, mut waiting, mut size) = (survey.arrows.clone(), HashMap::<_, usize>::new(), 0);
    while let Some(Arrow { to, span, .. }) = survey.arrows.pop().filter(|_| survey.excess.is_none()) {
        let arrivals = waiting.entry(to.clone()).or_default();
        *arrivals += 1;
        if *arrivals == 1 {
            survey.node(graph, &to, 0);
            size += graph.chains(to.0).into_iter().map(|chain| 1 + chain.parts().len()).sum::<usize>();
            if !to.1.is_empty() && size > MAX_STEPS + MAX_NODES {
                return Err(limit(
                    format!("with its arms, the graph has more than the limit of {MAX_STEPS} steps"),
                    span,
                ));
            }
        }
    }
    if let Some(span) = survey.excess {
        return Err(limit(
            format!("blocks have more than the limit of {MAX_STRANDS} arms inside and beside one another"),
            span,
        ));
    }

    let (mut copies, mut levels, mut arriving) = (Vec::new(), HashMap::new(), VecDeque::from(from_root));
    while let Some(Arrow { to, level, .. }) = arriving.pop_front() {
        let deepest = levels.entry(to.clone()).or_insert(level);
        *deepest = level.max(*deepest);
        let arrivals = waiting.get_mut(&to).expect("the first walk counted every arrow");
        *arrivals -= 1;
        if *arrivals == 0 {
            survey.node(graph, &to, *deepest);
            arriving.extend(survey.arrows.drain(..));
            copies.push((to.0, to.1, *deepest));
        }
    }
    Ok(Order { strands: survey.strands.into_iter().collect(), copies })
}

impl Survey {
    fn node(&mut self, graph: &Graph, (node, arms): &(Node, Arms), level: usize) {
        let own = match *node {
            Node::Sequence(id) => has_frame(&graph.sequences[id]),
            Node::Choice(_) => true,
        };
        graph.chains(*node).into_iter().for_each(|chain| self.chain(chain, arms, level + usize::from(own)));
    }

    fn chain(&mut self, chain: &Chain, arms: &Arms, level: usize) {
        let scope = |chain: &Chain| usize::from(!chain.finally.is_empty());
        for step in &chain.steps {
            match &step.action {
                Action::Do(link) => {
                    self.arrows.push(Arrow { to: (link.node, arms.clone()), level: level + 1, span: link.span })
                }
                Action::Block { body, .. } => self.chain(body, arms, level + 1),
                Action::Loop { body, .. } => self.chain(body, arms, level + LOOP_LEVELS),
                Action::Arms { arms: chains, .. } => {
                    for (arm, chain) in (0..).zip(chains) {
                        let inner = [&arms[..], &[arm]].concat();
                        self.strands.insert(inner.clone());
                        if self.strands.len() > MAX_STRANDS + 1 {
                            return self.excess = self.excess.or(Some(step.span));
                        }
                        self.chain(chain, &inner, scope(chain));
                    }
                }
                action => action.chains().into_iter().for_each(|case| self.chain(case, arms, level + 1 + scope(case))),
            }
            step.otherwise.iter().for_each(|otherwise| self.chain(otherwise, arms, level));
        }
        self.arrows.extend(chain.then.iter().map(|link| Arrow {
            to: (link.node, arms.clone()),
            level,
            span: link.span,
        }));
    }
}
