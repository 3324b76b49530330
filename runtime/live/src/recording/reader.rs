//! Goes through a recording's blocks, and keeps each agent's reel.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufRead, Read};
use std::sync::Arc;

use usgraph_program::interpret::Detail;
use usgraph_runtime::record::format::{HEAD, MAX_BLOCK, block, checksum};

use super::Player;
use super::bytes::{Bytes, Result};
use super::reel::{Graph, Reel, keyframe};
use crate::trace::{self, Record};

/// One tick as it was recorded, which takes far less room than it does once played.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(super) graph: Arc<Graph>,
    pub(super) bytes: Arc<[u8]>,
}

impl Frame {
    /// Whether it can be played without those before it.
    pub fn is_keyframe(&self) -> bool {
        keyframe(&self.bytes).is_some()
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

#[derive(Debug, Default)]
struct Agent {
    /// None while it waits for a keyframe.
    graph: Option<usize>,
    reel: Reel,
    /// The brain that the last frame left, if the interpreter agreed with it.
    sound: Vec<u64>,
    /// In each graph that it has run: its own name, or for a later tape of that name, the name and a number.
    names: Vec<(String, String)>,
}

#[derive(Debug)]
pub(super) struct Reader<R> {
    input: R,
    detail: Detail,
    /// Where in the input the block begins and ends.
    place: [u64; 2],
    block: Vec<u8>,
    /// Where its next frame begins.
    next: usize,
    players: Vec<Player>,
    /// By name, the graph that was last described.
    described: HashMap<String, usize>,
    agents: HashMap<u64, Agent>,
    /// Of graphs and their agents.
    names: HashMap<(String, String), usize>,
    /// Last first.
    waiting: Vec<Record>,
    latest: Option<(usize, std::ops::Range<usize>)>,
    pub mismatch: Option<String>,
    pub cut: bool,
    /// Other agents are followed, and not played.
    pub only: Option<String>,
    /// Their names.
    pub passed_over: BTreeSet<String>,
}

impl<R: BufRead> Reader<R> {
    /// The input has been read for `start` bytes, which are the first line.
    pub fn new(input: R, start: u64, detail: Detail) -> Self {
        let (block, players, described, agents, names, waiting) = Default::default();
        let (latest, mismatch) = (None, None);
        Self {
            input,
            detail,
            place: [start; 2],
            block,
            next: 0,
            players,
            described,
            agents,
            names,
            waiting,
            latest,
            mismatch,
            cut: false,
            only: None,
            passed_over: BTreeSet::new(),
        }
    }

    pub fn frame(&self) -> Option<Frame> {
        let (graph, range) = self.latest.clone()?;
        Some(Frame { graph: self.players[graph].graph.clone(), bytes: self.block[range].into() })
    }

    pub fn read(&mut self) -> Result<Option<Record>> {
        while self.waiting.is_empty() {
            (self.latest, self.mismatch) = (None, None);
            let going_on = if self.next < self.block.len() { self.tick().map(|()| true) } else { self.block() };
            if !going_on
                .map_err(|cause| format!("the recording cannot be read past byte {}: {cause}", self.place[0]))?
            {
                return Ok(None);
            }
        }
        Ok(self.waiting.pop())
    }

    /// Says whether there were as many bytes.
    fn fill(&mut self, count: usize) -> Result<bool> {
        self.block.clear();
        let read = self.input.by_ref().take(count as u64).read_to_end(&mut self.block).map_err(|it| it.to_string())?;
        self.place[1] += read as u64;
        self.next = read;
        Ok(read == count)
    }

    fn block(&mut self) -> Result<bool> {
        self.place[0] = self.place[1];
        if !self.fill(HEAD)? {
            self.cut = !self.block.is_empty();
            return Ok(false);
        }
        let mut head = Bytes(&self.block);
        let (kind, length, sum) = (head.byte()?, head.fixed(4)? as usize, head.fixed(4)? as u32);
        if length > MAX_BLOCK {
            return Err(format!("a block is longer than {} MiB", MAX_BLOCK >> 20));
        } else if !self.fill(length)? {
            self.cut = true;
            return Ok(false);
        } else if checksum(kind, &self.block) != sum {
            return Err("a block is damaged".into());
        }
        match kind {
            block::GRAPH => self.players.push(Player::new(Graph::shared(&self.block)?)),
            block::TICKS => self.next = 0,
            block::GAP => self.agents.values_mut().for_each(|agent| agent.graph = None),
            // A later release may add kinds that can be passed over.
            _ => {}
        }
        Ok(true)
    }

    fn tick(&mut self) -> Result<()> {
        let mut bytes = Bytes(&self.block[self.next..]);
        let (number, frame) = (bytes.number()?, bytes.counted()?);
        self.next = self.block.len() - bytes.0.len();
        let agent = self.agents.entry(number).or_default();
        let expected =
            (!agent.reel.items.is_empty()).then(|| agent.reel.tick.saturating_add(agent.reel.status.is_some().into()));
        if let Some(graph) = keyframe(frame) {
            agent.graph = Some(graph).filter(|&it| it < self.players.len() as u64).map(|it| it as usize);
            agent.graph.ok_or("a tick is of a graph that has not been described")?;
            agent.sound.clear();
        }
        let Some(graph) = agent.graph else { return Ok(()) };
        let player = &mut self.players[graph];
        agent.reel.read(&player.graph, frame)?;
        let of = &player.graph.interface().name;
        let place = agent.names.iter().position(|it| it.0 == *of).unwrap_or_else(|| {
            let mut name = agent.reel.name.clone();
            while let Some(count) = self.names.get_mut(&(of.clone(), name.clone())) {
                *count += 1;
                name = format!("{name} ({count})");
            }
            self.names.insert((of.clone(), name.clone()), 1);
            agent.names.push((of.clone(), name));
            agent.names.len() - 1
        });
        let name = &agent.names[place].1;
        if self.only.as_ref().is_some_and(|only| only != name) {
            if !self.passed_over.contains(name) {
                self.passed_over.insert(name.clone());
            }
            return Ok(());
        }
        let (mut tick, mismatch) = player.play(&agent.reel, agent.sound == agent.reel.before, self.detail)?;
        tick.agent.clone_from(name);
        agent.sound.clear();
        agent.sound.extend(agent.reel.after.iter().filter(|_| mismatch.is_none()));
        let lost = expected.map_or(0, |expected| tick.tick.saturating_sub(expected));
        let is_news = self.described.get(&tick.graph) != Some(&graph);
        let description = is_news.then(|| {
            self.described.insert(tick.graph.clone(), graph);
            Record::Graph(trace::Graph::clone(&player.graph.named.graph))
        });
        self.waiting.push(Record::Tick(tick.into()));
        self.waiting.extend(description.into_iter().chain((lost > 0).then_some(Record::Lost(lost))));
        (self.latest, self.mismatch) = (Some((graph, self.next - frame.len()..self.next)), mismatch);
        Ok(())
    }
}
