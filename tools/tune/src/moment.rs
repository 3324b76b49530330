//! One scoring of a choice, with all that it reads filled in but the numbers that may move.

use usgraph_compiler::expr::{Binary, Kind, Leaf, Op, Word};
use usgraph_compiler::ids::{ChoiceId, EvaluatorId, ExprId, Id};
use usgraph_compiler::interpret::{Game, Record};
use usgraph_compiler::program::{Offered, Pick};
use usgraph_runtime::Entity;
use usgraph_runtime::random::draw;

use crate::template::{Extended, Template};

/// What a choice should pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wanted {
    /// None for the fallback.
    pub evaluator: Option<EvaluatorId>,
    /// With `each`. None stands for any record.
    pub record: Option<Entity>,
}

/// One scoring of a choice. It belongs to the [`Tuner`](crate::Tuner) that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moment {
    pub(crate) choice: ChoiceId,
    /// Operands are places in this list, and `Leaf::Draw(n)` is the value of the number `n`.
    pub(crate) ops: Vec<Op>,
    /// In the order in which they win a tie. None is barred by a condition.
    pub(crate) offers: Vec<Offer>,
    pub(crate) takes_first: bool,
    /// For a weighted choice whose draw is known. Without it, the likeliest counts as the pick.
    pub(crate) draw: Option<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    pub picks: Wanted,
    pub rank: i32,
    /// It is eligible if its raw score is above `floor`, and its score above 0.
    pub score: ExprId,
    pub raw: ExprId,
    pub floor: Word,
}

impl Wanted {
    pub(crate) const NONE: Self = Self { evaluator: None, record: None };

    pub(crate) fn is_met_by(self, pick: Wanted) -> bool {
        self.evaluator == pick.evaluator && self.record.is_none_or(|record| pick.record == Some(record))
    }
}

impl Moment {
    pub(crate) fn pick(&self, numbers: &[f32], values: &mut Vec<Word>) -> Wanted {
        values.clear();
        for op in &self.ops {
            let number = |leaf| if let Leaf::Draw(index) = leaf { numbers[index as usize].into() } else { Word(0) };
            values.push(op.evaluate(|operand| values[operand.index()], number));
        }
        let score = |offer: &Offer| values[offer.score.index()].float();
        let eligible =
            self.offers.iter().filter(|it| score(it) > 0.0 && values[it.raw.index()].float() > it.floor.float());
        let rank = eligible.clone().map(|offer| offer.rank).max();
        let mut candidates = eligible.filter(|offer| Some(offer.rank) == rank);
        let winner = match self.draw {
            Some(draw) => {
                let mut left = draw.float() * candidates.clone().map(score).sum::<f32>();
                let crosses = |offer: &&Offer| {
                    left -= score(offer);
                    left < 0.0
                };
                candidates.clone().find(crosses).or(candidates.next_back())
            }
            None if self.takes_first => candidates.next(),
            None => candidates.reduce(|best, next| if score(next) > score(best) { next } else { best }),
        };
        winner.map_or(Wanted::NONE, |offer| offer.picks)
    }

    /// The numbers that bear on it.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.ops
            .iter()
            .filter_map(|op| if let Op::Leaf(_, Leaf::Draw(index)) = op { Some(*index as usize) } else { None })
    }

    /// Takes out the operations that no offer needs.
    fn prune(&mut self) {
        let mut is_needed = vec![false; self.ops.len()];
        self.offers.iter().flat_map(|offer| [offer.score, offer.raw]).for_each(|id| is_needed[id.index()] = true);
        for place in (0..self.ops.len()).rev() {
            if is_needed[place] {
                self.ops[place].operands().for_each(|id| is_needed[id.index()] = true);
            }
        }
        let (mut places, mut kept) = (Vec::<ExprId>::new(), Vec::new());
        for (op, is_needed) in self.ops.iter().zip(is_needed) {
            places.push(ExprId::new(kept.len()));
            kept.extend(is_needed.then(|| op.map(|id| places[id.index()])));
        }
        self.offers.iter_mut().for_each(|it| (it.score, it.raw) = (places[it.score.index()], places[it.raw.index()]));
        self.ops = kept;
    }

    fn constant(&self, id: ExprId) -> Option<Word> {
        if let Op::Const(_, word) = self.ops[id.index()] { Some(word) } else { None }
    }

    /// Adds an operation on earlier ones, or what it comes to.
    fn push(&mut self, op: Op, kind: Kind) -> ExprId {
        let is_zero = |id| self.constant(id) == Some(Word(0));
        let op = match op {
            Op::Leaf(..) => op,
            Op::Select(test, a, b) if self.constant(test).is_some() => return if is_zero(test) { b } else { a },
            _ if op.operands().all(|id| self.constant(id).is_some()) => {
                Op::Const(kind, op.evaluate(|id| self.constant(id).unwrap_or_default(), |_| Word(0)))
            }
            Op::Binary(Binary::Multiply | Binary::And, a, b) if is_zero(a) || is_zero(b) => Op::Const(kind, Word(0)),
            _ => op,
        };
        self.ops.push(op);
        ExprId::new(self.ops.len() - 1)
    }
}

