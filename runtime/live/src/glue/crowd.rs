//! `tick_all` for a crowd of which some agents are traced, or whose graph has been reloaded.

use usgraph_program::expr::Word;
use usgraph_program::interface::Cell;
use usgraph_program::interpret::{Crowd, LANES};
use usgraph_runtime::lanes;

use super::agent::interpret;
use super::host::Host;
use super::{Compiled, Tasks};
use crate::graph::{Binding, ORIGINAL};

/// Takes up any edit, and says whether any agent of the graph is traced or reloaded.
pub fn any_interpreted<B: Compiled>() -> bool {
    B::live().poll();
    B::live().has_interpreted()
}

/// `compiled` is the generated `tick_all_from`. It, or the lanes, take each run of agents that need nothing special.
pub fn tick_all<B: Tasks<G>, G: ?Sized>(
    first: usize,
    brains: &mut [B],
    blackboards: &mut [B::Blackboard],
    game: &mut G,
    dt: f32,
    compiled: impl Fn(usize, &mut [B], &mut [B::Blackboard], &mut G, f32),
) {
    assert!(brains.len() == blackboards.len(), "tick_all needs one blackboard for each brain");
    if !any_interpreted::<B>() {
        return compiled(first, brains, blackboards, game, dt);
    }
    let latest = &*B::live().latest();
    let number = latest.number;
    let usual = if number == ORIGINAL { 0 } else { number };
    let is_usual = |brain: &B| brain.state().version == usual && !brain.state().tag.is_set();
    latest.with_engine(|engine| {
        let mut start = 0;
        while start < brains.len() {
            let end = start + brains[start..].iter().take(LANES).take_while(|brain| is_usual(brain)).count();
            let (run, boards, agent) = (&mut brains[start..end], &mut blackboards[start..end], first + start);
            if end == start {
                interpret(&mut (), latest, &mut brains[start], &mut blackboards[start], game, agent, dt);
            } else if number == ORIGINAL {
                compiled(agent, run, boards, game, dt);
            } else {
                let binding = &latest.binding;
                engine.tick_block(&mut Block { binding, brains: run, blackboards: boards, game, first: agent, dt }, dt);
            }
            start = end.max(start + 1);
        }
    });
}

struct Block<'a, B: Tasks<G>, G: ?Sized> {
    binding: &'a Binding,
    brains: &'a mut [B],
    blackboards: &'a mut [B::Blackboard],
    game: &'a mut G,
    first: usize,
    dt: f32,
}

impl<B: Tasks<G>, G: ?Sized> Crowd for Block<'_, B, G> {
    type Agent<'a>
        = Host<'a, B, G>
    where
        Self: 'a;

    fn size(&self) -> usize {
        self.brains.len()
    }

    #[inline(always)]
    fn agent(&mut self, index: usize) -> (&mut [Word], Host<'_, B, G>) {
        let (blackboard, agent) = (&mut self.blackboards[index], self.first + index);
        let host = Host { binding: self.binding, blackboard, game: self.game, agent, dt: self.dt };
        (&mut self.brains[index].state_mut().words, host)
    }

    #[inline(always)]
    fn prefetch(&self, index: usize) {
        lanes::prefetch(&self.blackboards[index], LANES);
        let state = self.brains[index].state();
        lanes::prefetch(&state.version, LANES * size_of::<B>() / size_of::<u32>());
        if let Some(word) = state.words.get(3) {
            lanes::prefetch(word, LANES * size_of::<B>() / size_of::<Word>());
        }
    }

    fn gather(&self, cell: Cell, shift: u32, agents: &[u8], column: &mut [u32]) {
        B::gather(self.blackboards, self.binding.cell(cell), shift, agents, column);
    }
}
