//! Tracing and reloading: the graph's program and files, and the glue through which the interpreter reaches the game.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::words::to_words;
use super::{Live, LiveFile};
use crate::ids::ListId;
use crate::rust::text::{ident, number};
use crate::rust::{Out, names};

impl Out<'_> {
    /// How many slots a brain can hold. A reloaded graph may need more than the compiled one.
    pub(in crate::rust) fn room(&self, live: &Live) -> usize {
        if live.reload { self.program.room() } else { self.program.slots.len() }
    }

    pub(super) fn live(&self, live: &Live) -> TokenStream {
        let reloader = quote! {
            /// Says how reloading this graph is going, and can point it at another file.
            #[must_use]
            pub fn reloader() -> &'static rt::live::Reloader {
                &LIVE
            }
        };
        let trace = quote! {
            impl Brain {
                /// Records this agent's ticks under `name`, until `untrace` or until the recorder is dropped.
                pub fn trace(&mut self, recorder: &rt::live::Recorder, name: impl ::core::fmt::Display) {
                    rt::live::trace(self, recorder, &name);
                }

                /// Stops recording this agent.
                pub fn untrace(&mut self) {
                    rt::live::untrace(self);
                }
            }
        };
        let always = [self.embed(live), self.compiled_glue(), self.senses_glue(), self.tasks_glue()];
        always.into_iter().chain(live.reload.then_some(reloader)).chain(live.trace.then_some(trace)).collect()
    }

    fn embed(&self, live: &Live) -> TokenStream {
        let files = live.files.iter().map(|LiveFile { name, path, text }| {
            let path = path.as_ref().map_or(quote!(None), |path| quote!(Some(#path)));
            quote!(rt::live::File { name: #name, path: #path, text: #text })
        });
        let (name, program) = (&self.program.interface.name, Literal::byte_string(&live.program));
        let (base, room, watched) = (&live.base, number(self.room(live)), live.reload);
        quote! {
            static LIVE: rt::live::Reloader = rt::live::Reloader::new(rt::live::Embedded {
                name: #name, program: #program, base: #base, room: #room, watched: #watched, files: &[#(#files),*],
            });
        }
    }

    fn compiled_glue(&self) -> TokenStream {
        let (cells, words) = ((0_usize..).map(number), self.cell_words());
        quote! {
            impl rt::live::Compiled for Brain {
                type Blackboard = Blackboard;
                type Entity = rt::Entity;

                #[inline]
                fn live() -> &'static rt::live::Reloader { &LIVE }
                #[inline]
                fn state(&self) -> &rt::live::State<[rt::live::Word]> { &self.live }
                #[inline]
                fn state_mut(&mut self) -> &mut rt::live::State<[rt::live::Word]> { &mut self.live }
                fn slots(&self) -> impl Iterator<Item = u64> { slots(self).into_iter() }
                fn set_slots(&mut self, words: &[u64]) { set_slots(self, words) }
                fn read(blackboard: &Blackboard, cell: usize) -> u64 { read_cell(blackboard, cell) }
                fn write(blackboard: &mut Blackboard, cell: usize, word: u64) { write_cell(blackboard, cell, word) }
                fn entity(word: u64) -> Option<rt::Entity> { rt::entity_from_word(word) }

                fn gather(blackboards: &[Blackboard], cell: usize, shift: u32, agents: &[u8], column: &mut [u32]) {
                    match cell {
                        #(#cells => rt::live::gather(blackboards, shift, agents, column, |blackboard| #words),)*
                        _ => {}
                    }
                }
            }
        }
    }

    /// The answer for `factor`, which is of this list or of none.
    fn factor_glue(&self, of: Option<ListId>) -> TokenStream {
        let arms = self.program.interface.factors.entries().filter(|(_, it)| it.of == of).map(|(id, factor)| {
            let (id, name, record) = (number(id.0), ident(&names::value(&factor.name)), of.map(|_| quote!(record)));
            quote!(#id => super::Senses::#name(game, agent, blackboard, #record),)
        });
        quote!(match factor { #(#arms)* _ => 0.0 })
    }

    fn senses_glue(&self) -> TokenStream {
        let lists = self.program.interface.lists.entries().map(|(id, list)| {
            let fields = list.fields.iter().flat_map(|field| {
                let name = ident(&names::value(&field.name));
                to_words(field.ty, &quote!(record.#name))
            });
            let factors = self.factor_glue(Some(id));
            let each = quote!(visit(rt::entity_to_word(Some(record.id)), &[#(#fields),*], &|factor| #factors););
            let (visit, id) = (self.visit(id, &each), number(id.0));
            quote!(#id => { #visit })
        });
        let (senses, factors) = (self.senses(), self.factor_glue(None));
        quote! {
            impl<G: #senses> rt::live::Senses<G> for Brain {
                fn factor(game: &G, agent: usize, blackboard: &Blackboard, factor: u32) -> f32 {
                    #factors
                }

                fn records(game: &G, agent: usize, blackboard: &Blackboard, list: u32, visit: &mut rt::live::Visitor<'_>) {
                    match list { #(#lists)* _ => {} }
                }
            }
        }
    }

    fn tasks_glue(&self) -> TokenStream {
        let arms = self.program.interface.tasks.entries().map(|(id, task)| {
            let mut indexes = (0_usize..).map(number);
            let args = task.params.iter().map(|param| {
                let parts = indexes.by_ref().take(param.ty.parts().into());
                let parts = parts.map(|index| self.scalar_of(param.ty, &quote!(args[#index].0)));
                self.joined(param.ty, parts, "super")
            });
            let (id, name) = (number(id.0), ident(&names::task(&task.name)));
            quote!(#id => super::Tasks::#name(game, step, #(#args),*),)
        });
        let (game, tasks) = (self.game(), self.own_tasks());
        quote! {
            impl<G: #game> rt::live::Tasks<G> for Brain {
                fn abort_task(game: &mut G, step: &mut rt::Step<'_, Blackboard>, task: u32) {
                    super::Tasks::abort(game, step, #tasks[task as usize]);
                }

                #[inline]
                fn call(game: &mut G, step: &mut rt::Step<'_, Blackboard>, task: u32, args: &[rt::live::Word]) -> Status {
                    match task { #(#arms)* _ => Status::Failure }
                }
            }
        }
    }
}
