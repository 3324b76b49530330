//! Follows one agent from frame to frame. That takes no interpreter, since a frame says how the brain changed.

use std::ops::Range;
use std::sync::{Arc, Mutex, Weak};

use usgraph_compiler::record::{Brains, Description, Packing, Widths, part_types};
use usgraph_program::ids::{FactorId, Id, ListId, TaskId};
use usgraph_program::interface::{Interface, Type};
use usgraph_runtime::Status;
use usgraph_runtime::record::format::{ABORTED, item};
use usgraph_runtime::time::tick_micros;

use super::bytes::{Bytes, Result};
use crate::lock;
use crate::record::Named;

/// A recorded graph.
#[derive(Debug)]
pub(super) struct Graph {
    pub description: Vec<u8>,
    pub named: Named,
    pub widths: Widths,
    pub cells: Vec<Type>,
    brain: Brains,
    blackboard: Packing,
}

impl Graph {
    /// One that is still in use is not compiled again, as when a game restarts or an edit is undone.
    pub fn shared(description: &[u8]) -> Result<Arc<Self>> {
        static KNOWN: Mutex<Vec<Weak<Graph>>> = Mutex::new(Vec::new());
        let known = lock(&KNOWN).iter().filter_map(Weak::upgrade).find(|graph| graph.description == description);
        if let Some(graph) = known {
            return Ok(graph);
        }
        let graph = Arc::new(Self::new(description)?);
        let mut known = lock(&KNOWN);
        known.retain(|graph| graph.strong_count() > 0);
        known.push(Arc::downgrade(&graph));
        Ok(graph)
    }

    fn new(description: &[u8]) -> Result<Self> {
        let (program, file, brain) =
            Description::compile(str::from_utf8(description).map_err(|_| "its graph is not UTF-8")?)?;
        let (widths, cells) = (Widths::of(&program), part_types(program.interface.keys.iter()).collect());
        let blackboard = Packing::new(&widths.cells);
        Ok(Self {
            description: description.to_vec(),
            named: Named::new(program, &file),
            widths,
            cells,
            brain,
            blackboard,
        })
    }

    pub fn interface(&self) -> &Interface {
        &self.named.program.interface
    }
}

/// What passed between the graph and the game. A range is of [`Reel::words`].
#[derive(Clone, Debug)]
pub(super) enum Item {
    /// The blackboard, as the graph had left it.
    Keys(Range<usize>),
    Factor(FactorId, f32),
    /// With the hash of the record.
    RecordFactor(FactorId, u32, f32),
    List(ListId, Range<usize>),
    /// An abort has no status. `keys` is the blackboard afterwards.
    Call {
        task: TaskId,
        args: Range<usize>,
        status: Option<Status>,
        keys: Range<usize>,
    },
}

/// One agent, and its latest frame.
#[derive(Debug, Default)]
pub(super) struct Reel {
    pub name: String,
    pub tick: u64,
    pub micros: u64,
    pub dt: f32,
    /// The brain as the frame begins and ends.
    pub before: Vec<u64>,
    pub after: Vec<u64>,
    /// The first is the blackboard as the frame begins.
    pub items: Vec<Item>,
    pub words: Vec<u64>,
    /// None for an abort.
    pub status: Option<Status>,
    /// These two are packed.
    slots: Vec<u64>,
    cells: Vec<u64>,
    lists: Vec<Vec<u64>>,
}

/// The number of the graph, if this frame is a keyframe.
pub(super) fn keyframe(frame: &[u8]) -> Option<u64> {
    let mut bytes = Bytes(frame);
    bytes.has(item::KEYFRAME).then(|| bytes.number().unwrap_or(u64::MAX))
}

fn status(code: u8) -> Result<Status> {
    [Status::Running, Status::Success, Status::Failure]
        .get(usize::from(code))
        .copied()
        .ok_or("a status is unknown".into())
}

/// Refuses what a C++ game can store in a bool or an enum, and no graph can hold.
fn check(interface: &Interface, types: impl Iterator<Item = Type>, words: &[u64]) -> Result<()> {
    let fits = |(ty, &word): (Type, &u64)| match ty {
        Type::Bool => word < 2,
        Type::Enum(id) => word < interface.enums[id].variants.len() as u64,
        _ => true,
    };
    types.zip(words).all(fits).then_some(()).ok_or_else(|| "a bool or an enum has a value that its type lacks".into())
}

