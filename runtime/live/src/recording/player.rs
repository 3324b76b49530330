//! Plays one frame on the interpreter, and holds the result against what the game recorded.

use std::collections::BTreeSet;
use std::sync::Arc;

use usgraph_program::expr::{Leaf, Word};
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
    pub evaluators: Table<EvaluatorId, (Vec<FactorId>, Vec<ListId>)>,
}

#[derive(Debug)]
pub struct Player {
    pub(super) graph: Arc<Graph>,
    needs: Needs,
    interpreter: Interpreter,
    /// Stands for the brain where that is not wanted.
    blank: Save,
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
            let (mut factors, mut lists) = (Vec::new(), Vec::from_iter(evaluator.each));
            let mut roots: Vec<ExprId> = offers.map(|offer| offer.score).collect();
            let mut peeked = Vec::new();
            while !roots.is_empty() {
                for (_, leaf) in program.exprs.leaves(std::mem::take(&mut roots), |id| program.exprs.reads(id).senses) {
                    match leaf {
                        Leaf::Factor(factor) | Leaf::RecordFactor(factor) => factors.push(factor),
                        Leaf::Count(list) | Leaf::Sum { list, .. } => lists.push(list),
                        Leaf::Best(peek) if !peeked.contains(&peek) => {
                            peeked.push(peek);
                            for bid in &program.peeks[peek].bids {
                                roots.extend(bid.guards.iter().chain([&bid.score]));
                                lists.extend(bid.each);
                            }
                        }
                        _ => {}
                    }
                }
            }
            let factors = factors.into_iter().collect::<BTreeSet<_>>().into_iter().collect();
            let lists: BTreeSet<ListId> = lists.into_iter().filter(|&list| program.inbox(list).is_none()).collect();
            (factors, lists.into_iter().collect())
        });
        Self { first_cells: first_cells.collect(), evaluators: evaluators.collect() }
    }
}

impl Player {
    pub(super) fn new(graph: Arc<Graph>) -> Self {
        let interpreter = Interpreter::new(graph.named.program.clone());
        let (needs, blank) = (Needs::of(&graph.named.program), graph.named.save(&interpreter.brain(0)));
        Self { graph, needs, interpreter, blank, reel: Reel::default() }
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
        let saved = if sound && detail != Detail::Everything { self.blank.clone() } else { self.sound(&mut brain)? };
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
            running: named.running(&self.interpreter, &brain),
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
