//! Recording: the brain and the blackboard as packed words, and the game's traits for the stand-in that notes each call.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::words::to_words;
use crate::ids::ListId;
use crate::record::{Description, Packing, Widths};
use crate::rust::text::{ident, lexed, number};
use crate::rust::{Out, names};

/// The type and the value of an array of packed words.
fn packed(widths: &[u8], values: impl Iterator<Item = TokenStream>) -> [TokenStream; 2] {
    let packing = Packing::new(widths);
    let words = packing.pack(values).into_iter().map(|parts| {
        let parts = parts.into_iter().map(|(value, shift)| {
            let shift = (shift > 0).then(|| number(shift)).map(|shift| quote!(<< #shift));
            quote!((#value) #shift)
        });
        quote!(#(#parts)|*)
    });
    let count = number(packing.words);
    [quote!([u64; #count]), quote!([#(#words),*])]
}

impl Out<'_> {
    pub(super) fn record(&self, description: &Description) -> TokenStream {
        let (game, recordable, tasks) = (self.game(), self.recordable(description), self.tapped_tasks());
        let senses = self.has_senses().then(|| self.tapped_senses());
        let items = quote! {
            use rt::record::glue::{Plays, Recordable, Tap};

            #recordable

            impl<G: #game> Plays<G> for Brain {
                #[inline]
                fn tick_tapped(&mut self, agent: usize, blackboard: &mut Blackboard, tap: &mut Tap<'_, Self, G>, dt: f32) -> Status {
                    self.tick_as(agent, blackboard, tap, dt)
                }

                fn abort_tapped(&mut self, agent: usize, blackboard: &mut Blackboard, tap: &mut Tap<'_, Self, G>) {
                    self.abort_as(agent, blackboard, tap);
                }

                fn tick_untapped(first: usize, brains: &mut [Self], blackboards: &mut [Blackboard], game: &mut G, dt: f32) {
                    tick_all_from(first, brains, blackboards, game, dt);
                }
            }

            #tasks
            #senses
        };
        self.gated("with_record", &items)
    }

    fn recordable(&self, description: &Description) -> TokenStream {
        let (widths, pieces) = (Widths::of(self.program), description.pieces());
        let [slots, slot_words] = packed(&widths.slots, self.slot_words());
        let [cells, cell_words] = packed(&widths.cells, self.cell_words());
        let lists = widths.lists.iter().map(|row| {
            let widths = row.iter().copied().map(number);
            quote!(&[#(#widths),*])
        });
        let reloaded = if self.features.live.is_some() { quote!(self.live.reloaded()) } else { quote!(false) };
        quote! {
            impl Recordable for Brain {
                type Blackboard = Blackboard;
                type Slots = #slots;
                type Cells = #cells;
                const GRAPH: &'static [&'static str] = &[#(#pieces),*];
                const LISTS: &'static [&'static [u8]] = &[#(#lists),*];

                #[inline(always)]
                fn slot_words(&self) -> Self::Slots {
                    let brain = self;
                    #slot_words
                }

                #[inline(always)]
                fn cell_words(blackboard: &Blackboard) -> Self::Cells {
                    #cell_words
                }

                #[inline(always)]
                fn is_reloaded(&self) -> bool {
                    #reloaded
                }
            }
        }
    }

    fn tapped_tasks(&self) -> TokenStream {
        let tasks = self.program.interface.tasks.entries().map(|(id, task)| {
            let args: Vec<_> = (0..task.params.len()).map(|index| format_ident!("argument_{index}")).collect();
            let types = task.params.iter().map(|param| self.type_path(param.ty, "super"));
            let words = task.params.iter().zip(&args).flat_map(|(param, arg)| to_words(param.ty, &quote!(#arg)));
            let (id, name) = (number(id.0), ident(&names::task(&task.name)));
            quote! {
                #[inline]
                fn #name(&mut self, step: &mut rt::Step<'_, Blackboard> #(, #args: #types)*) -> Status {
                    Tap::call(self, #id, step, &[#(#words),*], |game, step| super::Tasks::#name(game, step #(, #args)*))
                }
            }
        });
        let (own, others) = (self.own_tasks(), self.tasks_of_others());
        quote! {
            impl<G: super::Tasks + ?Sized> super::Tasks for Tap<'_, Brain, G> {
                #(#tasks)*
                #others

                fn abort(&mut self, step: &mut rt::Step<'_, Blackboard>, task: super::Task) {
                    let number = #own.iter().position(|known| *known == task).unwrap_or(0);
                    Tap::abort(self, number as u32, step, |game, step| super::Tasks::abort(game, step, task));
                }
            }
        }
    }

    /// The type of a list's record, and the words of `record`.
    fn row(&self, list: ListId) -> [TokenStream; 2] {
        let declared = &self.program.interface.lists[list];
        let fields = declared.fields.iter().flat_map(|field| {
            let name = ident(&names::value(&field.name));
            to_words(field.ty, &quote!(record.#name))
        });
        let name = ident(&names::ty(&declared.name));
        [quote!(super::targets::#name), quote!(&[rt::entity_to_word(Some(record.id)) #(, #fields)*])]
    }

    fn tapped_senses(&self) -> TokenStream {
        let lists = self.program.interface.lists.entries().map(|(id, list)| {
            let ([ty, row], id, name) = (self.row(id), number(id.0), ident(&names::value(&list.name)));
            quote! {
                #[inline]
                fn #name(&self, agent: usize, blackboard: &Blackboard, mut visit: impl ::core::ops::FnMut(#ty)) {
                    Tap::list(self, #id, blackboard, |game, rows| {
                        super::Senses::#name(game, agent, blackboard, |record: #ty| {
                            rows.push(#row);
                            visit(record);
                        });
                    });
                }
            }
        });
        let factors = self.program.interface.factors.entries().map(|(id, factor)| {
            let (id, name) = (number(id.0), ident(&names::value(&factor.name)));
            match factor.of.map(|list| self.row(list)) {
                None => quote! {
                    #[inline]
                    fn #name(&self, agent: usize, blackboard: &Blackboard) -> f32 {
                        Tap::factor(self, #id, blackboard, |game| super::Senses::#name(game, agent, blackboard))
                    }
                },
                Some([ty, row]) => quote! {
                    #[inline]
                    fn #name(&self, agent: usize, blackboard: &Blackboard, record: &#ty) -> f32 {
                        Tap::record_factor(self, #id, #row, |game| super::Senses::#name(game, agent, blackboard, record))
                    }
                },
            }
        });
        let others = self.senses_of_others();
        quote!(impl<G: super::Senses + ?Sized> super::Senses for Tap<'_, Brain, G> { #(#lists)* #(#factors)* #others })
    }

    /// The methods for the tasks that only other graphs of the family have. This graph never calls them.
    fn tasks_of_others(&self) -> TokenStream {
        let (own, shared) = (&self.program.interface, self.shared());
        let others = shared.tasks.iter().filter(|task| !own.tasks.iter().any(|it| it.name == task.name)).map(|task| {
            let types = task.params.iter().map(|param| lexed(&names::type_path(shared, param.ty, "super")));
            let name = ident(&names::task(&task.name));
            quote!(fn #name(&mut self, _: &mut rt::Step<'_, Blackboard> #(, _: #types)*) -> Status { unreachable!() })
        });
        others.collect()
    }

    /// The same for their lists and factors.
    fn senses_of_others(&self) -> TokenStream {
        let (own, shared) = (&self.program.interface, self.shared());
        let record = |list| lexed(&names::record_path(shared, list));
        let lists = shared.lists.entries().filter(|(_, list)| !own.lists.iter().any(|it| it.name == list.name));
        let lists = lists.map(|(id, list)| {
            let (name, record) = (ident(&names::value(&list.name)), record(id));
            quote!(fn #name(&self, _: usize, _: &Blackboard, _: impl FnMut(super::#record)) { unreachable!() })
        });
        let factors = shared.factors.iter().filter(|factor| !own.factors.iter().any(|it| it.name == factor.name));
        let factors = factors.map(|factor| {
            let (name, record) = (ident(&names::value(&factor.name)), factor.of.map(record).into_iter());
            quote!(fn #name(&self, _: usize, _: &Blackboard #(, _: &super::#record)*) -> f32 { unreachable!() })
        });
        lists.chain(factors).collect()
    }
}
