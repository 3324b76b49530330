//! Plays one frame on the interpreter, and holds the result against what the game recorded.

use std::collections::BTreeSet;
use std::sync::Arc;

use usgraph_program::expr::{Leaf, Op, Word};
use usgraph_program::ids::{EvaluatorId, ExprId, FactorId, KeyId, ListId, Table};
use usgraph_program::interpret::{Detail, Interpreter};
use usgraph_program::program::{Program, SlotType};
use usgraph_runtime::save::Save;

use super::Frame;
use super::answers::{Answers, same};
use super::bytes::Result;
use super::reel::{Graph, Reel};
use crate::record::{outcome, values};
use crate::replay::pick;
use crate::trace::{Branch, Float, Outcome, Tick, Value};

/// What is worked out once for a graph.
#[derive(Debug)]
pub(super) struct Needs {
    pub first_cells: Table<KeyId, usize>,
    /// The senses that each reads.
    pub evaluators: Table<EvaluatorId, Reads>,
}

/// Of the game's senses.
#[derive(Debug, Default)]
pub(super) struct Reads {
    /// Each with whether it is read for every record of its list, as by a sum, and not for the evaluator's own.
    pub factors: BTreeSet<(FactorId, bool)>,
    pub lists: BTreeSet<ListId>,
}

impl Reads {
    fn of(program: &Program, each: Option<ListId>, scores: Vec<ExprId>) -> Self {
        let (mut reads, mut seen) = (Self::default(), BTreeSet::new());
        let mut pending = vec![(each, scores, false)];
        while let Some((list, roots, apart)) = pending.pop() {
            reads.lists.extend(list);
            for part in program.exprs.needed(roots, |id| !program.exprs.reads(id).senses) {
                match program.exprs.op(part) {
                    Op::Leaf(_, Leaf::Factor(factor)) => _ = reads.factors.insert((factor, false)),
                    Op::Leaf(_, Leaf::RecordFactor(factor)) => _ = reads.factors.insert((factor, apart)),
                    Op::Leaf(_, Leaf::Count(list)) => _ = reads.lists.insert(list),
                    Op::Leaf(_, Leaf::Sum { list, value, .. }) if seen.insert(part) => {
                        pending.push((Some(list), vec![value], true))
                    }
                    Op::Leaf(_, Leaf::Best(peek)) if seen.insert(part) => {
                        let bids = program.peeks[peek].bids.iter();
                        pending.extend(bids.map(|bid| (bid.each, [&bid.guards[..], &[bid.score]].concat(), true)));
                    }
                    _ => {}
                }
            }
        }
        reads.lists.retain(|&list| program.interface.event(list).is_none());
        reads
    }
}

#[derive(Debug)]
pub struct Player {
    pub(super) graph: Arc<Graph>,
    needs: Needs,
    interpreter: Interpreter,
    /// With the frames that it has read, for going on from there.
    reel: Reel,
}

impl Needs {
    fn of(program: &Program) -> Self {
        let mut next = 0;
        let first_cells = program.interface.keys.iter().map(|key| {
            next += usize::from(key.ty.parts());
            next - usize::from(key.ty.parts())
        });
        let evaluators = program.evaluators.entries().map(|(id, evaluator)| {
            let offers = program.choices[evaluator.choice].offers.iter().filter(|offer| offer.evaluator == id);
            Reads::of(program, evaluator.each, offers.map(|offer| offer.score).collect())
        });
        Self { first_cells: first_cells.collect(), evaluators: evaluators.collect() }
    }
}

impl Player {
    pub(super) fn new(graph: Arc<Graph>) -> Self {
        let interpreter = Interpreter::new(graph.named.program.clone());
        Self { needs: Needs::of(&graph.named.program), graph, interpreter, reel: Reel::default() }
    }

    /// For going through one agent's frames again, from a keyframe.
    pub fn of(keyframe: &Frame) -> Self {
        Self::new(keyframe.graph.clone())
    }

    /// Takes a keyframe, or the frame after the last.
    pub fn pass(&mut self, frame: &Frame) {
        if !Arc::ptr_eq(&self.graph, &frame.graph) {
            *self = Self::of(frame);
        }
        self.reel.read(&self.graph, &frame.bytes).expect("it has been read before");
    }

    /// A key as the latest frame began.
    pub fn key(&self, name: &str) -> Option<Value> {
        let interface = self.graph.interface();
        let (id, key) = interface.keys.entries().find(|(_, key)| key.name == name)?;
        Some(values::value(interface, key.ty, |part| {
            Word(self.reel.words[self.needs.first_cells[id] + usize::from(part)])
        }))
    }

