//! A machine as text, for snapshots and for whoever works on the builder.

use super::form::{Access, Block, Function, Machine, Operation, Shape, Statement, Ty, Value};
use crate::code::{Code, put};
use crate::expr::Kind;
use crate::program::Program;

pub fn text(program: &Program, machine: &Machine) -> String {
    let mut printer = Printer { program, code: Code::new("    ") };
    for (name, value) in machine.constants.iter().flat_map(|group| &group.values) {
        put!(printer.code, "const {name} = {value}");
    }
    for it in &machine.structs {
        put!(
            printer.code,
            "struct {}({})",
            it.name,
            list(&it.fields, |(name, ty)| format!("{name}: {}", type_text(ty)))
        );
    }
    machine.functions.iter().rev().for_each(|function| printer.function(function));
    printer.code.finish()
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

fn type_text(ty: &Ty) -> String {
    match ty {
        Ty::Scalar(kind) => format!("{kind:?}"),
        Ty::Unsigned(width) => format!("{width:?}"),
        Ty::Struct(name) => name.clone(),
        Ty::Array(element, count) => format!("[{}; {count}]", type_text(element)),
        Ty::Runtime(path, types, sizes) => format!("{path}<{}>{sizes:?}", list(types, type_text)),
        Ty::Index | Ty::Status | Ty::Columns(_) => format!("{ty:?}"),
    }
}

struct Printer<'a> {
    program: &'a Program,
    code: Code,
}

