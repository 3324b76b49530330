//! The machine's statements as instructions.

use super::code::{Op, Register};
use super::functions::{Flattener, Place};
use crate::machine::form::{Arm, Block, Report, Statement, Ty, Value};

impl<'a> Flattener<'a> {
    pub(super) fn block(&mut self, block: &'a Block) {
        let (top, ambients) = (self.top, self.ambients.len());
        for statement in block {
            let before = self.top;
            self.statement(statement);
            if !matches!(statement, Statement::Let { .. } | Statement::Bind(..) | Statement::Task { .. }) {
                self.top = before;
            }
        }
        self.top = top;
        self.ambients.truncate(ambients);
    }

    fn statement(&mut self, statement: &'a Statement) {
        match statement {
            Statement::Comment(_) | Statement::Rare => {}
            Statement::Let { name, ty, value, .. } => {
                let place = self.own(value);
                self.locals.insert(name, (place, ty.clone()));
            }
            Statement::Bind(ambient, value) => {
                let place = self.own(value);
                self.ambients.push((*ambient, place));
            }
            Statement::Store(Value::Key(cell), value) => {
                let operands = [self.scalar(value), self.cell(*cell)];
                self.code.emit(Op::WriteKey, &operands);
            }
            Statement::Store(target, value) => {
                let ((from, _), (to, ty)) = (self.place(value), self.place(target));
                self.copy(to, from, self.size(&ty));
            }
            Statement::Do(value) => _ = self.place(value),
            Statement::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            Statement::Switch(key, arms, otherwise) => self.switch(key, arms, otherwise),
            Statement::Labelled { label, repeats, body } => {
                let [start, exit] = [self.code.label(), self.code.label()];
                self.exits.insert(label, exit);
                self.code.land(start);
                self.block(body);
                if *repeats {
                    self.code.emit(Op::Jump, &[start]);
                }
                self.code.land(exit);
            }
            Statement::Break(label) => self.code.emit(Op::Jump, &[self.exits[&**label]]),
            Statement::For { index, count, body } => self.count(index, count, body),
            Statement::Return(value) => {
                if let Some(value) = value {
                    let (place, ty) = self.place(value);
                    self.copy(self.way_back.1, place, self.size(&ty));
                }
                self.code.emit(Op::Jump, &[self.way_back.0]);
            }
            Statement::Task { task, args, first, ticket, cleanup } => {
                let mut words = vec![self.scalar(first), self.scalar(ticket), self.code.constant(*cleanup)];
                words.extend(args.iter().map(|arg| self.scalar(arg)));
                let operands = [self.code.constant(task.0), self.in_a_row(&words)];
                let status = self.compute(Op::Task, &operands);
                self.locals.insert("status", (Place::At(status), Ty::Status));
            }
            Statement::Abort { task, ticket, .. } => {
                let operands = [self.scalar(task), self.scalar(ticket)];
                self.code.emit(Op::Abort, &operands);
            }
            Statement::Visit(list, body) => {
                let [list, after] = [self.code.constant(list.0), self.code.label()];
                self.code.emit(Op::Visit, &[list, after]);
                self.block(body);
                self.code.emit(Op::Stop, &[]);
                self.code.land(after);
            }
            Statement::Report(report) => self.report(report),
            Statement::Optimised(_, without_vectors) => self.block(without_vectors),
            Statement::Lanes(_) | Statement::Sliced(_) => unreachable!("the machine was built without lanes"),
        }
    }

    /// The value, in variables that nothing else names.
    fn own(&mut self, value: &Value) -> Place {
        let top = self.top;
        match self.place(value) {
            (place @ Place::At(Register::Variable(first)), _) if first >= top => place,
            (place, ty) => {
                let own = Place::At(self.reserve(self.size(&ty)));
                self.copy(own, place, self.size(&ty));
                own
            }
        }
    }

    fn branch(&mut self, condition: &Value, then: &'a Block, otherwise: &'a Block) {
        let [holds, mut next] = [self.scalar(condition), self.code.label()];
        self.code.emit(Op::JumpUnless, &[holds, next]);
        self.block(then);
        if !otherwise.is_empty() {
            let end = self.code.label();
            self.code.emit(Op::Jump, &[end]);
            self.code.land(std::mem::replace(&mut next, end));
            self.block(otherwise);
        }
        self.code.land(next);
    }

    fn count(&mut self, index: &'a str, count: &Value, body: &'a Block) {
        let [zero, one] = [0_u8, 1].map(|number| self.code.constant(number));
        let [counter, start, exit] = [self.compute(Op::Move, &[zero]), self.code.label(), self.code.label()];
        self.locals.insert(index, (Place::At(counter), Ty::Index));
        self.code.land(start);
        let count = self.scalar(count);
        let within = self.compute(Op::Below, &[counter, count]);
        self.code.emit(Op::JumpUnless, &[within, exit]);
        self.block(body);
        self.code.emit(Op::Plus, &[counter, counter, one]);
        self.code.emit(Op::Jump, &[start]);
        self.code.land(exit);
    }

    fn switch(&mut self, key: &Value, arms: &'a [Arm], otherwise: &'a Block) {
        let [key, other, end] = [self.scalar(key), self.code.label(), self.code.label()];
        let starts: Vec<Register> = arms.iter().map(|_| self.code.label()).collect();
        let cases = arms.iter().zip(&starts).flat_map(|(arm, &start)| arm.labels.iter().map(move |it| (it, start)));
        let number = |label: &Value| self.known(label).expect("a label is a constant").0;
        let mut cases: Vec<(u64, Register)> = cases.map(|(label, start)| (number(label), start)).collect();
        cases.sort_unstable_by_key(|case| case.0);
        self.bisect(key, &cases, other);
        for (arm, start) in arms.iter().zip(starts) {
            self.code.land(start);
            self.block(&arm.body);
            self.code.emit(Op::Jump, &[end]);
        }
        self.code.land(other);
        self.block(otherwise);
        self.code.land(end);
    }

    /// Jumps to the case that has the key, or else to `other`.
    fn bisect(&mut self, key: Register, cases: &[(u64, Register)], other: Register) {
        let Some(&(middle, start)) = cases.get(cases.len() / 2) else { return self.code.emit(Op::Jump, &[other]) };
        let (middle, top) = (self.code.constant(middle), self.top);
        let holds = self.compute(if cases.len() == 1 { Op::Same } else { Op::Below }, &[key, middle]);
        self.top = top;
        if cases.len() == 1 {
            self.code.emit(Op::JumpUnless, &[holds, other]);
            return self.code.emit(Op::Jump, &[start]);
        }
        let ((low, high), upper) = (cases.split_at(cases.len() / 2), self.code.label());
        self.code.emit(Op::JumpUnless, &[holds, upper]);
        self.bisect(key, low, other);
        self.code.land(upper);
        self.bisect(key, high, other);
    }

    fn report(&mut self, Report { names, rank, record, score, picked, pairs }: &Report) {
        let mut words: Vec<Register> = names.iter().map(|name| self.code.name(name)).collect();
        words.push(self.code.constant(*rank as u32));
        words.extend(match record {
            Some((list, id)) => [self.code.name(&self.program.interface.list(*list).name), self.scalar(id)],
            None => [self.code.constant(0_u8); 2],
        });
        words.extend([self.scalar(score), self.scalar(picked)]);
        for (text, [input, value]) in pairs {
            words.extend([self.code.name(text), self.scalar(input), self.scalar(value)]);
        }
        let operands = [self.in_a_row(&words), self.code.constant(pairs.len() as u64)];
        self.code.emit(Op::Report, &operands);
    }
}