impl Template {
    /// `draws` says whether the brain's latest random number is the one that a weighted choice got.
    pub fn moment<G: Game>(&mut self, brain: &[Word], game: &G, id: ChoiceId, draws: bool) -> Moment {
        let program = self.interpreter.program().clone();
        let game = &Extended { game, first: self.first, values: &self.values };
        let (choice, exprs) = (&program.choices[id], &program.exprs);
        let random = program.state.random.filter(|_| draws && choice.pick == Pick::Weighted);
        let draw = random.map(|slot| latest_draw(brain[slot.index()].0).into());
        let mut moment =
            Moment { choice: id, ops: Vec::new(), offers: Vec::new(), takes_first: choice.pick == Pick::First, draw };
        let threshold = self.interpreter.evaluate(brain, game, choice.threshold);
        let departed = program.levels[choice.level].record.and_then(|slot| brain[slot.index()].entity());
        let mut found = Vec::new();
        for offer in &choice.offers {
            let needed = exprs.needed([offer.score, offer.raw], |_| false);
            let mut visited = 0;
            let mut add = |entity: Option<Entity>, record: Option<&dyn Record>| {
                visited += 1;
                let (mut places, mut floor) = (Vec::with_capacity(needed.len()), Word(0));
                let place = |places: &[ExprId], id| places[needed.partition_point(|&it| it < id)];
                for &id in &needed {
                    let (kind, op) = (exprs.kind(id), exprs.op(id));
                    let op = match op {
                        Op::Leaf(_, Leaf::Key(cell)) if cell.key >= self.first => {
                            Op::Leaf(kind, Leaf::Draw(cell.key.0 - self.first.0))
                        }
                        Op::Leaf(_, leaf) => Op::Const(
                            kind,
                            match (leaf, record) {
                                (Leaf::Field { field, part, .. }, Some(record)) => record.field(field, part),
                                (Leaf::RecordFactor(factor), Some(record)) => record.factor(factor).into(),
                                (Leaf::RecordId(_), Some(record)) => Some(record.id()).into(),
                                _ => match offer.each.zip(entity).filter(|_| exprs.reads(id).record) {
                                    Some(event) => {
                                        self.interpreter.evaluate_for(brain, game, id, event).expect("it is listed")
                                    }
                                    None => self.interpreter.evaluate(brain, game, id),
                                },
                            },
                        ),
                        // The threshold is kept apart, so that a score below it still has a slope.
                        Op::Binary(Binary::Less, a, b) if (a, b) == (choice.threshold, offer.raw) => {
                            floor = threshold;
                            Op::Const(kind, true.into())
                        }
                        _ => op.map(|id| place(&places, id)),
                    };
                    places.push(moment.push(op, kind));
                }
                let (score, raw) = (place(&places, offer.score), place(&places, offer.raw));
                if moment.constant(score).is_none_or(|score| score.float() > 0.0) {
                    let picks = Wanted {
                        evaluator: Some(offer.evaluator),
                        record: if offer.kind == Offered::Departed { departed } else { entity },
                    };
                    found.push(((offer.evaluator, visited), Offer { picks, rank: offer.rank, score, raw, floor }));
                }
            };
            match offer.each.map(|list| (list, program.inbox(list))) {
                Some((_, Some(inbox))) => {
                    let numbers = &brain[inbox.numbers.index()..][..brain[inbox.length.index()].0 as usize];
                    numbers.iter().for_each(|number| add(Some(Entity::new(number.0)), None));
                }
                Some((list, None)) => game.records(list, &mut |record| add(Some(record.id()), Some(record))),
                None => add(None, None),
            }
        }
        found.sort_by_key(|(order, _)| *order);
        moment.offers = found.into_iter().map(|(_, offer)| offer).collect();
        moment.prune();
        moment
    }
}

/// Each draw adds the same step to the state.
fn latest_draw(state: u64) -> f32 {
    let mut step = 0;
    draw(&mut step);
    draw(&mut state.wrapping_sub(step))
}
