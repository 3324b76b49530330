//! The inputs of a scoring that runs in vector lanes, one column each.

use super::Out;
use super::scope::Scope;
use super::values::scalar;
use crate::code::put;
use crate::expr::{Exprs, Kind, Op};
use crate::ids::ExprId;

/// More columns than this would take too much of a small stack.
pub(super) const MOST_COLUMNS: usize = 1024;

/// What `roots` read from outside, or from the parts that `outside` accepts. Entities are wider than a lane, so a
/// comparison of them is an input in their place.
pub(super) fn inputs(exprs: &Exprs, roots: &[ExprId], outside: impl Fn(ExprId) -> bool) -> Vec<ExprId> {
    let is_input = |id: ExprId| match exprs.op(id) {
        Op::Const(..) => false,
        Op::Leaf(..) => true,
        op => outside(id) || op.operands().any(|operand| exprs.kind(operand) == Kind::Entity),
    };
    let inner = exprs.needed(roots.iter().copied(), is_input);
    let operands = inner.into_iter().flat_map(|id| exprs.op(id).operands());
    let mut found: Vec<ExprId> = operands.chain(roots.iter().copied()).filter(|&id| is_input(id)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

impl Out<'_> {
    /// A float's column holds its bits, because processors store more integers than floats in a cycle.
    fn holds_bits(&self, id: ExprId) -> bool {
        self.program.exprs.kind(id) == Kind::Float
    }

    pub(super) fn column_type(&self, id: ExprId) -> String {
        format!("[{}; lanes::BATCH]", if self.holds_bits(id) { "u32" } else { scalar(self.program.exprs.kind(id)) })
    }

    pub(super) fn declare_columns(&mut self, columns: &[ExprId]) {
        for &id in columns {
            put!(self, "let mut c{}: {} = [Default::default(); lanes::BATCH];", id.0, self.column_type(id));
        }
    }

    /// Writes the values into their columns at `lane`.
    pub(super) fn fill_columns(&mut self, scope: &mut Scope<'_>, columns: &[ExprId]) {
        for &id in columns {
            let value = scope.value(self, id);
            put!(
                self,
                "c{}[lane] = {};",
                id.0,
                if self.holds_bits(id) { format!("f32::to_bits({value})") } else { value }
            );
        }
    }

    /// A column's value at `lane`.
    pub(super) fn column(&self, id: ExprId) -> String {
        if self.holds_bits(id) { format!("f32::from_bits(c{}[lane])", id.0) } else { format!("c{}[lane]", id.0) }
    }
}
