//! The machine's types and values as C++.

use super::names::{assemble, cell, kind_name, literal, member, name, type_name};
use super::{Printer, Setting};
use crate::expr::{Kind, Word};
use crate::interface::Type;
use crate::machine::form::{Operation, Operator, Ty, Value};
use crate::program::SlotType;

pub(super) fn ty(of: &Ty) -> String {
    match of {
        Ty::Scalar(Kind::Entity) => "Entity".into(),
        Ty::Scalar(kind) => kind_name(*kind).into(),
        Ty::Unsigned(SlotType::U8) => "std::uint8_t".into(),
        Ty::Unsigned(SlotType::U16) => "std::uint16_t".into(),
        Ty::Unsigned(SlotType::U32) => "std::uint32_t".into(),
        Ty::Unsigned(_) => "std::uint64_t".into(),
        Ty::Index => "std::size_t".into(),
        Ty::Status => "Status".into(),
        Ty::Struct(name) => name.clone(),
        Ty::Array(element, count) => format!("Array<{}, {count}>", ty(element)),
        Ty::Columns(count) => format!("Columns<{count}>"),
        Ty::Runtime(path, types, sizes) => {
            let args: Vec<String> = types.iter().map(ty).chain(sizes.iter().map(usize::to_string)).collect();
            format!("{}<{}>", runtime_name(path), args.join(", "))
        }
    }
}

/// Some of Rust's names are macros or functions of the C library.
fn runtime_name(path: &str) -> &str {
    match path.rsplit("::").next().unwrap_or(path) {
        "abs" => "magnitude",
        "cos" => "cosine",
        "exp2" => "power_of_two",
        "floor" => "round_down",
        "ln" => "logarithm",
        "max" => "greater",
        "min" => "lesser",
        "pow" => "power",
        "remainder" => "int_remainder",
        "sin" => "sine",
        "sqrt" => "square_root",
        same => same,
    }
}

