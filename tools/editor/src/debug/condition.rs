//! A breakpoint's condition: an expression of the language over an agent's keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use usgraph_compiler::check::Checked;
use usgraph_compiler::expr::{Exprs, Leaf, Op};
use usgraph_compiler::ids::{ExprId, KeyId};
use usgraph_compiler::interface::Interface;
use usgraph_compiler::play::scenario::{Statement, StatementKind};
use usgraph_live::record::words;

use super::recording::{Agent, Cursor};
use crate::Refusal;

const TEST: &str = "a breakpoint's condition";

#[derive(Deserialize)]
pub struct Wording {
    pub text: String,
    /// For a key that has been renamed, what the game may still call it.
    #[serde(default)]
    former: BTreeMap<String, String>,
}

pub struct Condition {
    interface: Interface,
    exprs: Exprs,
    root: ExprId,
    keys: Vec<KeyId>,
    /// For each key, its name and its former one.
    names: Vec<String>,
}

impl Condition {
    pub fn new(Wording { text, former }: &Wording, check: impl FnOnce(&str) -> Checked) -> Result<Self, Refusal> {
        let checked = check(&format!("\ntest \"{TEST}\" {{ expect ({text}\n) }}\n"));
        let error = checked.diagnostics.iter().find(|it| it.is_error()).map(|it| it.message.clone());
        let statements = checked.tests.iter().find(|test| test.name == TEST).map(|test| &test.statements[..]);
        let (Some(graph), Some(&[Statement { kind: StatementKind::Expect(root), .. }])) = (checked.graph, statements)
        else {
            return Err(Refusal::new(error.unwrap_or("This is not a condition.".into())));
        };
        let mut keys = Vec::new();
        for id in graph.exprs.needed([root], |_| false) {
            match graph.exprs.op(id) {
                Op::Leaf(_, Leaf::Key(cell)) => keys.push(cell.key),
                Op::Leaf(..) => return Err(Refusal::new("A breakpoint's condition can read only keys.")),
                _ => {}
            }
        }
        let names = keys.iter().map(|&key| &graph.interface.keys[key].name);
        let names = names.flat_map(|name| [name, former.get(name).unwrap_or(name)]).cloned().collect();
        Ok(Self { interface: graph.interface, exprs: graph.exprs, root, keys, names })
    }

    pub fn graph(&self) -> &str {
        &self.interface.name
    }

    /// The moments among these at whose start it has become true.
    pub fn onsets(&self, agent: &Agent, indexes: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let (mut cursor, mut evaluate) = (Cursor::default(), self.exprs.evaluator(self.root));
        let mut holds = move |index| {
            let values = cursor.keys(agent, index, &self.names);
            let known = self.keys.iter().zip(values.chunks(2)).map(|(&key, values)| {
                words(&self.interface, self.interface.keys[key].ty, values.iter().flatten().next()?).map(|it| (key, it))
            });
            known.collect::<Option<Vec<_>>>().is_some_and(|known| {
                let read = |leaf| match leaf {
                    Leaf::Key(cell) => known.iter().find(|it| it.0 == cell.key).map(|it| it.1[usize::from(cell.part)]),
                    _ => None,
                };
                evaluate(&mut |leaf| read(leaf).unwrap_or_default()).bool()
            })
        };
        let mut held = indexes.start > agent.first && holds(indexes.start - 1);
        indexes.filter(move |&index| {
            let now = holds(index);
            !std::mem::replace(&mut held, now) && now
        })
    }
}