    /// The latest frame, with every detail.
    pub fn tick(&mut self) -> Tick {
        let reel = std::mem::take(&mut self.reel);
        let played = self.play(&reel, false, Detail::Everything);
        self.reel = reel;
        played.expect("it has been played before").0
    }

    /// Gives the tick, and the first way in which the game differs from the interpreter.
    ///
    /// `sound` says that the interpreter made the brain. Short of every detail, the tick has no keys, senses or calls,
    /// and its brain is right only where the game has touched it.
    pub(super) fn play(&mut self, reel: &Reel, sound: bool, detail: Detail) -> Result<(Tick, Option<String>)> {
        let (graph, named) = (&*self.graph, &self.graph.named);
        let mut brain: Vec<Word> = reel.before.iter().copied().map(Word).collect();
        let saved = if sound && detail != Detail::Everything { Save::blank() } else { self.sound(&mut brain)? };
        let mut game = Answers::new(graph, &self.needs, reel, detail);
        let (blackboard, senses) = (game.blackboard(), game.news().unwrap_or_default());
        let status = match reel.status {
            Some(_) => outcome(self.interpreter.tick(&mut brain, &mut game, reel.dt)),
            None => {
                self.interpreter.abort(&mut brain, &mut game);
                Outcome::Aborted
            }
        };
        game.finish();
        let recorded = reel.status.map_or(Outcome::Aborted, outcome);
        let mut mismatch = game.mismatch.take();
        let slots = named.program.slots.iter().zip(&reel.after).zip(&brain);
        let mut others = slots.filter(|((slot, game), own)| !same(slot.ty == SlotType::Float, **game, own.0));
        if let Some(((slot, &theirs), &own)) = others.next() {
            let [theirs, own] = [Word(theirs), own]
                .map(|it| if slot.ty == SlotType::Float { it.float().to_string() } else { it.0.to_string() });
            let state = format!("the game's brain has {theirs} as `{}`, and the interpreter's {own}", slot.name);
            let own = named.active(&self.interpreter, &brain);
            brain = reel.after.iter().copied().map(Word).collect();
            self.sound(&mut brain)?;
            mismatch = other_pick(&named.active(&self.interpreter, &brain), &own).or(mismatch).or(Some(state));
        }
        if status != recorded {
            mismatch.get_or_insert_with(|| {
                format!("the game's pass is {recorded:?}, and the interpreter's {status:?}").to_lowercase()
            });
        }
        if let Some((mismatch, factor)) = mismatch.as_mut().zip(game.fickle) {
            let name = &graph.interface().factors[factor].name;
            *mismatch += &format!("; the game gave two answers for `{name}`, though no key changed and no task ran");
        }
        let last = game.asked();
        let mut running = named.running(&self.interpreter, &brain);
        let tick = Tick {
            sets: game.notes.sets(last),
            graph: graph.interface().name.clone(),
            agent: reel.name.clone(),
            tick: reel.tick,
            time: reel.micros as f64 / 1e6,
            dt: Float(if reel.status.is_some() { reel.dt } else { 0.0 }),
            status: recorded,
            wrote: game.changes(&blackboard),
            blackboard,
            senses,
            events: game.notes.events,
            calls: Some(game.notes.calls),
            active: named.active(&self.interpreter, &brain),
            running: running.next(),
            also_running: running.collect(),
            brain: saved,
        };
        Ok((tick, mismatch))
    }

    /// Makes a brain that came from outside one that the interpreter can run.
    fn sound(&self, brain: &mut Vec<Word>) -> Result<Save> {
        let named = &self.graph.named;
        let words: Vec<u64> = brain.iter().map(|word| word.0).collect();
        let fits = named.program.slots.iter().zip(&words).all(|(slot, &word)| word <= slot.ty.largest());
        if !fits || !named.layout.names(&words) {
            return Err("a brain is in a place that its graph lacks".into());
        }
        let save = named.layout.save(&words);
        *brain = named.load(&save).map_err(|error| error.to_string())?.0;
        Ok(save)
    }
}

fn other_pick(game: &[Branch], own: &[Branch]) -> Option<String> {
    let (game, own) = game.iter().zip(own).find(|(game, own)| game.choice == own.choice && game != own)?;
    Some(format!("at `{}` the game picked `{}`, and the interpreter `{}`", game.choice, pick(game), pick(own)))
}
