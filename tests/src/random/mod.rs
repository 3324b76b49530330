//! Seeded random graphs over the whole language, each with a script of hostile inputs.

mod blocks;
mod declarations;
mod expressions;
mod inputs;
mod nodes;

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;
use usgraph_compiler::check::MemoryLoader;

pub use inputs::{Inputs, script};

use crate::Trial;

/// Enough to fill two of the widest vectors and leave some over.
pub const AGENTS: usize = 35;
pub const TURNS: usize = 24;

/// Names that some back end reserves, or that differ only in case or underscores.
const AWKWARD: &str = "move type self Self class check new tick abort super crate fn int_ loop impl default this \
    delete operator template namespace Option Status Some None core std usgraph brain Brain blackboard_ tasks Tasks \
    step_ dt agent id_ a_b aB AB a__b _a a_ NULL assert errno größe 速度 register auto union main async gen r \
    ahead columns kernel event Event send override remove all race sent";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ty {
    Float,
    Int,
    Bool,
    Vec3,
    Rotator,
    Entity,
    Name,
    Class,
    /// A position among the writer's enums.
    Enum(usize),
}

/// Something that an expression can read.
#[derive(Clone)]
struct Readable {
    text: String,
    ty: Ty,
    /// The position of the list whose record it needs.
    list: Option<usize>,
    ranged: bool,
}

/// Its name, its type, and whether it has a default.
type Param = (String, Ty, bool);

/// A sequence or a choice.
#[derive(Clone)]
struct Node {
    name: String,
    params: Vec<Param>,
    /// Itself, and the tasks and nodes that it leads to.
    reach: BTreeSet<String>,
}

#[derive(Default)]
struct Writer {
    rng: Chance,
    /// It uses no block, event or the like, and so takes the paths that a back end tunes most.
    plain: bool,
    spare_names: Vec<&'static str>,
    named: usize,
    /// Each one's name, if it is declared by itself, and its variants.
    enums: Vec<(Option<String>, Vec<String>)>,
    keys: Vec<Readable>,
    values: Vec<Readable>,
    curves: Vec<Readable>,
    lists: Vec<(String, Vec<Readable>)>,
    tasks: Vec<(String, Vec<Param>)>,
    /// The nodes written so far, which later ones may lead to.
    nodes: Vec<Node>,
    /// The positions among `lists` of the events.
    events: BTreeSet<usize>,
    /// Each one's name, parameters and type.
    functions: Vec<(String, Vec<Param>, Ty)>,
    /// What the node or arm that is being written leads to, and what another arm beside it does.
    reach: BTreeSet<String>,
    rivals: BTreeSet<String>,
    /// How many blocks are around the step that is being written.
    depth: usize,
    /// The shapes that most pairs of the choice being written have, with `#` for each number that varies.
    shapes: Vec<&'static str>,
    items: Vec<String>,
}

struct Chance(Rng);

impl Default for Chance {
    fn default() -> Self {
        Self(Rng::with_seed(0))
    }
}

impl Chance {
    /// The same on 32-bit and 64-bit machines.
    fn below(&mut self, end: usize) -> usize {
        self.0.u32(..end as u32) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }
}

impl Writer {
    fn name(&mut self, prefix: &str) -> String {
        self.named += 1;
        match self.rng.one_in(4).then(|| self.spare_names.pop()).flatten() {
            Some(awkward) => awkward.to_owned(),
            None => format!("{prefix}{}", self.named),
        }
    }

    fn several<T>(&mut self, count: Range<usize>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count.start + self.rng.below(count.len())).map(|_| make(self)).collect()
    }
}

/// The text of a graph, and of the library `library.usl` that it uses.
pub fn graph(seed: u64) -> [String; 2] {
    let mut writer = Writer { rng: Chance(Rng::with_seed(seed)), plain: seed % 4 == 3, ..Writer::default() };
    writer.spare_names = AWKWARD.split_whitespace().collect();
    writer.rng.shuffle(&mut writer.spare_names);
    writer.declarations();
    let shared = writer.rng.below(writer.items.len());
    let library: Vec<String> = writer.items.drain(..shared).collect();
    writer.nodes();
    writer.items.push("use \"library.usl\"".into());
    writer.rng.shuffle(&mut writer.items);
    [format!("graph random_{seed}\n\n{}\n", writer.items.join("\n")), library.join("\n") + "\n"]
}

/// The graph of this seed with an empty script.
pub fn unscripted(seed: u64) -> Trial {
    let [text, library] = graph(seed);
    from_texts(seed, &text, &library)
}

pub fn from_texts(seed: u64, text: &str, library: &str) -> Trial {
    let name = format!("random_{seed}");
    Trial::new(&name, &format!("{name}.usl"), text, &mut MemoryLoader::default().with("library.usl", library))
}

pub fn trial(seed: u64) -> Trial {
    let trial = unscripted(seed);
    Trial { script: script(&trial.program.interface, seed, AGENTS, TURNS, Inputs::Hostile), ..trial }
}

/// The seeds that `USGRAPH_SEEDS` names, as in `0..10000`.
pub fn chosen_seeds() -> Option<Range<u64>> {
    let text = std::env::var("USGRAPH_SEEDS").ok()?;
    let ends = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    Some(ends.unwrap_or_else(|| panic!("USGRAPH_SEEDS is `{text}`, but should be a range such as 0..10000")))
}

/// The chosen seeds, or else the first `usual`.
pub fn seeds(usual: u64) -> Range<u64> {
    chosen_seeds().unwrap_or(0..usual)
}
