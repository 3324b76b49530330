//! Finishes a machine's functions: drops those that nothing calls, puts the rest in order, and finds what each needs.

use foldhash::HashMap;

use super::form::{Access, Ambient, Block, Function, Inline, Needs, Operation, Role, Shape, Statement, Value};
use crate::interface::Interface;

/// In values, of a function that `Inline::IfSmall` inlines.
const SMALL: usize = 400;

pub(super) fn link(interface: &Interface, mut functions: Vec<Function>) -> Vec<Function> {
    let mut pending: Vec<(String, bool)> = Vec::new();
    pending.extend(functions.iter().filter(|it| it.role == Role::Entry).map(|it| (it.name.clone(), false)));
    let mut waiting: HashMap<String, Function> = functions.drain(..).map(|it| (it.name.clone(), it)).collect();
    let mut linker = Linker { interface, linked: HashMap::default(), size: 0 };
    while let Some((name, ready)) = pending.pop() {
        if linker.linked.contains_key(&name) {
            continue;
        }
        let function = waiting.get_mut(&name).expect("every function that is called has been defined");
        if ready {
            linker.function(function);
            functions.extend(waiting.remove(&name));
            continue;
        }
        pending.push((name, true));
        let first = pending.len();
        each_value(&function.body, &mut |value| {
            if let Value::Apply(Operation::Call(callee), _) = value {
                pending.push((callee.clone(), false));
            }
        });
        pending[first..].reverse();
    }
    functions
}

/// Visits every value of a block, and every part of one.
pub fn each_value<'a>(block: &'a Block, visit: &mut dyn FnMut(&'a Value)) {
    fn parts<'a>(value: &'a Value, visit: &mut dyn FnMut(&'a Value)) {
        visit(value);
        if let Value::Apply(_, operands) = value {
            operands.iter().for_each(|operand| parts(operand, visit));
        }
    }
    for statement in block {
        statement.values(&mut |value| parts(value, visit));
        statement.blocks().into_iter().for_each(|block| each_value(block, visit));
    }
}

/// Whether anything in a block leaves this label.
pub fn breaks(block: &Block, label: &str) -> bool {
    let leaves = |statement: &Statement| matches!(statement, Statement::Break(left) if left == label);
    block.iter().any(|statement| leaves(statement) || statement.blocks().iter().any(|block| breaks(block, label)))
}

/// The blocks of a statement, borrowed as it is.
macro_rules! blocks {
    ($statement:expr, $($borrow:tt)*) => {
        match $statement {
            Statement::If(_, a, b) | Statement::Optimised(a, b) => vec![a, b],
            Statement::Switch(_, arms, rest) => arms.into_iter().map(|arm| $($borrow)* arm.body).chain([rest]).collect(),
            Statement::Labelled { body, .. } | Statement::For { body, .. } | Statement::Visit(_, body) => vec![body],
            Statement::Lanes(lanes) => vec![$($borrow)* lanes.body],
            Statement::Sliced(it) => vec![$($borrow)* it.each, $($borrow)* it.batch, $($borrow)* it.otherwise],
            _ => Vec::new(),
        }
    };
}

impl Statement {
    pub fn blocks(&self) -> Vec<&Block> {
        blocks!(self, &)
    }

    /// Visits its own values, without those of its blocks.
    fn values<'a>(&'a self, visit: &mut dyn FnMut(&'a Value)) {
        use Statement::*;
        match self {
            Sliced(_) | Comment(_) | Rare | Labelled { .. } | Break(_) | Return(None) | Visit(..) | Optimised(..) => {}
            Let { value, .. } | Bind(_, value) | Do(value) | Return(Some(value)) => visit(value),
            If(value, ..) | Switch(value, ..) | For { count: value, .. } => visit(value),
            Store(a, b) | Abort { task: a, ticket: b, .. } => [a, b].into_iter().for_each(visit),
            Task { args, first, ticket, .. } => args.iter().chain([first, ticket]).for_each(visit),
            Report(it) => {
                let (pairs, id) = (it.pairs.iter().flat_map(|(_, values)| values), it.record.iter().map(|(_, id)| id));
                pairs.chain(id).chain([&it.score, &it.picked]).for_each(visit);
            }
            Lanes(lanes) => {
                if let Shape::Batch(count) | Shape::Best(count) = &lanes.shape {
                    visit(count);
                }
                lanes.results.iter().for_each(visit);
            }
        }
    }
}

struct Linker<'a> {
    interface: &'a Interface,
    /// Each finished function's needs, and what a call of it adds to a caller's size.
    linked: HashMap<String, (Needs, usize)>,
    size: usize,
}

