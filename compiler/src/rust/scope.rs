//! Prints expressions. Short parts that are used once stand in place; the others get a `let`.

use foldhash::{HashMap, HashMapExt};

use super::values::{cell_place, literal, part_of, scalar};
use super::{Out, names};
use crate::code::put;
use crate::expr::{Binary, Leaf, Op, Reading, Unary};
use crate::ids::{ExprId, SlotId};
use crate::interface::Type;
use crate::program::Program;

/// A longer part gets a `let`, which also bounds the nesting that rustc sees.
const LONGEST: usize = 56;

/// The values that a block of code has names for.
pub(super) struct Scope<'a> {
    program: &'a Program,
    uses: HashMap<ExprId, u32>,
    names: HashMap<ExprId, String>,
    /// What has been named, in order, so that leaving an inner block can forget it.
    named: Vec<ExprId>,
    /// Whether calls to the game go through the variables of [`Scope::caches`].
    cached: bool,
}

impl<'a> Scope<'a> {
    /// `roots` is everything that will be asked for, as often as it will be.
    pub fn new(program: &'a Program, roots: impl IntoIterator<Item = ExprId>) -> Self {
        let roots: Vec<ExprId> = roots.into_iter().collect();
        let mut uses = HashMap::new();
        let needed = program.exprs.needed(roots.iter().copied(), |_| false);
        for id in needed.into_iter().flat_map(|id| program.exprs.op(id).operands()).chain(roots) {
            *uses.entry(id).or_default() += 1;
        }
        Self { program, uses, names: HashMap::new(), named: Vec::new(), cached: false }
    }

    pub fn name(&mut self, id: ExprId, name: String) {
        self.names.insert(id, name);
        self.named.push(id);
    }

    /// Runs `inside` for an inner block, whose names are then forgotten.
    pub fn block(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.named.len();
        inside(self);
        for id in self.named.drain(outer..) {
            self.names.remove(&id);
        }
    }

    /// Declares a variable for each answer of the game that `roots` may ask for: those about a record, or the others.
    pub fn caches(&mut self, out: &mut Out<'_>, roots: impl IntoIterator<Item = ExprId>, of_record: bool) {
        let exprs = &self.program.exprs;
        self.cached = true;
        for id in exprs.needed(roots, |id| !exprs.reads(id).senses) {
            if matches!(exprs.op(id), Op::Leaf(..)) && exprs.reads(id).record == of_record {
                put!(out, "let mut asked{}: Option<{}> = None;", id.0, scalar(exprs.kind(id)));
            }
        }
    }

    /// Gives the value a name, unless it has one or is a constant.
    pub fn bind(&mut self, out: &mut Out<'_>, id: ExprId) {
        if !self.names.contains_key(&id) && self.program.exprs.constant(id).is_none() {
            let text = self.value(out, id);
            if !self.names.contains_key(&id) {
                self.declare(out, id, &text);
            }
        }
    }

    /// Text for the value, after writing the `let`s that it needs.
    pub fn value(&mut self, out: &mut Out<'_>, root: ExprId) -> String {
        let exprs = &self.program.exprs;
        let mut in_place: HashMap<ExprId, (String, bool)> = HashMap::new();
        for id in exprs.needed([root], |id| self.names.contains_key(&id)) {
            let op = exprs.op(id);
            let operand = |id: ExprId, tight: bool| match in_place.get(&id) {
                Some((text, loose)) if *loose && tight => format!("({text})"),
                Some((text, _)) => text.clone(),
                None => self.names[&id].clone(),
            };
            let (text, loose) = self.operation(id, operand);
            let asks = matches!(op, Op::Leaf(..)) && exprs.reads(id).senses;
            let repeated = self.uses.get(&id).is_some_and(|&uses| uses > 1) && !matches!(op, Op::Const(..));
            if asks || repeated || (text.len() > LONGEST && id != root) {
                self.declare(out, id, &text);
            } else {
                in_place.insert(id, (text, loose));
            }
        }
        in_place.remove(&root).map_or_else(|| self.names[&root].clone(), |(text, _)| text)
    }

    fn declare(&mut self, out: &mut Out<'_>, id: ExprId, text: &str) {
        let name = out.labels.variable(id);
        put!(out, "let {name}: {} = {text};", scalar(self.program.exprs.kind(id)));
        self.name(id, name);
    }

