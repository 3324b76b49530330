//! The bounds of expressions while no input is NaN, and while some conditions are taken to hold.

use foldhash::{HashMap, HashMapExt};

use crate::expr::{Binary, Bounds, Exprs, Kind, Leaf, Op, Unary};
use crate::ids::{ExprId, Table};

/// Operations looked at again under assumptions, in the whole graph. After that the general bounds stand in.
const FUEL: usize = 500_000;
/// Below this every int is a float.
const EXACT: f32 = 16_777_216.0;

pub struct Ranges<'a> {
    exprs: &'a Exprs,
    general: Table<ExprId, Bounds>,
    assumed: HashMap<ExprId, Bounds>,
    /// What follows from the assumptions so far.
    derived: HashMap<ExprId, Bounds>,
    fuel: usize,
}

/// The assumptions cannot all hold.
pub struct Contradiction;

fn truth(holds: bool) -> Bounds {
    Bounds::new(holds.into(), holds.into(), false)
}

fn meet(a: Bounds, b: Bounds) -> Result<Bounds, Contradiction> {
    let (lo, hi, nan) = (a.lo.max(b.lo), a.hi.min(b.hi), a.nan && b.nan);
    match lo <= hi {
        true => Ok(Bounds { lo, hi, nan }),
        false if nan => Ok(a),
        false => Err(Contradiction),
    }
}

/// `Bounds::of`, which also compares ints and knows a number to equal itself.
fn bounds_of(op: Op, operand: impl Fn(ExprId) -> Bounds) -> Bounds {
    let Op::Binary(binary, left, right) = op else { return Bounds::of(op, operand) };
    let (a, b) = (operand(left), operand(right));
    match binary {
        Binary::Equal if left == right && !a.nan => truth(true),
        Binary::IntLess if a.hi < b.lo => truth(true),
        Binary::IntLess if a.lo > b.hi || (a.lo == b.hi && a.lo.abs() < EXACT) => truth(false),
        Binary::Same if a.hi < b.lo || b.hi < a.lo => truth(false),
        Binary::Same if a == b && a.lo == a.hi && a.lo.abs() < EXACT => truth(true),
        _ => Bounds::of(op, operand),
    }
}

impl<'a> Ranges<'a> {
    pub fn new(exprs: &'a Exprs) -> Self {
        let mut general: Table<ExprId, Bounds> = Table::default();
        for id in exprs.ids() {
            let known = exprs.bounds(id);
            general.push(match exprs.op(id) {
                Op::Leaf(_, Leaf::Sum { .. }) => known,
                Op::Leaf(kind, _) if kind != Kind::Entity => Bounds { nan: false, ..known },
                op => meet(known, bounds_of(op, |operand| general[operand])).unwrap_or(known),
            });
        }
        Self { exprs, general, assumed: HashMap::new(), derived: HashMap::new(), fuel: FUEL }
    }

    /// Without the assumptions.
    pub fn general(&self, id: ExprId) -> Bounds {
        self.general[id]
    }

    pub fn forget(&mut self) {
        // Clearing a map takes as long as it has ever been large.
        (self.assumed, self.derived) = Default::default();
    }

    /// Under the assumptions.
    pub fn of(&mut self, root: ExprId) -> Bounds {
        let mut pending = if self.assumed.is_empty() { Vec::new() } else { vec![root] };
        while let Some(&id) = pending.last().filter(|_| self.fuel > 0) {
            let op = self.exprs.op(id);
            if let Some(operand) = op.operands().find(|operand| !self.derived.contains_key(operand)) {
                pending.push(operand);
                self.fuel -= 1;
                continue;
            }
            let known = self.assumed.get(&id).copied().unwrap_or(self.general[id]);
            let bounds = meet(known, bounds_of(op, |operand| self.derived[&operand])).unwrap_or(known);
            self.derived.insert(id, bounds);
            pending.pop();
        }
        self.derived.get(&root).copied().unwrap_or(self.general[root])
    }

    /// Takes a condition to hold, and narrows what it compares.
    pub fn assume(&mut self, condition: ExprId) -> Result<(), Contradiction> {
        let mut pending = vec![(condition, true)];
        while let Some((id, holds)) = pending.pop() {
            if self.of(id) == truth(holds) {
                continue;
            }
            self.narrow(id, truth(holds))?;
            match (self.exprs.op(id), holds) {
                _ if self.fuel == 0 => break,
                (Op::Unary(Unary::Not, inner), _) => pending.push((inner, !holds)),
                (Op::Binary(Binary::And, a, b), true) | (Op::Binary(Binary::Or, a, b), false) => {
                    pending.extend([(b, holds), (a, holds)]);
                }
                (Op::Binary(binary, a, b), _) => self.compare(binary, [a, b], holds)?,
                _ => {}
            }
            self.fuel = self.fuel.saturating_sub(1);
        }
        Ok(())
    }

    fn compare(&mut self, binary: Binary, [a, b]: [ExprId; 2], holds: bool) -> Result<(), Contradiction> {
        let numbers = !self.of(a).nan && !self.of(b).nan;
        match (binary, holds) {
            (Binary::Less | Binary::IntLess, true) => self.order(a, b, true),
            (Binary::LessOrEqual, true) => self.order(a, b, false),
            (Binary::Less | Binary::IntLess, false) if numbers => self.order(b, a, false),
            (Binary::LessOrEqual, false) if numbers => self.order(b, a, true),
            (Binary::Equal | Binary::Same, true) if self.exprs.kind(a) != Kind::Entity => {
                self.order(a, b, false)?;
                self.order(b, a, false)
            }
            _ => Ok(()),
        }
    }

    /// Takes `low` to be below `high`, or at most `high`.
    fn order(&mut self, low: ExprId, high: ExprId, strict: bool) -> Result<(), Contradiction> {
        let (lo, hi) = (self.of(low).lo, self.of(high).hi);
        let whole = |end: f32| f32::from(end.abs() < EXACT);
        let (lo, hi) = match (strict, self.exprs.kind(low)) {
            (false, _) => (lo, hi),
            (true, Kind::Float) => (lo.next_up(), hi.next_down()),
            (true, _) => (lo + whole(lo), hi - whole(hi)),
        };
        self.narrow(low, Bounds { lo: f32::NEG_INFINITY, hi, nan: false })?;
        self.narrow(high, Bounds { lo, hi: f32::INFINITY, nan: false })
    }

    fn narrow(&mut self, id: ExprId, to: Bounds) -> Result<(), Contradiction> {
        let narrowed = meet(self.of(id), to)?;
        self.assumed.insert(id, narrowed);
        self.derived = HashMap::new();
        Ok(())
    }
}
