//! The brain: what a game calls, on top of the machine's entries.

use proc_macro2::TokenStream;
use quote::quote;

use super::Out;
use super::text::{doc, ident, number};
use super::values::{place, ty, zero};
use crate::machine::form::Ty;
use crate::record::Widths;

impl Out<'_> {
    pub(super) fn brain(&self) -> TokenStream {
        let (fields, acting, asking, crowd) = (self.fields(), self.acting(), self.asking(), self.crowd());
        let receiving = self.receiving();
        quote! {
            #fields
            impl Brain {
                #receiving
                #acting
                #asking
            }
            #crowd
        }
    }

    fn fields(&self) -> TokenStream {
        // Widest first, as a recording packs them, so that it reads whole words.
        let mut slots: Vec<_> = self.program.slots.entries().zip(Widths::of(self.program).slots).collect();
        slots.sort_by_key(|&(_, width)| std::cmp::Reverse(width));
        let members = || slots.iter().filter_map(|&((id, it), _)| Some((id, it, Ty::of_member(it)?)));
        let (docs, types) = (members().map(|(_, slot, _)| doc(&slot.doc, "")), members().map(|(.., of)| ty(&of)));
        let names: Vec<_> = members().map(|(_, slot, _)| ident(&slot.name)).collect();
        let values =
            members().map(|(id, _, of)| if self.program.state.random == Some(id) { quote!(seed) } else { zero(&of) });
        let room = self.features.live.as_ref().map(|live| number(self.room(live)));
        let live = room.as_ref().map(|room| quote!(live: rt::live::State<[rt::live::Word; #room]>,));
        let new_live = room.map(|_| quote!(live: rt::live::State::new(seed),));
        quote! {
            /// Where one agent is in the graph. It holds no pointer, so a copy of it is a snapshot to roll back to.
            #[derive(Clone, Copy, Debug, PartialEq)]
            #[repr(C)]
            pub struct Brain {
                #(#docs #names: #types,)*
                #live
            }

            impl Brain {
                /// A brain between passes. `seed` starts its random numbers.
                #[must_use]
                pub const fn new(seed: u64) -> Self {
                    Self { #(#names: #values,)* #new_live }
                }
            }
        }
    }

    /// Calls an entry of the machine that takes only ambients.
    pub(super) fn entry(&self, name: &str) -> TokenStream {
        self.call(name, None::<TokenStream>)
    }

    fn acting(&self) -> TokenStream {
        let game = self.game();
        let live_tick = self.features.live.as_ref().map(|_| {
            quote!(if let Some(status) = rt::live::tick(brain, blackboard, game, agent, dt) {
                return status;
            })
        });
        let live_abort = self.if_interpreted(&quote!(rt::live::abort(brain, blackboard, game, agent, dt)));
        let live_finish = self.if_interpreted(&quote!(rt::live::finish(brain, ticket, success)));
        let live_rethink = self.if_interpreted(&quote!(rt::live::rethink(brain)));
        let tick = self.call("tick_agent", [quote!(time::tick_micros(dt))]);
        let finish = self.call("finish", [quote!(ticket.to_bits()), quote!(success)]);
        let (abort, rethink) = (self.entry("end_pass"), self.entry("make_due"));
        quote! {
            /// Advances one agent by `dt` seconds, making at most one pass. Keep calling it to loop the graph.
            #[inline]
            pub fn tick<G: #game>(&mut self, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status {
                self.tick_as(0, blackboard, game, dt)
            }

            /// [`tick`](Self::tick), telling tasks and senses which agent this is.
            pub fn tick_as<G: #game>(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G, dt: f32) -> Status {
                let brain = self;
                #live_tick
                #tick
            }

            /// Ends the pass: aborts the running tasks, starts cooldowns and runs every `finally`.
            pub fn abort<G: #game>(&mut self, blackboard: &mut Blackboard, game: &mut G) {
                self.abort_as(0, blackboard, game);
            }

            /// [`abort`](Self::abort), telling tasks and senses which agent this is.
            pub fn abort_as<G: #game>(&mut self, agent: usize, blackboard: &mut Blackboard, game: &mut G) {
                let (brain, dt) = (self, 0.0);
                #live_abort
                #abort;
            }

            /// Ends a running task if this is its ticket, and says whether it was. The next tick takes the result.
            pub fn finish(&mut self, ticket: rt::Ticket, success: bool) -> bool {
                let brain = self;
                #live_finish
                #finish
            }

            /// Makes every active choice due for a rethink at the next tick.
            pub fn rethink(&mut self) {
                let brain = self;
                #live_rethink
                #rethink;
            }
        }
    }

    fn asking(&self) -> TokenStream {
        let (program, senses) = (self.program, self.senses());
        let live_explain = self.if_interpreted(&quote!(rt::live::explain(brain, blackboard, game, agent, report)));
        let live_picked = self.if_interpreted(&quote!(rt::live::picked(brain, choice)));
        let (explain, running) = (self.entry("explain"), self.all_running());
        let choices = program.choices.entries().filter(|(id, choice)| choice.original == *id).map(|(id, choice)| {
            let places = program.choices.iter().filter(|copy| copy.original == id).map(|copy| {
                let first = number(copy.evaluators.first().map_or(0, |&it| program.evaluators[it].branch.frame.code()));
                let slot = place(&program.slots[program.levels[copy.level].frame]);
                quote!((#slot as usize).wrapping_sub(#first))
            });
            let place = places.reduce(|first, other| quote!(#first.min(#other)));
            let (name, names) = (&choice.name, choice.evaluators.iter().map(|&id| &program.evaluators[id].name));
            quote!(#name => (#place, &[#(#names),*]),)
        });
        quote! {
            /// Scores every evaluator of every active choice as things stand, outermost first. It changes nothing.
            pub fn explain<G: #senses>(&self, blackboard: &Blackboard, senses: &G, report: impl FnMut(rt::Score<'_, rt::Entity>)) {
                self.explain_as(0, blackboard, senses, report);
            }

            /// [`explain`](Self::explain), telling senses which agent this is.
            pub fn explain_as<G: #senses>(&self, agent: usize, blackboard: &Blackboard, senses: &G, mut report: impl FnMut(rt::Score<'_, rt::Entity>)) {
                let (brain, game, report) = (self, senses, &mut report);
                #live_explain
                #explain;
            }

            /// The first of [`all_running`](Self::all_running).
            #[must_use]
            pub fn running(&self) -> Option<super::Task> {
                self.all_running().next().map(|(task, _)| task)
            }

            /// Each task that has started and not ended, with its ticket, in the order of their arms. A `wait` is none.
            pub fn all_running(&self) -> impl Iterator<Item = (super::Task, rt::Ticket)> + '_ {
                let brain = self;
                #running
            }

            /// The evaluator whose branch of this choice is running. A fallback is none.
            #[must_use]
            pub fn picked(&self, choice: &str) -> Option<&'static str> {
                let brain = self;
                #live_picked
                let (place, evaluators): (usize, &[&str]) = match choice {
                    #(#choices)*
                    _ => return None,
                };
                evaluators.get(place).copied()
            }
        }
    }

    fn all_running(&self) -> TokenStream {
        let [task, ticket] = ["task_in", "ticket_in"].map(|name| self.call(name, [quote!(strand)]));
        let strands = number(self.program.strands.len());
        let mut all = quote!((0..#strands).map(move |strand| (#task as usize, rt::Ticket::from_bits(#ticket))));
        if self.features.live.is_some() {
            all = quote!(#all.filter(|_| !self.live.interpreted()).chain(rt::live::all_running(brain)));
        }
        let tasks = self.own_tasks();
        quote!(#all.filter_map(|(task, ticket)| Some((*#tasks.get(task)?, ticket))))
    }
}
