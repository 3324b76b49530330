//! Flattens a machine's functions: where their variables lie, and how they are called.

use foldhash::{HashMap, HashSet};

use super::code::{Code, Op, Register};
use crate::machine::form::{Ambient, Function, Operation, Ty, Value};
use crate::machine::{Machine, each_value, for_event};
use crate::program::Program;

/// In the order of the runner's `Entry`. Each event's `send` follows.
const ENTRIES: [&str; 7] = ["tick_agent", "end_pass", "finish", "make_due", "task_in", "ticket_in", "explain"];

/// Where the words of a value lie.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// From this register on.
    At(Register),
    /// From the address in this register, plus the offset.
    Behind(Register, u32),
}

impl Place {
    pub fn plus(self, words: u32) -> Self {
        match self {
            Self::At(Register::Variable(first)) => Self::At(Register::Variable(first + words)),
            Self::Behind(base, offset) => Self::Behind(base, offset + words),
            constant => constant,
        }
    }
}

/// How to call a function that has been flattened.
#[derive(Clone)]
struct Callee<'a> {
    function: &'a Function,
    start: Register,
    /// Holds where to go back to.
    link: Register,
    result: Place,
    /// Those of its ambients that the runner does not hold, and then its parameters.
    inputs: Vec<Place>,
    /// The first variable that neither it nor anything that it calls uses.
    end: u32,
}

pub(super) struct Flattener<'a> {
    pub program: &'a Program,
    pub code: Code,
    pub constants: HashMap<&'a str, i32>,
    /// By a struct's name and a field's, the field's offset and type.
    pub fields: HashMap<(&'a str, &'a str), (u32, &'a Ty)>,
    sizes: HashMap<&'a str, u32>,
    callees: HashMap<&'a str, Callee<'a>>,
    pub locals: HashMap<&'a str, (Place, Ty)>,
    /// Innermost last.
    pub ambients: Vec<(Ambient, Place)>,
    /// Where each `Break` goes.
    pub exits: HashMap<&'a str, Register>,
    /// The link and the result of the function at hand.
    pub way_back: (Register, Place),
    /// Its first free variable, and the highest that that has been.
    pub top: u32,
    peak: u32,
}

pub(super) fn flatten(program: &Program, machine: &Machine) -> Code {
    let sends = program.interface.events().map(|(list, _)| for_event("send", list));
    let entries: Vec<String> = ENTRIES.into_iter().map(String::from).chain(sends).collect();
    let mut wanted: HashSet<&str> = entries.iter().map(|name| &**name).collect();
    let is_entry = |function: &&Function| wanted.contains(&*function.name);
    let arguments = machine.functions.iter().filter(is_entry).map(|it| it.params.len() as u32).max().unwrap_or(0);
    for function in machine.functions.iter().rev() {
        if wanted.contains(&*function.name) {
            wanted.extend(callees(function));
        }
    }

    let mut flattener = Flattener::new(program, machine);
    for function in machine.functions.iter().filter(|it| wanted.contains(&*it.name)) {
        flattener.function(function, arguments);
    }
    entries.iter().for_each(|name| flattener.entry(name));
    flattener.code
}

fn callees(function: &Function) -> Vec<&str> {
    let mut names = Vec::new();
    each_value(&function.body, &mut |value| {
        if let Value::Apply(Operation::Call(name), _) = value {
            names.push(&**name);
        }
    });
    names
}

/// The ambients that a function is handed, each with whether that is by its address.
fn handed(function: &Function) -> impl Iterator<Item = (Ambient, bool)> {
    function.needs.keys().filter_map(|&ambient| match ambient {
        Ambient::Memo | Ambient::RecordMemo => Some((ambient, true)),
        Ambient::Event => Some((ambient, false)),
        _ => None,
    })
}

impl<'a> Flattener<'a> {
    fn new(program: &'a Program, machine: &'a Machine) -> Self {
        let constants = machine.constants.iter().flat_map(|it| &it.values).map(|(name, value)| (&**name, *value));
        let (code, fields, sizes, callees, locals, ambients, exits) = Default::default();
        let (constants, way_back) = (constants.collect(), (Register::Variable(0), Place::At(Register::Variable(0))));
        let mut new = Self {
            program,
            code,
            constants,
            fields,
            sizes,
            callees,
            locals,
            ambients,
            exits,
            way_back,
            top: 0,
            peak: 0,
        };
        for it in &machine.structs {
            let mut size = 0;
            for (name, ty) in &it.fields {
                new.fields.insert((&it.name, name), (size, ty));
                size += new.size(ty);
            }
            new.sizes.insert(&it.name, size);
        }
        new
    }