impl Reel {
    /// The first frame must be a keyframe.
    pub fn read(&mut self, graph: &Graph, frame: &[u8]) -> Result<()> {
        let bytes = &mut Bytes(frame);
        let is_keyframe = bytes.has(item::KEYFRAME);
        if is_keyframe {
            let [_, tick, micros] = [bytes.number()?, bytes.number()?, bytes.number()?];
            let (slots, cells) = (vec![0; graph.brain.packing.words], vec![0; graph.blackboard.words]);
            let lists = vec![Vec::new(); graph.widths.lists.len()];
            let name = String::from_utf8_lossy(bytes.counted()?).into_owned();
            *self = Self { name, tick, micros, slots, cells, lists, ..Self::default() };
        } else {
            self.tick = self.tick.saturating_add(self.status.is_some().into());
        }
        if bytes.has(item::DT) {
            self.dt = bytes.float()?;
        }
        let touched = bytes.has(item::BRAIN);
        if touched {
            bytes.changes(&mut self.slots, &[8])?;
        }
        if touched || is_keyframe {
            graph.brain.unpack(&self.slots, &mut self.after);
        }
        std::mem::swap(&mut self.before, &mut self.after);
        self.items.clear();
        self.words.clear();
        while !bytes.has(item::END) {
            let item = self.item(graph, bytes)?;
            self.items.push(item);
        }
        if !matches!(self.items.first(), Some(Item::Keys(_))) {
            return Err("a tick does not begin with its keys".into());
        }
        self.status = Some(bytes.byte()?).filter(|&code| code != ABORTED).map(status).transpose()?;
        if !is_keyframe && self.tick > 0 && self.status.is_some() {
            self.micros = self.micros.saturating_add(tick_micros(self.dt));
        }
        bytes.changes(&mut self.slots, &[8])?;
        graph.brain.unpack(&self.slots, &mut self.after);
        Ok(())
    }

    fn item(&mut self, graph: &Graph, bytes: &mut Bytes<'_>) -> Result<Item> {
        let (interface, start) = (graph.interface(), self.words.len());
        Ok(match bytes.byte()? {
            item::KEYS => Item::Keys(self.keys(graph, Some(bytes))?),
            item::FACTOR => Item::Factor(Id::new(bytes.index(interface.factors.len(), "factor")?), bytes.float()?),
            item::RECORD_FACTOR => {
                let factor = Id::new(bytes.index(interface.factors.len(), "factor")?);
                Item::RecordFactor(factor, bytes.fixed(4)? as u32, bytes.float()?)
            }
            item::LIST => {
                let list = bytes.index(interface.lists.len(), "list")?;
                let (widths, rows) = (&graph.widths.lists[list], &mut self.lists[list]);
                // Eight words take at least a byte.
                let count = bytes.index(8 * bytes.0.len() / widths.len() + 1, "room for records up to")?;
                rows.resize(count * widths.len(), 0);
                bytes.changes(rows, widths)?;
                let fields = &interface.lists[ListId::new(list)].fields;
                rows.chunks(widths.len()).try_for_each(|row| check(interface, part_types(fields), &row[1..]))?;
                self.words.extend_from_slice(rows);
                Item::List(Id::new(list), start..self.words.len())
            }
            tag @ (item::CALL | item::ABORT) => {
                let task = TaskId::new(bytes.index(interface.tasks.len(), "task")?);
                let params = if tag == item::CALL { &interface.tasks[task].params[..] } else { &[] };
                for _ in part_types(params) {
                    self.words.push(bytes.number()?);
                }
                let args = start..self.words.len();
                check(interface, part_types(params), &self.words[args.clone()])?;
                let status = if tag == item::CALL { Some(status(bytes.byte()?)?) } else { None };
                let wrote = bytes.has(item::WROTE).then_some(bytes);
                Item::Call { task, args, status, keys: self.keys(graph, wrote)? }
            }
            other => return Err(format!("a tick holds an item of the unknown kind {other}")),
        })
    }

    fn keys(&mut self, graph: &Graph, changes: Option<&mut Bytes<'_>>) -> Result<Range<usize>> {
        if let Some(bytes) = changes {
            bytes.changes(&mut self.cells, &[8])?;
        }
        if self.words.len() > 1 << 25 {
            return Err("a tick is too large".into());
        }
        let start = self.words.len();
        self.words.extend(graph.blackboard.unpack(&self.cells));
        check(graph.interface(), graph.cells.iter().copied(), &self.words[start..])?;
        Ok(start..self.words.len())
    }
}
