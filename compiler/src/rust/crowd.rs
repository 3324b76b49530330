//! The ways to tick a crowd, and the traits through which code for any graph reaches them.

use proc_macro2::TokenStream;
use quote::quote;

use super::Out;
use super::text::number;

/// The parameters of every function that ticks a crowd.
pub(super) fn crowd_params() -> TokenStream {
    quote!(brains: &mut [Brain], blackboards: &mut [Blackboard], game: &mut G, dt: f32)
}

/// What a graph and a family both offer, given `tick_all_from` and `tick_grouped_from`.
/// `graph` and `chosen` are the bodies of `graph_name` and `tick_chosen`.
pub(super) fn for_any_brain(game: &TokenStream, graph: &TokenStream, chosen: &TokenStream) -> TokenStream {
    let params = crowd_params();
    quote! {
        /// Ticks a crowd, scoring in vector lanes. The results are those of [`Brain::tick_as`] on each agent in turn,
        /// provided that one agent's tasks do not change what another senses in the same tick.
        ///
        /// # Panics
        /// If there are not as many blackboards as brains.
        #[inline]
        pub fn tick_all<G: #game>(#params) {
            tick_all_from(0, brains, blackboards, game, dt);
        }

        /// [`tick_all`], but it takes neighbouring agents in groups by the step that they run, which makes the jumps to
        /// their tasks predictable. Each agent gets the same calls, and the order is the same on every processor.
        ///
        /// # Panics
        /// If there are not as many blackboards as brains.
        #[inline]
        pub fn tick_grouped<G: #game>(#params) {
            tick_grouped_from(0, brains, blackboards, game, dt);
        }

        impl Brain {
            /// [`picked`](Self::picked), as a variant of the choice's enum in `choices`.
            #[must_use]
            pub fn picked_in<C: rt::Choice>(&self) -> Option<C> {
                C::named(self.picked(C::NAME)?)
            }
        }

        impl rt::GraphBrain for Brain {
            type Blackboard = Blackboard;
            type Task = super::Task;

            fn graph_name(&self) -> &'static str { #graph }
            fn task_name(task: super::Task) -> &'static str { super::Task::name(task) }
            fn running(&self) -> Option<super::Task> { Brain::running(self) }
            fn picked(&self, choice: &str) -> Option<&'static str> { Brain::picked(self, choice) }
            fn finish(&mut self, ticket: rt::Ticket, success: bool) -> bool { Brain::finish(self, ticket, success) }
            fn rethink(&mut self) { Brain::rethink(self) }
        }

        impl<G: #game> rt::TickWith<G> for Brain {
            fn tick_as(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status {
                Brain::tick_as(self, agent, blackboard, game, dt)
            }

            fn abort_as(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G) {
                Brain::abort_as(self, agent, blackboard, game);
            }

            fn tick_all_from(first: usize, #params) {
                tick_all_from(first, brains, blackboards, game, dt);
            }

            fn tick_chosen(chosen: &[u32], brains: &mut [Brain], blackboards: &mut [Blackboard], game: &mut G, time: impl Fn(usize) -> (f32, u64) + Copy) {
                #chosen
            }
        }
    }
}

