//! `par_tick_all`, for the `rayon` feature.

use proc_macro2::TokenStream;
use quote::quote;

use crate::rust::Out;

impl Out<'_> {
    pub(super) fn parallel(&self) -> TokenStream {
        let senses = self.has_senses().then(|| quote!(Senses+));
        let items = quote! {
            /// [`tick_all`] on rayon's threads, with the same results. Each of `games` gets one part of the crowd, in
            /// order: `brains.len().div_ceil(games.len())` agents, or what is left. Agents keep their indexes.
            ///
            /// # Panics
            /// If there are not as many blackboards as brains, or there are brains but no games.
            pub fn par_tick_all<G: Tasks + #senses ::core::marker::Send>(brains: &mut [Brain], blackboards: &mut [Blackboard], games: &mut [G], dt: f32) {
                rt::in_parts(brains, blackboards, games, |first, brains, blackboards, game| {
                    tick_all_from(first, brains, blackboards, game, dt);
                });
            }

            /// [`par_tick_all`], with each part ticked by [`tick_grouped`].
            ///
            /// # Panics
            /// If there are not as many blackboards as brains, or there are brains but no games.
            pub fn par_tick_grouped<G: Tasks + #senses ::core::marker::Send>(brains: &mut [Brain], blackboards: &mut [Blackboard], games: &mut [G], dt: f32) {
                rt::in_parts(brains, blackboards, games, |first, brains, blackboards, game| {
                    tick_grouped_from(first, brains, blackboards, game, dt);
                });
            }
        };
        self.gated("with_rayon", &items)
    }
}