impl Printer<'_> {
    fn function(&mut self, Function { name, params, result, role, inline, body, needs, .. }: &Function) {
        let mark = |access: Option<Access>| if access == Some(Access::Changes) { "mut " } else { "" };
        let params = list(params, |param| format!("{}{}: {}", mark(param.lent), param.name, type_text(&param.ty)));
        let needs = list(needs, |(ambient, &access)| format!("{}{}", mark(Some(access)), ambient.name()));
        let result = result.as_ref().map_or(String::new(), |ty| format!(" -> {}", type_text(ty)));
        self.block(&format!("\nfn {name}[{needs}]({params}){result} {role:?} {inline:?}"), body);
    }

    fn block(&mut self, head: &str, block: &Block) {
        put!(self.code, "{head} {{");
        block.iter().for_each(|statement| self.statement(statement));
        self.code.lines("}");
    }

    fn statement(&mut self, statement: &Statement) {
        let values = |values: &[&Value]| list(values, |value| self.value(value));
        let head = match statement {
            Statement::Rare => "rare".to_owned(),
            Statement::Comment(text) => format!("// {}", text.escape_debug()),
            Statement::Let { name, mutable, value, .. } => {
                format!("{} {name} = {}", if *mutable { "var" } else { "let" }, self.value(value))
            }
            Statement::Bind(ambient, value) => format!("bind {} = {}", ambient.name(), self.value(value)),
            Statement::Store(place, value) => format!("{} = {}", self.value(place), self.value(value)),
            Statement::Do(value) => self.value(value),
            Statement::If(condition, ..) => format!("if {}", self.value(condition)),
            Statement::Switch(key, arms, otherwise) => {
                put!(self.code, "switch {} {{", self.value(key));
                arms.iter().for_each(|arm| self.block(&list(&arm.labels, |label| self.value(label)), &arm.body));
                otherwise.iter().take(1).for_each(|_| self.block("else", otherwise));
                return self.code.lines("}");
            }
            Statement::Labelled { label, repeats, .. } => {
                format!("{} {label}", if *repeats { "loop" } else { "block" })
            }
            Statement::Break(label) => format!("break {label}"),
            Statement::For { index, count, .. } => format!("for {index} below {}", self.value(count)),
            Statement::Return(value) => format!("return {}", list(value, |value| self.value(value))),
            Statement::Task { task, args, first, ticket, .. } => {
                let (name, args) = (&self.program.interface.tasks[*task].name, list(args, |arg| self.value(arg)));
                format!("let status = task {name}[{}]({args})", values(&[first, ticket]))
            }
            Statement::Abort { task, ticket, .. } => format!("abort {}", values(&[task, ticket])),
            Statement::Visit(id, _) => format!("visit {}", self.program.interface.lists[*id].name),
            Statement::Sliced(it) => {
                let name = &self.program.interface.lists[it.list].name;
                self.block(&format!("slice {name}"), &it.each);
                self.block("then", &it.batch);
                return self.block("else", &it.otherwise);
            }
            Statement::Report(report) => {
                let pairs = list(&report.pairs, |(_, [input, value])| format!("({})", values(&[input, value])));
                format!("report {} {} [{pairs}]", report.names.join("."), values(&[&report.score, &report.picked]))
            }
            Statement::Lanes(lanes) => {
                let shape = match &lanes.shape {
                    Shape::Batch(count) => format!("lanes({})", self.value(count)),
                    Shape::Best(count) => format!("best({})", self.value(count)),
                    Shape::Pack => "pack".to_owned(),
                    Shape::Queued { neighbours } => if *neighbours { "neighbours" } else { "queued" }.to_owned(),
                };
                format!("let {} = {shape} [{}] where", lanes.name, list(&lanes.results, |value| self.value(value)))
            }
            Statement::Optimised(..) => "if optimised".to_owned(),
        };
        match statement.blocks()[..] {
            [then, otherwise] if !otherwise.is_empty() => {
                self.block(&head, then);
                self.block("else", otherwise);
            }
            [block, ..] => self.block(&head, block),
            [] => self.code.lines(&head),
        }
    }

    fn value(&self, value: &Value) -> String {
        let interface = &self.program.interface;
        match value {
            Value::Literal(Kind::Float, word) => format!("{:?}", word.float()),
            Value::Literal(Kind::Int, word) => word.int().to_string(),
            Value::Literal(Kind::Bool, word) => word.bool().to_string(),
            Value::Literal(Kind::Entity, _) => "none".to_owned(),
            Value::Number(number) => number.to_string(),
            Value::Status(status) => format!("{status:?}"),
            Value::Variant(id, index) => interface.enums[*id].variants[*index].name.clone(),
            Value::Zero(ty) => format!("zero {}", type_text(ty)),
            Value::NoHints | Value::CrowdSize => format!("{value:?}"),
            Value::Constant(name) | Value::Local(name) => name.clone(),
            Value::Ambient(ambient) => ambient.name().to_owned(),
            Value::Slot(slot) => format!("brain.{}", self.program.slots[*slot].place()),
            Value::Column(slot) => format!("brain.{}", self.program.slots[*slot].name),
            Value::Key(cell) => format!("blackboard.{}.{}", interface.keys[cell.key].name, cell.part),
            Value::Field(id, field, part) => {
                format!("record.{}.{part}", interface.lists[*id].fields[*field as usize].name)
            }
            Value::RecordId(_) => "record.id".to_owned(),
            Value::Ask(factor) => format!("ask {}", interface.factors[*factor].name),
            Value::Apply(operation, operands) => {
                let all = list(operands, |operand| self.value(operand));
                let operand = |index: usize| self.value(&operands[index]);
                match operation {
                    Operation::Infix(operator) => format!("({} {} {})", operand(0), operator.sign(), operand(1)),
                    Operation::Member(name) => format!("{all}.{name}"),
                    Operation::Index => format!("{}[{}]", operand(0), operand(1)),
                    Operation::Array(_) => format!("[{all}]"),
                    Operation::Convert(ty) => format!("{}({all})", type_text(ty)),
                    Operation::FromWord(kind) => format!("{kind:?}Of({all})"),
                    Operation::Call(name) => format!("{name}({all})"),
                    Operation::Runtime(name) | Operation::Method(name) => format!("{name}({all})"),
                    Operation::Select(_) => format!("select({all})"),
                    Operation::ToWord(_) => format!("word({all})"),
                    Operation::Lend(_) => format!("&{all}"),
                    Operation::Not | Operation::Negate | Operation::Lane | Operation::Lent | Operation::Numbered => {
                        format!("{operation:?}({all})")
                    }
                }
            }
        }
    }
}
