//! Prints expressions as constants in the block of code that is being written.

use std::collections::{HashMap, HashSet};

use super::names::{cell, kind_name, literal, member, name, record_type};
use super::sharing::Sharing;
use crate::code::{Code, put};
use crate::expr::{Binary, Kind, Leaf, Op, Reading, Unary};
use crate::graph::{Assignments, Duration};
use crate::ids::{ExprId, ListId, SlotId};
use crate::interface::{Cell, Type};
use crate::program::Program;

/// An operation with one user is written inside that user, up to this many characters.
const NESTED: usize = 56;

/// Writes the members of `Run`, where `state`, `blackboard`, `game` and `agent` are in scope.
pub struct Writer<'a> {
    pub program: &'a Program,
    pub sharing: &'a Sharing,
    pub code: &'a mut Code,
    /// The constants in scope, in the order of their declarations.
    declared: Vec<ExprId>,
    in_scope: HashSet<ExprId>,
}

/// C++ for a value, and whether it needs parentheses beside an operator.
struct Text(String, bool);

impl<'a> Writer<'a> {
    pub fn new(program: &'a Program, sharing: &'a Sharing, code: &'a mut Code) -> Self {
        Self { program, sharing, code, declared: Vec::new(), in_scope: HashSet::new() }
    }

    /// Writes `open`, a body whose constants are forgotten after it, and `close`.
    pub fn block(&mut self, open: &str, close: &str, body: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        self.code.lines(open);
        body(self);
        self.code.lines(close);
        for id in self.declared.drain(outer..) {
            self.in_scope.remove(&id);
        }
    }

    /// Declares `memo`, if these expressions need one.
    pub fn memo(&mut self, roots: impl IntoIterator<Item = ExprId>) {
        if roots.into_iter().any(|id| self.sharing.remembers(id)) {
            self.code.lines("[[maybe_unused]] Memo memo;");
        }
    }

    /// Writes a visit of the list, in which `record` is in scope. `body` may `return` to go on to the next.
    pub fn visit(&mut self, list: ListId, roots: &[ExprId], body: impl FnOnce(&mut Self)) {
        let interface = &self.program.interface;
        let (method, record) = (name(&interface.lists[list].name), record_type(interface, list));
        self.block(
            &format!("game.{method}(agent, view(), [&]([[maybe_unused]] const {record}& record) {{"),
            "});",
            |w| {
                if roots.iter().any(|&id| w.sharing.remembers(id)) {
                    w.code.lines("[[maybe_unused]] RecordMemo record_memo;");
                }
                body(w);
            },
        );
    }

    /// Declares the parts of these expressions that are the same for every record and ask the game nothing.
    pub fn hoist(&mut self, roots: &[ExprId]) {
        let exprs = &self.program.exprs;
        let fixed = |id| !exprs.reads(id).record && !exprs.reads(id).senses;
        let whole = |id| fixed(id) || self.in_scope.contains(&id) || self.sharing.kept.contains(&id);
        let varying = exprs.needed(roots.iter().copied(), whole);
        let operands = varying.into_iter().flat_map(|id| exprs.op(id).operands());
        let parts: Vec<ExprId> = operands.chain(roots.iter().copied()).filter(|&id| fixed(id)).collect();
        self.values(&parts);
    }

    pub fn value(&mut self, root: ExprId) -> String {
        self.values(&[root]).remove(0)
    }

    /// Declares what is needed, and gives a name or a literal for each root.
    pub fn values(&mut self, roots: &[ExprId]) -> Vec<String> {
        let exprs = &self.program.exprs;
        let ready = |w: &Self, id| w.in_scope.contains(&id) || exprs.constant(id).is_some();
        let mut needed = exprs.needed(roots.iter().copied(), |id| ready(self, id) || self.sharing.kept.contains(&id));
        needed.extend(needed.clone().iter().flat_map(|&id| exprs.op(id).operands()).chain(roots.iter().copied()));
        needed.sort();
        needed.dedup();
        needed.retain(|&id| !ready(self, id));

        let named: HashSet<ExprId> = roots.iter().copied().collect();
        let mut nested = HashMap::new();
        for id in needed {
            let text = if self.sharing.kept.contains(&id) { self.recall(id) } else { self.operation(id, &mut nested) };
            if self.sharing.has_one_user(id) && !named.contains(&id) && text.0.len() <= NESTED {
                nested.insert(id, text);
            } else {
                put!(self.code, "const {} v{} = {};", kind_name(exprs.kind(id)), id.0, text.0);
                self.declared.push(id);
                self.in_scope.insert(id);
            }
        }
        roots.iter().map(|&id| self.atom(id)).collect()
    }

