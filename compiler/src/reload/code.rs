//! The instructions, and the list of them as it is built.
//!
//! Every operand is a register of 64 bits: a constant or a variable. An *address* counts the brain's slots and then the
//! variables. No function calls itself, so its variables have fixed places, and a call is a jump.

use foldhash::HashMap;

use super::writer::Writer;

/// A result goes to the first operand. `reload_code.hpp` has the same list, and says what the operands are. Their
/// numbers are stored, so a new one goes at the end.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(super) enum Op {
    Stop, Jump, JumpUnless, Move, Select, Load, Store, Clear,
    And, Or, Same, Below, Plus, Minus,
    IntLess, IntAdd, IntSubtract, IntMultiply, Remainder, OneMore, ToFloat, ToInt,
    Add, Subtract, Multiply, Divide, Negate, Less, LessOrEqual, Equal,
    Abs, Floor, Sqrt, Exp2, Ln, Sin, Cos, Pow, Min, Max, AtMost, AtLeast,
    Seconds, SecondsSince, Micros, CountDown, CountUp, CountSince, Draw,
    OpenPool, Wants, Offer, Choose, Chosen,
    ReadKey, WriteKey, ReadField, Ask, Visit, Task, Abort, Report,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Register {
    Constant(u32),
    Variable(u32),
}

#[derive(Default)]
pub(super) struct Code {
    instructions: Vec<(Op, Vec<Register>)>,
    constants: Vec<u64>,
    known: HashMap<u64, Register>,
    names: Vec<String>,
    pub variables: u32,
    /// Where each call from the game starts. Its arguments are the first variables, and so is its result.
    pub entries: Vec<u32>,
}

impl Code {
    pub fn here(&self) -> u32 {
        self.instructions.len() as u32
    }

    pub fn emit(&mut self, op: Op, operands: &[Register]) {
        self.instructions.push((op, operands.to_vec()));
    }

    pub fn constant(&mut self, word: impl Into<u64>) -> Register {
        let (word, next) = (word.into(), Register::Constant(self.constants.len() as u32));
        *self.known.entry(word).or_insert_with(|| {
            self.constants.push(word);
            next
        })
    }

    /// A place in the code, which `land` fixes.
    pub fn label(&mut self) -> Register {
        self.constants.push(0);
        Register::Constant(self.constants.len() as u32 - 1)
    }

    pub fn land(&mut self, label: Register) {
        let Register::Constant(index) = label else { unreachable!("a label is a constant") };
        self.constants[index as usize] = self.here().into();
    }

    /// A constant that stands for a text.
    pub fn name(&mut self, text: &str) -> Register {
        self.names.push(text.to_owned());
        self.constant(self.names.len() as u64)
    }

    pub fn write(&self, out: &mut Writer) {
        out.rows(&self.names, |out, name| out.text(name));
        out.rows(&self.constants, |out, &word| out.number(word));
        out.number(self.variables);
        out.rows(&self.instructions, |out, (op, operands)| {
            out.number(*op as u8);
            out.rows(operands, |out, operand| match *operand {
                Register::Constant(index) => out.number(index),
                Register::Variable(index) => out.number(self.constants.len() as u32 + index),
            });
        });
        out.rows(&self.entries, |out, &entry| out.number(entry));
    }
}