fn need(needs: &mut Needs, ambients: &[Ambient], access: Access) {
    for &ambient in ambients {
        let known = needs.entry(ambient).or_insert(access);
        *known = access.max(*known);
    }
}

const SENSING: [Ambient; 3] = [Ambient::Game, Ambient::Agent, Ambient::Blackboard];

impl Linker<'_> {
    fn function(&mut self, function: &mut Function) {
        self.size = 0;
        function.needs = self.block(&mut function.body);
        if function.inline == Inline::IfSmall {
            function.inline = if self.size <= SMALL { Inline::Always } else { Inline::Never };
        }
        let size = if function.inline == Inline::Always { self.size } else { 0 };
        self.linked.insert(function.name.clone(), (function.needs.clone(), size));
    }

    /// Goes from the end, so that it can drop a `Bind` that nothing needs.
    fn block(&mut self, block: &mut Block) -> Needs {
        let mut needs = Needs::new();
        for index in (0..block.len()).rev() {
            if let Statement::Bind(ambient, _) = block[index]
                && needs.remove(&ambient).is_none()
            {
                block.remove(index);
            } else {
                self.statement(&mut block[index], &mut needs);
            }
        }
        needs
    }

    fn statement(&mut self, statement: &mut Statement, needs: &mut Needs) {
        let given: &[Ambient] = match statement {
            Statement::Visit(list, _) => &[Ambient::Record(*list)],
            Statement::Sliced(sliced) => &[Ambient::Record(sliced.list)],
            Statement::Lanes(lanes) if matches!(lanes.shape, Shape::Queued { .. }) => {
                need(needs, &[Ambient::Crowd], Access::Changes);
                &[Ambient::Brain, Ambient::Blackboard]
            }
            _ => &[],
        };
        let mut inner = Needs::new();
        for block in blocks!(&mut *statement, &mut) {
            self.block(block).into_iter().for_each(|(ambient, access)| need(&mut inner, &[ambient], access));
        }
        statement.values(&mut |value| self.value(value, Access::Reads, &mut inner));
        inner
            .into_iter()
            .filter(|it| !given.contains(&it.0))
            .for_each(|(ambient, access)| need(needs, &[ambient], access));
        if let Statement::Abort { step: Some(_), .. } = statement {
            need(needs, &[Ambient::Brain], Access::Changes);
        }
        match statement {
            Statement::Store(place, _) => self.value(place, Access::Changes, needs),
            Statement::Bind(Ambient::Brain | Ambient::Blackboard, _) => need(needs, &[Ambient::Crowd], Access::Changes),
            Statement::Task { .. } | Statement::Abort { .. } => {
                need(needs, &[Ambient::Game, Ambient::Blackboard], Access::Changes);
                need(needs, &[Ambient::Agent, Ambient::Dt], Access::Reads);
            }
            Statement::Visit(..) | Statement::Sliced(_) => need(needs, &SENSING, Access::Reads),
            Statement::Report(_) => need(needs, &[Ambient::Report], Access::Reads),
            _ => {}
        }
    }

    fn value(&mut self, value: &Value, access: Access, needs: &mut Needs) {
        self.size += 1;
        match value {
            Value::Ambient(ambient) => need(needs, &[*ambient], access),
            Value::CrowdSize => need(needs, &[Ambient::Crowd], Access::Reads),
            Value::Slot(_) | Value::Column(_) => need(needs, &[Ambient::Brain], access),
            Value::Key(_) => need(needs, &[Ambient::Blackboard], access),
            Value::Field(list, ..) | Value::RecordId(list) => need(needs, &[Ambient::Record(*list)], access),
            Value::Ask(factor) => {
                need(needs, &SENSING, Access::Reads);
                need(needs, self.interface.factors[*factor].of.map(Ambient::Record).as_slice(), Access::Reads);
            }
            Value::Apply(operation, operands) => {
                if let Operation::Call(callee) = operation {
                    let (theirs, size) = &self.linked[callee];
                    for (&ambient, &access) in theirs {
                        need(needs, &[ambient], if ambient == Ambient::Hints { Access::Reads } else { access });
                    }
                    self.size += size;
                }
                for (index, operand) in operands.iter().enumerate() {
                    let access = match operation {
                        Operation::Lend(access) => *access,
                        Operation::Member(_) | Operation::Index if index == 0 => access,
                        _ => Access::Reads,
                    };
                    self.value(operand, access, needs);
                }
            }
            _ => {}
        }
    }
}
