//! Scores one choice on tapes: agents in the lanes where it can, and otherwise one agent's records.

use super::tape::{LANES, Tape};
use crate::expr::{Binary, Exprs, Leaf, Op, Word};
use crate::ids::{ExprId, ListId};
use crate::interpret::values::read;
use crate::interpret::{Candidate, Game};
use crate::program::{Choice, Offer, Offered, Pick, Program};

#[derive(Debug)]
pub(super) enum Scorer {
    /// The tape makes the pick: see [`Picked`].
    Whole(Tape),
    /// The tapes find what is eligible.
    Parts(Vec<Part>),
    /// The game has a factor for each record, which the interpreter asks for only where it can matter; or the choice
    /// reads events, sums or other choices, which a tape cannot.
    Plain,
}

/// The offers over one list, or over none. Each has as outputs its score, its raw score, and its `into`.
#[derive(Debug)]
pub(super) struct Part {
    list: Option<ListId>,
    offers: Vec<usize>,
    tape: Tape,
}

/// The outputs of [`Scorer::Whole`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Picked {
    /// The code of the frame that is to be live: an evaluator's, the fallback's, or 0.
    pub frame: u32,
    pub raw: f32,
}

impl Picked {
    #[inline(always)]
    pub fn read(tape: &Tape, lane: usize) -> Self {
        Self { frame: tape.output(0, lane).0 as u32, raw: tape.output(1, lane).float() }
    }
}

impl Scorer {
    /// `exprs` is a copy of the program's, to add to.
    pub fn new(program: &Program, exprs: &mut Exprs, choice: &Choice) -> Self {
        let list_of = |offer: &Offer| offer.each;
        let needed = exprs.needed(choice.offers.iter().flat_map(|offer| [offer.score, offer.raw]), |_| false);
        let is_event = |list| program.inbox(list).is_some();
        let is_beyond_tapes = |&id: &ExprId| match exprs.op(id) {
            Op::Leaf(_, Leaf::RecordFactor(_) | Leaf::Sum { .. } | Leaf::Best(_)) => true,
            Op::Leaf(_, Leaf::Count(list)) => is_event(list),
            _ => false,
        };
        let is_apart = |offer: &Offer| offer.kind == Offered::Departed || offer.each.is_some_and(is_event);
        if needed.iter().any(is_beyond_tapes) || choice.offers.iter().any(is_apart) {
            return Scorer::Plain;
        } else if choice.pick != Pick::Weighted && choice.offers.iter().all(|offer| list_of(offer).is_none()) {
            let roots = pick(program, exprs, choice);
            return Scorer::Whole(Tape::new(exprs, &roots));
        }
        let lists = [None].into_iter().chain(program.interface.lists.ids().map(Some));
        let parts = lists.filter_map(|list| {
            let offers: Vec<usize> =
                (0..choice.offers.len()).filter(|&at| list_of(&choice.offers[at]) == list).collect();
            let roots: Vec<ExprId> = (offers.iter().map(|&at| &choice.offers[at]))
                .flat_map(|offer| {
                    let into = program.evaluators[offer.evaluator].into.iter().map(|&(_, value)| value);
                    [offer.score, offer.raw].into_iter().chain(into)
                })
                .collect();
            (!offers.is_empty()).then(|| Part { list, offers, tape: Tape::new(exprs, &roots) })
        });
        let parts: Vec<Part> = parts.collect();
        // A factor is asked for once a scoring, which two tapes would break.
        let asks = |part: &&Part| part.tape.inputs.iter().any(|input| matches!(input.leaf, Leaf::Factor(_)));
        if parts.iter().filter(asks).count() > 1 { Scorer::Plain } else { Scorer::Parts(parts) }
    }
}

