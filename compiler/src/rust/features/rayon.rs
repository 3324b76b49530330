//! `par_tick_all`, for the `rayon` feature.

use crate::code::put;
use crate::rust::Out;

impl Out<'_> {
    pub(super) fn parallel(&mut self) {
        put!(
            self,
            "
            rt::with_rayon! {{
                /// [`tick_all`] on rayon's threads, with the same results. Each of `games` gets one part of the crowd, in
                /// order: `brains.len().div_ceil(games.len())` agents, or what is left. Agents keep their indexes.
                ///
                /// # Panics
                /// If there are not as many blackboards as brains, or there are brains but no games.
                pub fn par_tick_all<G: Tasks + {}::core::marker::Send>(brains: &mut [Brain], blackboards: &mut [Blackboard], games: &mut [G], dt: f32) {{
                    rt::in_parts(brains, blackboards, games, |first, brains, blackboards, game| {{
                        tick_all_from(first, brains, blackboards, game, dt);
                    }});
                }}
            }}",
            if self.has_senses() { "Senses + " } else { "" }
        );
    }
}
