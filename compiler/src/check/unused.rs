//! Warns of what a graph's own file declares and nothing uses. A library may hold more than any one graph needs.

use super::files::MAIN;
use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::{Graph, Node};
use crate::index::{DefinitionKind, Index};

/// Call this before the tests are checked: a name that only a test uses is unused.
pub fn warn(graph: &Graph, unreached: &[Node], index: &Index, report: &mut Report) {
    for &node in unreached {
        let (name, span) = graph.name(node);
        if span.file == MAIN && !name.starts_with('_') {
            let kind = if matches!(node, Node::Choice(_)) { "choice" } else { "sequence" };
            let message = format!("the root cannot reach the {kind} `{name}`");
            let warning = Diagnostic::new(Code::Unreachable, message, span, "checked, but never generated");
            report.add(warning.hint("lead an arrow to it, remove it, or begin its name with `_`"));
        }
    }
    let mut used = vec![false; index.definitions.len()];
    for reference in &index.references {
        used[reference.definition] = true;
    }
    for (definition, _) in index.definitions.iter().zip(used).filter(|(_, used)| !used) {
        let kind = match definition.kind {
            DefinitionKind::Key => "key",
            DefinitionKind::Event => "event",
            DefinitionKind::Factor => "factor",
            DefinitionKind::Curve => "curve",
            DefinitionKind::Task => "task",
            _ => continue,
        };
        if definition.name_span.file == MAIN && !definition.name.starts_with('_') {
            let message = format!("the {kind} `{}` is never used", definition.name);
            let warning = Diagnostic::new(Code::Unused, message, definition.name_span, "unused");
            report.add(warning.hint("remove it, or begin its name with `_` to keep it"));
        }
    }
}
