//! Finds the nodes that the root reaches, an order in which every arrow points forwards, and each node's level.

use std::collections::{HashMap, VecDeque};

use crate::graph::{Action, Chain, Graph, Node};

/// Each node with the first level that is free in it.
pub(super) fn of(graph: &Graph) -> Vec<(Node, usize)> {
    let from_root = arrows_of_chain(&graph.root, 0);
    let mut waiting: HashMap<Node, usize> = HashMap::new();
    let mut unseen = from_root.clone();
    while let Some((node, _)) = unseen.pop() {
        let arrivals = waiting.entry(node).or_default();
        *arrivals += 1;
        if *arrivals == 1 {
            unseen.extend(arrows(graph, node, 0));
        }
    }

    let (mut nodes, mut levels) = (Vec::new(), HashMap::new());
    let mut arriving = VecDeque::from(from_root);
    while let Some((node, level)) = arriving.pop_front() {
        let deepest = levels.entry(node).or_insert(level);
        *deepest = level.max(*deepest);
        let arrivals = waiting.get_mut(&node).expect("the first walk counted every arrow");
        *arrivals -= 1;
        if *arrivals == 0 {
            nodes.push((node, *deepest));
            arriving.extend(arrows(graph, node, *deepest));
        }
    }
    nodes
}

fn arrows(graph: &Graph, node: Node, level: usize) -> Vec<(Node, usize)> {
    let inside = level + usize::from(matches!(node, Node::Choice(_)));
    graph.chains(node).into_iter().flat_map(|chain| arrows_of_chain(chain, inside)).collect()
}

fn arrows_of_chain(chain: &Chain, level: usize) -> Vec<(Node, usize)> {
    let mut found = Vec::new();
    for step in &chain.steps {
        if let Action::Do(link) = step.action {
            found.push((link.node, level + 1));
        }
        found.extend(step.otherwise.iter().flat_map(|otherwise| arrows_of_chain(otherwise, level)));
    }
    found.extend(chain.then.map(|link| (link.node, level)));
    found
}
