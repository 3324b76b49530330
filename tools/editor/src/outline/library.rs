//! Adds what a library declares to the outline of a file that uses it.

use std::collections::HashMap;

use super::build::Builder;
use super::{Kind, Library, Part};

impl Builder<'_> {
    /// Without chains, and with evaluators only for a choice that the file extends. Nearer files are imported first, so
    /// what is there already may extend or override a part.
    pub(super) fn import(&mut self, library: &Library) {
        let mut moved = HashMap::new();
        for (index, part) in library.outline.own() {
            let parent = part.parent.and_then(|parent| moved.get(&parent).copied());
            let changed = |&other: &usize| !self.outline[other].prefixes.is_empty() || part.has_prefix("extend");
            if let Some(other) = self.outline.find(&part.id).filter(changed) {
                moved.extend((part.kind == Kind::Choice).then_some((index, other)));
                continue;
            }
            let wanted = match part.kind {
                Kind::Evaluator => parent.is_some_and(|choice| self.outline[choice].library.is_none()),
                Kind::Param | Kind::Field | Kind::Point | Kind::Pair | Kind::When | Kind::While => parent.is_some(),
                kind => kind.is_declaration(),
            };
            if wanted {
                let library = Some(library.path.clone());
                moved.insert(index, self.push(Part { parent, outputs: Vec::new(), library, ..part.clone() }));
            }
        }
    }
}
