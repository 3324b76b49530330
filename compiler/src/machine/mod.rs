//! Builds a program's tick once, as a small imperative [`Machine`] that the Rust and C++ back ends only print.
//!
//! Every rule of the language that generated code follows is written here. The interpreter never sees a machine, so
//! the agreement tests check this module against it.
//!
//! A graph's interface calls these functions: `tick_agent`, `end_pass`, `finish`, `make_due`, `task_in`,
//! `ticket_in`, `explain` and each event's `send`; and for a block of a crowd, if the machine has hints,
//! `look_ahead` and then each agent's `tick`.

mod arms;
mod body;
mod choices;
mod compose;
mod endings;
mod events;
mod explain;
pub(crate) mod form;
mod lanes;
mod link;
mod names;
mod offers;
mod rethink;
mod sharing;
mod steps;
mod sums;
mod switches;
mod text;
mod tick;
mod values;

use std::cell::RefCell;

use foldhash::HashSet;

pub(crate) use self::events::for_event;
pub use self::form::Machine;
use self::form::{Function, Struct};
use self::lanes::Plan;
pub(crate) use self::link::{breaks, each_value};
use self::names::Names;
use self::sharing::Sharing;
pub use self::text::text;
use crate::expr::Exprs;
use crate::ids::ChoiceId;
use crate::program::Program;

pub fn build(program: &Program) -> Machine {
    build_for(program, true)
}

/// A machine with no hints, whose only `Lanes` are inside an `Optimised`.
pub(crate) fn without_lanes(program: &Program) -> Machine {
    build_for(program, false)
}

fn build_for(program: &Program, vectors: bool) -> Machine {
    let mut exprs = program.exprs.snapshot();
    let lanes = Plan::new(program, &mut exprs, vectors);
    let sharing = Sharing::of(program, &exprs, lanes.results());
    let mut levels = vec![Vec::new(); program.levels.len()];
    for id in program.choices.ids().filter(|&id| program.branches(id).next().is_some()) {
        levels[program.choices[id].level].push(id);
    }
    let (names, (functions, structs, tables)) = (Names::new(program), Default::default());
    let builder = Builder { program, exprs, names, sharing, lanes, levels, functions, structs, tables };

    builder.kept_values();
    builder.tick();
    builder.crowd();
    builder.rethinks();
    builder.steps();
    builder.endings();
    builder.choices();
    builder.events();
    builder.explain();

    let mut constants = builder.names.constants();
    constants.extend(builder.lanes.constants());
    constants.retain(|group| !group.values.is_empty());
    Machine {
        constants,
        structs: builder.structs.take(),
        functions: link::link(&program.interface, builder.functions.take()),
        block: builder.lanes.block(),
        hints: builder.lanes.hints,
    }
}

struct Builder<'a> {
    program: &'a Program,
    /// The program's, and those by which kernels pick.
    exprs: Exprs,
    names: Names<'a>,
    sharing: Sharing,
    lanes: Plan<'a>,
    /// The choices that can be active at each level.
    levels: Vec<Vec<ChoiceId>>,
    functions: RefCell<Vec<Function>>,
    structs: RefCell<Vec<Struct>>,
    /// The names of the tables among the functions.
    tables: RefCell<HashSet<String>>,
}