    /// The text of one operation, and whether it needs parentheses as an operand.
    pub fn operation(&self, id: ExprId, operand: impl Fn(ExprId, bool) -> String) -> (String, bool) {
        let call = |name: &str| {
            let args: Vec<String> = self.program.exprs.op(id).operands().map(|id| operand(id, false)).collect();
            (format!("{name}({})", args.join(", ")), false)
        };
        match self.program.exprs.op(id) {
            Op::Const(kind, word) => {
                let text = literal(kind, word);
                (text.clone(), text.starts_with('-'))
            }
            Op::Leaf(_, leaf) => {
                let (text, loose) = self.leaf(leaf);
                if self.cached && self.program.exprs.reads(id).senses {
                    return (format!("*asked{}.get_or_insert_with(|| {text})", id.0), true);
                }
                (text, loose)
            }
            Op::Select(..) => call("math::select"),
            Op::Unary(unary, a) => match unary {
                Unary::Negate => (format!("-{}", operand(a, true)), true),
                Unary::Not => (format!("!{}", operand(a, true)), false),
                Unary::ToFloat => (format!("{} as f32", operand(a, true)), true),
                Unary::ToInt => (format!("{} as i32", operand(a, true)), true),
                Unary::Abs => call("f32::abs"),
                Unary::Floor => call("math::floor"),
                Unary::Sqrt => call("math::sqrt"),
                Unary::Exp2 => call("math::exp2"),
                Unary::Ln => call("math::ln"),
                Unary::Sin => call("math::sin"),
                Unary::Cos => call("math::cos"),
            },
            Op::Binary(binary, a, b) => {
                let infix = |sign: &str| (format!("{} {sign} {}", operand(a, true), operand(b, true)), true);
                let never_nan = !self.program.exprs.bounds(b).nan;
                let is_nan = |id| self.program.exprs.constant(id).is_some_and(|word| word.float().is_nan());
                match binary {
                    // rustc warns of a comparison with `NAN`.
                    Binary::Less | Binary::LessOrEqual | Binary::Equal if is_nan(a) || is_nan(b) => {
                        ("false".into(), false)
                    }
                    Binary::Add => infix("+"),
                    Binary::Subtract => infix("-"),
                    Binary::Multiply => infix("*"),
                    Binary::Divide => infix("/"),
                    Binary::Less | Binary::IntLess => infix("<"),
                    Binary::LessOrEqual => infix("<="),
                    Binary::Equal | Binary::Same => infix("=="),
                    Binary::And => infix("&"),
                    Binary::Or => infix("|"),
                    Binary::Min => call(if never_nan { "math::at_most" } else { "math::min" }),
                    Binary::Max => call(if never_nan { "math::at_least" } else { "math::max" }),
                    Binary::Pow => call("math::pow"),
                    Binary::IntAdd => call("i32::wrapping_add"),
                    Binary::IntSubtract => call("i32::wrapping_sub"),
                    Binary::IntMultiply => call("i32::wrapping_mul"),
                    Binary::IntRemainder => call("math::remainder"),
                }
            }
        }
    }

    fn leaf(&self, leaf: Leaf) -> (String, bool) {
        let interface = &self.program.interface;
        let factor = |id| names::value(&interface.factors[id].name);
        let read = |place: String, ty: Type| match ty {
            Type::Enum(_) => (format!("{place} as i32"), true),
            _ => (place, false),
        };
        let slot = |slot: SlotId| format!("brain.{}", self.program.slots[slot].name);
        let text = match leaf {
            Leaf::Key(cell) => return read(cell_place(interface, cell), interface.keys[cell.key].ty),
            Leaf::Field { list, field, part } => {
                let field = &interface.lists[list].fields[field as usize];
                return read(format!("record.{}{}", names::value(&field.name), part_of(field.ty, part)), field.ty);
            }
            Leaf::Slot(id, Reading::Is(number)) => return (format!("{} == {number}", slot(id)), true),
            Leaf::Slot(id, Reading::Value) => slot(id),
            Leaf::Slot(id, Reading::Seconds) => format!("time::seconds({})", slot(id)),
            Leaf::Slot(id, Reading::SecondsSince) => format!("time::seconds_since({})", slot(id)),
            Leaf::RecordId(_) => "Some(record.id)".to_owned(),
            Leaf::Factor(id) => format!("super::Senses::{}(game, agent, blackboard)", factor(id)),
            Leaf::RecordFactor(id) => format!("super::Senses::{}(game, agent, blackboard, &record)", factor(id)),
            Leaf::Count(list) => {
                let visit =
                    format!("super::Senses::{}(game, agent, blackboard, ", names::value(&interface.lists[list].name));
                format!("{{ let mut count = 0_i32; {visit}|_| count = count.saturating_add(1)); count }}")
            }
            Leaf::Draw(index) => format!("draw{index}"),
            Leaf::X | Leaf::History { .. } => unreachable!("lowering leaves none"),
        };
        (text, false)
    }
}