/// The pick of `best` or `first` as expressions.
fn pick(program: &Program, exprs: &mut Exprs, choice: &Choice) -> [ExprId; 2] {
    let zero = exprs.float(0.0);
    let (mut frame, mut raw) = (exprs.int(choice.fallback.map_or(0, |branch| branch.frame.code() as i32)), zero);
    for rivals in program.contests(choice) {
        let mut best = zero;
        for offer in rivals {
            let leads = exprs.binary(Binary::Less, best, offer.score);
            if choice.pick == Pick::Best {
                best = exprs.select(leads, offer.score, best);
            }
            let code = exprs.int(program.evaluators[offer.evaluator].branch.frame.code() as i32);
            frame = exprs.select(leads, code, frame);
            if program.levels[choice.level].held.is_some() {
                raw = exprs.select(leads, offer.raw, raw);
            }
        }
    }
    [frame, raw]
}

/// What one scoring of [`Scorer::Parts`] works with.
pub(super) struct Tally<'a> {
    pub program: &'a Program,
    pub choice: &'a Choice,
    pub eligible: &'a mut Vec<Candidate>,
    pub into: &'a mut Vec<Word>,
    /// Room for the value of each input that is the same for every record.
    pub shared: &'a mut Vec<u32>,
}

impl Part {
    /// Adds every candidate that could be picked.
    pub fn score<G: Game + ?Sized>(&mut self, tally: &mut Tally<'_>, brain: &[Word], game: &G) {
        tally.shared.clear();
        tally
            .shared
            .extend(self.tape.inputs.iter().map(|input| (read(input.leaf, brain, game).0 >> input.shift) as u32));
        let mut ids = [Word(0); LANES];
        let Some(list) = self.list else { return self.flush(tally, &ids[..1], 0) };
        let mut count = 0;
        game.records(list, &mut |record| {
            let lane = count % LANES;
            ids[lane] = Some(record.id()).into();
            for &input in &self.tape.inputs {
                let word = match input.leaf {
                    Leaf::RecordId(_) => ids[lane],
                    Leaf::Field { field, part, .. } => record.field(field, part),
                    _ => continue,
                };
                self.tape.memory.column(input)[lane] = (word.0 >> input.shift) as u32;
            }
            count += 1;
            if count % LANES == 0 {
                self.flush(tally, &ids, count - LANES);
            }
        });
        self.flush(tally, &ids[..count % LANES], count - count % LANES);
    }

    /// Scores the records in the lanes, of which the first is at `start` in its list.
    fn flush(&mut self, tally: &mut Tally<'_>, ids: &[Word], start: usize) {
        for (&input, &value) in self.tape.inputs.iter().zip(&*tally.shared) {
            if !matches!(input.leaf, Leaf::RecordId(_) | Leaf::Field { .. }) {
                self.tape.memory.column(input)[..ids.len()].fill(value);
            }
        }
        self.tape.run(ids.len());
        let mut root = 0;
        for offer in self.offers.iter().map(|&at| &tally.choice.offers[at]) {
            let evaluator = &tally.program.evaluators[offer.evaluator];
            let scores = (0..ids.len()).map(|lane| (lane, self.tape.output(root, lane).float()));
            let add = |(lane, score): (usize, f32)| {
                tally.eligible.push(Candidate {
                    evaluator: offer.evaluator,
                    record: ids[lane].entity(),
                    score,
                    rank: offer.rank,
                    raw: self.tape.output(root + 1, lane).float(),
                    order: start + lane,
                    into: tally.into.len(),
                });
                tally.into.extend((0..evaluator.into.len()).map(|index| self.tape.output(root + 2 + index, lane)));
            };
            let is_eligible = |&(_, score): &(usize, f32)| score > 0.0;
            match tally.choice.pick {
                Pick::Weighted => scores.filter(is_eligible).for_each(add),
                Pick::First => scores.filter(is_eligible).take(1).for_each(add),
                Pick::Best => {
                    let better = |best: (usize, f32), next: (usize, f32)| {
                        usgraph_runtime::math::select(next.1 > best.1, next, best)
                    };
                    Some(scores.fold((0, 0.0), better)).into_iter().filter(is_eligible).for_each(add);
                }
            }
            root += 2 + evaluator.into.len();
        }
    }
}