impl Out<'_> {
    pub(super) fn crowd(&self) -> TokenStream {
        let (game, params, name) = (self.game(), crowd_params(), &self.program.interface.name);
        let [in_order, grouped] =
            [quote!(tick_in_order), quote!(tick_in_groups)].map(|blocks| match self.features.live {
                Some(_) => quote!(rt::live::tick_all(first, brains, blackboards, game, dt, #blocks::<G>);),
                // One agent has nothing to share, so it is spared even the loop.
                None => quote! {
                    match (brains, blackboards) {
                        ([brain], [blackboard]) => _ = brain.tick_as(first, blackboard, game, dt),
                        (brains, blackboards) => #blocks(first, brains, blackboards, game, dt),
                    }
                },
            });
        let (shared, blocks, chosen) = (
            for_any_brain(
                &game,
                &quote!(#name),
                &quote!(tick_chosen(0, chosen, brains, |brain| brain, blackboards, game, time);),
            ),
            self.blocks(),
            self.chosen(),
        );
        quote! {
            #shared

            /// [`tick_all`] for a part of a crowd, whose first agent has the index `first`.
            ///
            /// # Panics
            /// If there are not as many blackboards as brains.
            #[inline]
            pub fn tick_all_from<G: #game>(first: usize, #params) {
                #in_order
            }

            /// [`tick_grouped`] for a part of a crowd, whose first agent has the index `first`.
            ///
            /// # Panics
            /// If there are not as many blackboards as brains.
            #[inline]
            pub fn tick_grouped_from<G: #game>(first: usize, #params) {
                #grouped
            }

            #blocks
            #chosen
        }
    }

    /// Declares `ahead`, which has the hints of `brains`. Their clocks move by `micros`, or in each one's `tick` below.
    fn look_ahead(&self) -> [TokenStream; 2] {
        let (block, words) = (number(self.machine.block), number(self.machine.hints));
        let (look, tick) = match self.machine.hints {
            0 => (None, self.call("tick_agent", [quote!(micros)])),
            _ => (Some(self.call("look_ahead", [quote!(&mut ahead), quote!(micros)])), self.entry("tick")),
        };
        let look = look.into_iter();
        [quote!(let mut ahead = [[0_u32; #words]; #block]; #(#look;)*), tick]
    }

    fn blocks(&self) -> TokenStream {
        let (game, params, block) = (self.game(), crowd_params(), number(self.machine.block));
        let ([look_ahead, tick], alone) = (self.look_ahead(), self.call("tick_agent", [quote!(micros)]));
        let group = self.entry("group_of");
        let start = quote! {
            assert!(brains.len() == blackboards.len(), "a crowd needs one blackboard for each brain");
            let micros = time::tick_micros(dt);
        };
        let blocks =
            quote!((first..).step_by(#block).zip(brains.chunks_mut(#block).zip(blackboards.chunks_mut(#block))));
        let prefetch = quote! {
            lanes::prefetch(brain, #block);
            lanes::prefetch(blackboard, #block);
        };
        let in_lanes = (self.machine.hints > 0).then(|| {
            quote! {
                if brains.len() >= crowd::SMALLEST {
                    for (first, (brains, blackboards)) in #blocks {
                        #look_ahead
                        for (agent, ((brain, blackboard), hints)) in (first..).zip(brains.iter_mut().zip(blackboards).zip(&ahead)) {
                            #prefetch
                            #tick;
                        }
                    }
                    return;
                }
            }
        });
        quote! {
            fn tick_in_order<G: #game>(first: usize, #params) {
                #start
                #in_lanes
                for (agent, (brain, blackboard)) in (first..).zip(brains.iter_mut().zip(blackboards)) {
                    #alone;
                }
            }

            fn tick_in_groups<G: #game>(first: usize, #params) {
                if brains.len() < crowd::SMALLEST {
                    return tick_in_order(first, brains, blackboards, game, dt);
                }
                #start
                for (first, (brains, blackboards)) in #blocks {
                    #look_ahead
                    for group in crowd::Groups::of(brains.iter().map(|brain| #group as usize)).iter() {
                        for index in group {
                            let (agent, brain, blackboard) = (first + index, &mut brains[index], &mut blackboards[index]);
                            let hints = &ahead[index % #block];
                            #prefetch
                            #tick;
                        }
                    }
                }
            }
        }
    }

    /// Ticks agents that lie apart. They are surveyed on copies, which lie together.
    fn chosen(&self) -> TokenStream {
        let (game, block, words) = (self.game(), number(self.machine.block), number(self.machine.hints));
        let (clocks, tick) =
            (self.call("advance", [quote!(time(index).1)]), self.call("tick_with_hints", [quote!(micros)]));
        let look_ahead = (self.machine.hints > 0).then(|| {
            let look = self.call("look_ahead", [quote!(&mut ahead), quote!(0)]);
            quote! {
                if chosen.len() >= lanes::PACK {
                    let (mut copies, mut boards) = (crowd::ArrayVec::<Brain, ROOM>::new(), crowd::ArrayVec::<Blackboard, ROOM>::new());
                    for index in chosen.iter().map(|&index| index as usize) {
                        let brain = &mut { *own(&mut brains[index]) };
                        #clocks;
                        copies.push(*brain);
                        boards.push(blackboards[index]);
                    }
                    let (brains, blackboards) = (&mut copies[..], &mut boards[..]);
                    #look;
                }
            }
        });
        let group = self.entry("group_of");
        let interpreted = self.features.live.as_ref().map(|_| {
            quote! {
                if rt::live::any_interpreted::<Brain>() {
                    for index in chosen.iter().map(|&index| index as usize) {
                        own(&mut brains[index]).tick_as(first + index, &mut blackboards[index], game, time(index).0);
                    }
                    return;
                }
            }
        });
        quote! {
            /// Ticks in groups the agents at these indexes, in whose brains `own` finds this graph's.
            #[doc(hidden)]
            pub fn tick_chosen<G: #game, B>(
                first: usize,
                chosen: &[u32],
                brains: &mut [B],
                own: impl Fn(&mut B) -> &mut Brain,
                blackboards: &mut [Blackboard],
                game: &mut G,
                time: impl Fn(usize) -> (f32, u64),
            ) {
                const ROOM: usize = crowd::room(#block, size_of::<Brain>() + size_of::<Blackboard>());
                #interpreted
                for chosen in chosen.chunks(ROOM) {
                    let mut ahead = [[0_u32; #words]; #block];
                    #look_ahead
                    let steps = chosen.iter().map(|&index| {
                        let brain = &*own(&mut brains[index as usize]);
                        #group as usize
                    });
                    for place in crowd::Groups::of(steps).iter().flatten() {
                        let (index, hints) = (chosen[place] as usize, &ahead[place % #block]);
                        lanes::prefetch(&brains[index], 256);
                        lanes::prefetch(&blackboards[index], 256);
                        let (agent, brain, blackboard) = (first + index, own(&mut brains[index]), &mut blackboards[index]);
                        let (dt, micros) = time(index);
                        #tick;
                    }
                }
            }
        }
    }
}