    fn atom(&self, id: ExprId) -> String {
        let exprs = &self.program.exprs;
        exprs.constant(id).map_or_else(|| format!("v{}", id.0), |word| literal(exprs.kind(id), word))
    }

    fn recall(&self, id: ExprId) -> Text {
        let of_record = if self.program.exprs.reads(id).record { ", record, record_memo" } else { "" };
        Text(format!("{}(memo{of_record})", self.function_name(id)), false)
    }

    fn function_name(&self, id: ExprId) -> String {
        let interface = &self.program.interface;
        match self.program.exprs.op(id) {
            Op::Leaf(_, Leaf::Factor(factor) | Leaf::RecordFactor(factor)) => {
                format!("factor_{}", name(&interface.factors[factor].name))
            }
            Op::Leaf(_, Leaf::Count(list)) => format!("count_of_{}", name(&interface.lists[list].name)),
            _ => format!("shared_{}", id.0),
        }
    }

    /// Declares what a scoring keeps, and the functions that work each out when it is first needed.
    pub fn kept_values(&mut self) {
        let exprs = &self.program.exprs;
        for (memo, of_record) in [("Memo", false), ("RecordMemo", true)] {
            put!(self.code, "struct {memo} {{");
            for &id in self.sharing.kept.iter().filter(|&&id| exprs.reads(id).record == of_record) {
                put!(self.code, "Once<{}> v{};", kind_name(exprs.kind(id)), id.0);
            }
            self.code.lines("};\n");
        }
        for &id in &self.sharing.kept {
            let head = format!("{} {}([[maybe_unused]] Memo& memo", kind_name(exprs.kind(id)), self.function_name(id));
            let open = if exprs.reads(id).record {
                let head = format!("template <class Item>\n{head}, const Item& record, RecordMemo& record_memo) {{");
                format!("{head}\nreturn record_memo.v{}.get([&] {{", id.0)
            } else {
                format!("{head}) {{\nreturn memo.v{}.get([&] {{", id.0)
            };
            self.block(&open, "});\n}\n", |w| {
                if let Op::Leaf(_, Leaf::Count(list)) = exprs.op(id) {
                    w.code.lines("std::int32_t count = 0;");
                    w.visit(list, &[], |w| w.code.lines("count += count < INT32_MAX ? 1 : 0;"));
                    return w.code.lines("return count;");
                }
                w.values(&exprs.op(id).operands().collect::<Vec<_>>());
                let text = w.operation(id, &mut HashMap::new()).0;
                put!(w.code, "return {text};");
            });
        }
    }

    fn operation(&self, id: ExprId, nested: &mut HashMap<ExprId, Text>) -> Text {
        let exprs = &self.program.exprs;
        let op = exprs.op(id);
        let operands: Vec<Text> =
            op.operands().map(|id| nested.remove(&id).unwrap_or_else(|| Text(self.atom(id), false))).collect();
        let tight = |at: usize| if operands[at].1 { format!("({})", operands[at].0) } else { operands[at].0.clone() };
        let call = |function: &str| {
            Text(format!("{function}({})", operands.iter().map(|text| &*text.0).collect::<Vec<_>>().join(", ")), false)
        };
        let infix = |operator: &str| Text(format!("{} {operator} {}", tight(0), tight(1)), true);
        match op {
            Op::Const(..) => Text(self.atom(id), false),
            Op::Leaf(_, leaf) => self.leaf(leaf),
            Op::Unary(unary, _) => match unary {
                Unary::Negate => Text(format!("-{}", tight(0)), true),
                Unary::Not => Text(format!("!{}", tight(0)), true),
                Unary::Abs => call("magnitude"),
                Unary::Floor => call("round_down"),
                Unary::Sqrt => call("square_root"),
                Unary::Exp2 => call("power_of_two"),
                Unary::Ln => call("logarithm"),
                Unary::Sin => call("sine"),
                Unary::Cos => call("cosine"),
                Unary::ToFloat => call("static_cast<float>"),
                Unary::ToInt => call("to_int"),
            },
            Op::Binary(binary, a, b) => match binary {
                Binary::Add | Binary::Subtract => {
                    let [left, right] = [(a, 0), (b, 1)].map(|(id, at)| match exprs.constant(id) {
                        Some(_) => operands[at].0.clone(),
                        None => format!("rounded({})", operands[at].0),
                    });
                    Text(format!("{left} {} {right}", if binary == Binary::Add { '+' } else { '-' }), true)
                }
                Binary::Multiply => infix("*"),
                Binary::Divide => infix("/"),
                Binary::Min => call(if exprs.bounds(b).nan { "lesser" } else { "at_most" }),
                Binary::Max => call(if exprs.bounds(b).nan { "greater" } else { "at_least" }),
                Binary::Pow => call("power"),
                Binary::Less => infix("<"),
                Binary::LessOrEqual => infix("<="),
                Binary::Equal => infix("=="),
                Binary::IntAdd => call("int_add"),
                Binary::IntSubtract => call("int_subtract"),
                Binary::IntMultiply => call("int_multiply"),
                Binary::IntRemainder => call("int_remainder"),
                // Calls, since compilers warn of comparisons that they can decide.
                Binary::IntLess => call("int_less"),
                Binary::Same => call("same"),
                Binary::And => infix("&&"),
                Binary::Or => infix("||"),
            },
            Op::Select(..) if exprs.kind(id) == Kind::Float => call("choose"),
            Op::Select(..) => Text(format!("{} ? {} : {}", tight(0), tight(1), tight(2)), true),
        }
    }