impl Printer<'_> {
    pub(super) fn list<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> String {
        values.into_iter().map(|value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    /// A value of a game's type from its scalars.
    pub(super) fn assemble(&self, of: Type, parts: &[Value]) -> String {
        let interface = &self.program.interface;
        match (of, &parts[0]) {
            _ if of.parts() > 1 => assemble(interface, of, &Vec::from_iter(parts.iter().map(|it| self.value(it)))),
            (Type::Enum(id), Value::Literal(_, word)) => {
                format!("{}::{}", type_name(interface, of), name(&interface.enums[id].variants[word.0 as usize].name))
            }
            (Type::Enum(_), index) => format!("static_cast<{}>({})", type_name(interface, of), self.value(index)),
            (_, value) => self.value(value),
        }
    }

    /// Calls a function of the machine. Its ambients must be at hand under their names.
    pub(super) fn call(&self, function: &str, args: impl IntoIterator<Item = String>) -> String {
        let ambients = self.needs[function].keys().map(|ambient| ambient.name().to_owned());
        let lanes = match self.setting {
            _ if !self.kernels.contains(function) => "",
            Setting::Scalar => "<OneLane>",
            Setting::Kernel => "<Lanes>",
            Setting::Lanes => "<decltype(lane)>",
        };
        format!("{function}{lanes}({})", ambients.chain(args).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn value(&self, value: &Value) -> String {
        let interface = &self.program.interface;
        let scalar = |of, text| if matches!(of, Type::Enum(_)) { format!("int_of({text})") } else { text };
        match value {
            Value::Literal(kind, word) => literal(*kind, *word).replace("usgraph::detail::", ""),
            Value::Number(number) => format!("{number}{}", if *number > i32::MAX as u64 { "u" } else { "" }),
            Value::Status(status) => format!("Status::{status:?}"),
            Value::Variant(id, index) => scalar(
                Type::Enum(*id),
                self.assemble(Type::Enum(*id), &[Value::Literal(Kind::Int, Word(*index as u64))]),
            ),
            Value::Zero(of) => format!("{}()", ty(of)),
            Value::NoHints => format!("Hints(no_hints<{}>)", self.machine.hints),
            Value::Constant(name) | Value::Local(name) => name.clone(),
            Value::Ambient(ambient) => ambient.name().into(),
            Value::CrowdSize => "crowd.size".into(),
            Value::Slot(slot) => format!("brain.{}", self.program.slots[*slot].place()),
            Value::Column(slot) => format!("brain.{}", self.program.slots[*slot].name),
            Value::Key(at) => scalar(interface.keys[at.key].ty, format!("blackboard.{}", cell(interface, *at))),
            Value::Field(list, field, part) => {
                let field = &interface.lists[*list].fields[*field as usize];
                scalar(field.ty, format!("record.{}", member(&field.name, field.ty, *part)))
            }
            Value::RecordId(_) => "record.id".into(),
            Value::Ask(id) => {
                let factor = &interface.factors[*id];
                let record = if factor.of.is_some() { ", record" } else { "" };
                format!("static_cast<float>(game.{}(agent, viewed(blackboard){record}))", name(&factor.name))
            }
            Value::Apply(operation, operands) => self.apply(operation, operands),
        }
    }

    /// The value, to stand beside an operator.
    fn tight(&self, value: &Value) -> String {
        let text = self.value(value);
        let loose =
            matches!(value, Value::Apply(Operation::Infix(_) | Operation::Not | Operation::Select(Kind::Entity), _));
        if loose || text.starts_with('-') { format!("({text})") } else { text }
    }

    fn apply(&self, operation: &Operation, operands: &[Value]) -> String {
        let call = |function: &str| format!("{function}({})", self.list(operands));
        let tight = |index: usize| self.tight(&operands[index]);
        match operation {
            Operation::Not => format!("!{}", tight(0)),
            Operation::Negate => format!("-{}", tight(0)),
            Operation::Infix(operator @ (Operator::Add | Operator::Subtract)) => {
                let term = |value: &Value| match value {
                    Value::Literal(..) => self.tight(value),
                    _ => format!("rounded({})", self.value(value)),
                };
                format!("{} {} {}", term(&operands[0]), operator.sign(), term(&operands[1]))
            }
            Operation::Infix(operator) => format!("{} {} {}", tight(0), operator.sign(), tight(1)),
            Operation::Select(Kind::Entity) => format!("{} ? {} : {}", tight(0), tight(1), tight(2)),
            Operation::Select(Kind::Bool) => call("choose_bool"),
            Operation::Select(_) => call("choose"),
            Operation::Convert(to) if *to == Ty::INT => call("int_of"),
            Operation::Convert(to) => call(&format!("static_cast<{}>", ty(to))),
            Operation::ToWord(Kind::Float) => call("to_bits"),
            Operation::ToWord(_) => call("word_of"),
            Operation::FromWord(Kind::Float) => call("from_bits"),
            Operation::FromWord(Kind::Int) => call("int_of"),
            Operation::FromWord(_) => call("bool_of"),
            Operation::Member(name) => format!("{}.{name}", tight(0)),
            Operation::Index => format!("{}[{}]", tight(0), self.value(&operands[1])),
            Operation::Numbered => call("Entity"),
            Operation::Lane => call("lane.of"),
            Operation::Array(element) => {
                let element = if self.setting == Setting::Kernel { "Word<Lanes>".to_owned() } else { ty(element) };
                format!("Array<{element}, {}>{{{{{}}}}}", operands.len(), self.list(operands))
            }
            Operation::Lend(_) | Operation::Lent => self.list(operands),
            Operation::Call(function) => self.call(function, operands.iter().map(|operand| self.value(operand))),
            Operation::Runtime(path) => call(runtime_name(path)),
            Operation::Method(name) => format!("{}.{name}({})", tight(0), self.list(&operands[1..])),
        }
    }
}
