//! Picks among the offers of a choice whose scoring calls the game.
//!
//! Offers come in any order of evaluators, because a list is visited once for all the evaluators over it. The records
//! of one evaluator come in list order. An offer is eligible if its score is above 0.

use crate::random;

/// How many records a weighted pick remembers. With more candidates it has them scored again.
pub const RECORDS: usize = 256;

/// A branch of a choice, and what starting it takes from the scoring.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pick<Extra> {
    /// The evaluator's place in its choice, or their number if none is eligible.
    pub index: u32,
    pub extra: Extra,
}

/// The offer that leads so far, for `best`, or with `FIRST` for `first`.
pub struct Leader<Extra, const FIRST: bool> {
    rank: i32,
    score: f32,
    pub pick: Pick<Extra>,
}

impl<Extra: Default, const FIRST: bool> Leader<Extra, FIRST> {
    #[inline(always)]
    pub fn new(evaluators: u32) -> Self {
        Self { rank: i32::MIN, score: 0.0, pick: Pick { index: evaluators, extra: Extra::default() } }
    }

    /// Whether this offer would take the lead.
    #[inline(always)]
    pub fn matters(&self, index: u32, rank: i32, score: f32) -> bool {
        let earlier = index < self.pick.index;
        let ahead = if FIRST { earlier } else { (score > self.score) | ((score == self.score) & earlier) };
        (score > 0.0) & ((rank > self.rank) | ((rank == self.rank) & ahead))
    }

    #[inline(always)]
    pub fn offer(&mut self, index: u32, rank: i32, score: f32, extra: Extra) {
        if self.matters(index, rank, score) {
            *self = Self { rank, score, pick: Pick { index, extra } };
        }
    }
}

/// Takes the offers of a weighted choice, and passes on those of the highest rank so far.
pub struct Pool<'a, Extra> {
    rank: i32,
    take: &'a mut dyn FnMut(i32, f32, Pick<Extra>),
}

impl<Extra> Pool<'_, Extra> {
    #[inline(always)]
    pub fn matters(&self, _index: u32, rank: i32, score: f32) -> bool {
        score > 0.0 && rank >= self.rank
    }

    #[inline(always)]
    pub fn offer(&mut self, index: u32, rank: i32, score: f32, extra: Extra) {
        if self.matters(index, rank, score) {
            self.rank = rank;
            (self.take)(rank, score, Pick { index, extra });
        }
    }
}

/// A weighted pick among what `offers` puts into the pool, which is called once if there are at most `ROOM` candidates.
pub fn weighted<Extra: Copy + Default, const ROOM: usize>(
    evaluators: u32,
    top: f32,
    state: &mut u64,
    is_current: impl Fn(&Pick<Extra>) -> bool,
    mut offers: impl FnMut(&mut Pool<'_, Extra>),
) -> Pick<Extra> {
    let mut stored = [(0.0, Pick::<Extra>::default()); ROOM];
    let (mut count, mut best, mut highest) = (0, 0.0, i32::MIN);
    let take = &mut |rank, score: f32, pick: Pick<Extra>| {
        if rank > highest {
            (count, best, highest) = (0, 0.0, rank);
        }
        best = score.max(best);
        if count < ROOM {
            let place = stored[..count].partition_point(|(_, other)| other.index <= pick.index);
            stored.copy_within(place..count, place + 1);
            stored[place] = (score, pick);
        }
        count += 1;
    };
    offers(&mut Pool { rank: i32::MIN, take });

    let mut in_order = |visit: &mut dyn FnMut(f32, Pick<Extra>)| {
        let mut unless_dropped = |score: f32, pick| {
            let dropped = score < top * best;
            if !dropped {
                visit(score, pick);
            }
        };
        if let Some(stored) = stored.get(..count) {
            return stored.iter().for_each(|&(score, pick)| unless_dropped(score, pick));
        }
        for index in 0..evaluators {
            let take = &mut |_, score, pick: Pick<Extra>| {
                if pick.index == index {
                    unless_dropped(score, pick);
                }
            };
            offers(&mut Pool { rank: highest, take });
        }
    };

    let (mut total, mut current) = (0.0, None);
    in_order(&mut |score, pick| {
        total += score;
        current = current.or(is_current(&pick).then_some(pick));
    });
    let mut picked = current.unwrap_or(Pick { index: evaluators, extra: Extra::default() });
    if current.is_none() && count > 0 {
        let (mark, mut sum, mut found) = (random::draw(state) * total, 0.0, false);
        in_order(&mut |score, pick| {
            if !found {
                sum += score;
                (picked, found) = (pick, sum > mark);
            }
        });
    }
    picked
}

#[test]
fn a_weighted_pick_is_the_same_with_or_without_room() {
    fn pick<const ROOM: usize>(seed: u64) -> (u32, u32) {
        let offers = |pool: &mut Pool<'_, u32>| {
            pool.offer(2, -1, 100.0, 0);
            for record in 0..4 {
                pool.offer(1, 0, 1.0, record);
                pool.offer(0, 0, if record == 0 { 0.1 } else { 1.0 }, record);
            }
        };
        let picked = weighted::<u32, ROOM>(3, 0.5, &mut seed.clone(), |_| false, offers);
        (picked.index, picked.extra)
    }
    let candidates = [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (1, 3)];
    for seed in 0..50 {
        let expected = candidates[(random::draw(&mut seed.clone()) * 7.0) as usize];
        assert_eq!([pick::<8>(seed), pick::<3>(seed)], [expected; 2]);
    }
}