    /// In words. The runner holds the one type of the runtime that is left, the pool of a weighted pick.
    pub fn size(&self, ty: &Ty) -> u32 {
        match ty {
            Ty::Struct(name) => self.sizes[&**name],
            Ty::Array(element, count) => self.size(element) * *count as u32,
            Ty::Runtime(..) => 0,
            _ => 1,
        }
    }

    /// The first of so many new variables.
    pub fn reserve(&mut self, words: u32) -> Register {
        let first = Register::Variable(self.top);
        self.top += words;
        self.peak = self.peak.max(self.top);
        first
    }

    /// A function's variables lie above those of all that it calls, and from `floor` on.
    fn function(&mut self, function: &'a Function, floor: u32) {
        self.top = callees(function).into_iter().map(|name| self.callees[name].end).max().unwrap_or(floor);
        self.peak = self.top;
        self.locals.clear();
        self.ambients.clear();
        let (start, link) = (self.code.label(), self.reserve(1));
        let result = Place::At(self.reserve(function.result.as_ref().map_or(0, |ty| self.size(ty))));
        let mut inputs = Vec::new();
        let mut input = |flattener: &mut Self, size: u32, by_address: bool| {
            let register = flattener.reserve(if by_address { 1 } else { size });
            inputs.push(Place::At(register));
            if by_address { Place::Behind(register, 0) } else { Place::At(register) }
        };
        for (ambient, by_address) in handed(function) {
            let place = input(self, 1, by_address);
            self.ambients.push((ambient, place));
        }
        for param in &function.params {
            let size = self.size(&param.ty);
            let place = input(self, size, param.lent.is_some());
            self.locals.insert(&param.name, (place, param.ty.clone()));
        }

        self.way_back = (link, result);
        self.code.land(start);
        self.block(&function.body);
        self.code.emit(Op::Jump, &[link]);
        self.code.variables = self.code.variables.max(self.peak);
        self.callees.insert(&function.name, Callee { function, start, link, result, inputs, end: self.peak });
    }

    fn entry(&mut self, name: &str) {
        let (callee, first) = (self.callees[name].clone(), Place::At(Register::Variable(0)));
        self.code.entries.push(self.code.here());
        (0..).zip(&callee.inputs).for_each(|(index, &input)| self.copy(input, first.plus(index), 1));
        self.jump_and_back(&callee);
        self.copy(first, callee.result, callee.function.result.is_some().into());
        self.code.emit(Op::Stop, &[]);
    }

    fn jump_and_back(&mut self, callee: &Callee) {
        let back = self.code.label();
        self.code.emit(Op::Move, &[callee.link, back]);
        self.code.emit(Op::Jump, &[callee.start]);
        self.code.land(back);
    }

    pub fn ambient(&self, wanted: Ambient) -> Place {
        self.ambients.iter().rfind(|it| it.0 == wanted).expect("a function is handed the ambients that it uses").1
    }

    pub fn call(&mut self, name: &str, args: &[Value]) -> (Place, Ty) {
        let callee = self.callees[name].clone();
        // One argument may call the same function, so none is handed over until all are known.
        let mut given = Vec::new();
        for (ambient, by_address) in handed(callee.function) {
            let place = self.ambient(ambient);
            given.push((if by_address { Place::At(self.address(place)) } else { place }, 1));
        }
        for (param, arg) in callee.function.params.iter().zip(args) {
            let ((place, _), size) = (self.place(arg), self.size(&param.ty));
            given.push(match (param.lent, size) {
                (Some(_), _) => (Place::At(self.address(place)), 1),
                (None, 1) => (Place::At(self.load(place)), 1),
                (None, _) => (place, size),
            });
        }
        callee.inputs.iter().zip(given).for_each(|(&input, (place, size))| self.copy(input, place, size));
        self.jump_and_back(&callee);
        let Some(ty) = &callee.function.result else { return (callee.result, Ty::BOOL) };
        let result = Place::At(self.reserve(self.size(ty)));
        self.copy(result, callee.result, self.size(ty));
        (result, ty.clone())
    }
}