    fn leaf(&self, leaf: Leaf) -> Text {
        let interface = &self.program.interface;
        let scalar =
            |ty, text| if matches!(ty, Type::Enum(_)) { format!("static_cast<std::int32_t>({text})") } else { text };
        let ask = |factor, record| {
            format!("static_cast<float>(game.{}(agent, view(){record}))", name(&interface.factors[factor].name))
        };
        let text = match leaf {
            Leaf::Key(at) => scalar(interface.keys[at.key].ty, format!("blackboard.{}", cell(interface, at))),
            Leaf::Factor(factor) => ask(factor, ""),
            Leaf::RecordFactor(factor) => ask(factor, ", record"),
            Leaf::RecordId(_) => "record.id".into(),
            Leaf::Field { list, field, part } => {
                let field = &interface.lists[list].fields[field as usize];
                scalar(field.ty, format!("record.{}", member(&field.name, field.ty, part)))
            }
            Leaf::Draw(number) => format!("draw_{number}"),
            Leaf::Slot(slot, Reading::Value) => self.slot(slot),
            Leaf::Slot(slot, Reading::Is(number)) => format!("holds({}, {number})", self.slot(slot)),
            Leaf::Slot(slot, Reading::Seconds) => format!("seconds({})", self.slot(slot)),
            Leaf::Slot(slot, Reading::SecondsSince) => format!("seconds_since({})", self.slot(slot)),
            Leaf::Count(_) | Leaf::X | Leaf::History { .. } => {
                unreachable!("counts are kept, and lowering removes the rest")
            }
        };
        Text(text, false)
    }

    pub fn slot(&self, slot: SlotId) -> String {
        format!("state.{}", self.program.slots[slot].name)
    }

    fn draws(&mut self, count: u32) {
        for number in 0..count {
            let random = self.slot(self.program.state.random.expect("a program that draws has a random state"));
            put!(self.code, "[[maybe_unused]] const float draw_{number} = draw({random});");
        }
    }

    /// Writes a scalar to the blackboard.
    pub fn write(&mut self, to: Cell, value: &str) {
        let interface = &self.program.interface;
        let value = match interface.keys[to.key].ty {
            ty @ Type::Enum(_) => super::names::assemble(interface, ty, &[value.to_owned()]),
            _ => value.to_owned(),
        };
        put!(self.code, "blackboard.{} = {value};", cell(interface, to));
    }

    pub fn assign(&mut self, assignments: &Assignments) {
        let roots: Vec<ExprId> = assignments.writes.iter().map(|&(_, id)| id).collect();
        self.draws(assignments.draws);
        self.memo(roots.iter().copied());
        for (&(to, _), value) in assignments.writes.iter().zip(self.values(&roots)) {
            self.write(to, &value);
        }
    }

    pub fn start_timer(&mut self, slot: SlotId, duration: Duration) {
        let timer = self.slot(slot);
        match duration {
            Duration::Fixed(micros) => put!(self.code, "{timer} = {micros}u;"),
            Duration::Computed { seconds, draws } => self.block("{", "}", |w| {
                w.draws(draws);
                w.memo([seconds]);
                let seconds = w.value(seconds);
                put!(w.code, "{timer} = duration_micros({seconds});");
            }),
        }
    }
}
