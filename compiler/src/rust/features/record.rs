//! Recording: the brain and the blackboard as packed words, and the game's traits for the stand-in that notes each call.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::words::to_words;
use crate::ids::ListId;
use crate::program::Program;
use crate::record::{Description, Packing, Widths};
use crate::rust::text::{ident, lexed, number};
use crate::rust::{Kin, Out, family, names};

/// How many packed words there are, and the calls that give each to `take`.
fn packed(widths: &[u8], values: impl Iterator<Item = TokenStream>) -> [TokenStream; 2] {
    let packing = Packing::new(widths);
    let words = packing.pack(values).into_iter().map(|parts| {
        let parts = parts.into_iter().map(|(value, shift)| {
            let shift = (shift > 0).then(|| number(shift)).map(|shift| quote!(<< #shift));
            quote!((#value) #shift)
        });
        quote!(#(#parts)|*)
    });
    let (count, indexes) = (number(packing.words), (0..packing.words).map(number));
    [quote!(#count), quote!(#(take.word(#indexes, #words);)*)]
}

/// The bodies of a family's recorded tick and abort.
fn by_member(members: &[&Program]) -> [TokenStream; 2] {
    [
        quote!(Plays::tick_taped(brain, taping, agent, blackboard, game, dt)),
        quote!(Plays::abort_taped(brain, taping, agent, blackboard, game)),
    ]
    .map(|body| family::each(members, &body))
}

impl Out<'_> {
    pub(super) fn record(&self, description: &Description) -> TokenStream {
        let ([tick, abort], own) = match self.kin {
            Kin::Head(members) => (by_member(members), None),
            _ => {
                let senses = self.has_senses().then(|| self.tapped_senses());
                let (packing, tasks) = (self.packing(description), self.tapped_tasks());
                (self.through_tap(), Some(quote!(#packing #tasks #senses)))
            }
        };
        let game = self.game();
        let params = quote!(&mut self, mut taping: Taping<'_>, agent: usize, blackboard: &mut Blackboard, game: &mut G);
        let items = quote! {
            use rt::record::glue::{Packed, Plays, Recordable, Take, Tap, Taping, tapped};

            impl Recordable for Brain {
                type Blackboard = Blackboard;
            }

            impl<G: #game> Plays<G> for Brain {
                #[inline(always)]
                fn tick_taped(#params, dt: f32) -> Status { #tick }

                fn abort_taped(#params) { #abort }

                fn tick_untaped(first: usize, brains: &mut [Self], blackboards: &mut [Blackboard], game: &mut G, dt: f32) {
                    tick_all_from(first, brains, blackboards, game, dt);
                }
            }

            #own
        };
        self.gated("with_record", &items)
    }

    /// The bodies of a recorded tick and abort.
    fn through_tap(&self) -> [TokenStream; 2] {
        let (live, mut edited) = (self.features.live.as_ref(), [None, None]);
        // With `reload`, a second look at the files could find an edit in the middle of the recorded tick.
        let tick = match live {
            Some(live) if !live.reload => quote!(brain.tick_as(agent, blackboard, game, dt)),
            _ => self.call("tick_agent", [quote!(micros)]),
        };
        if live.is_some_and(|live| live.reload) {
            edited = [
                quote!(if let Some(status) = rt::live::tick_taped(&mut taping, self, blackboard, game, agent, dt) {
                    return status;
                }),
                quote!(if self.live.interpreted() {
                    return rt::live::abort_taped(&mut taping, self, blackboard, game, agent);
                }),
            ]
            .map(Some);
        }
        let [edited_tick, edited_abort] = edited;
        [
            quote!(#edited_tick tapped(taping, self, blackboard, game, Some(dt), |brain, blackboard, game, micros| #tick)),
            quote! {
                #edited_abort
                tapped(taping, self, blackboard, game, None, |brain, blackboard, game, _| {
                    brain.abort_as(agent, blackboard, game);
                    Status::Failure
                });
            },
        ]
    }

    fn packing(&self, description: &Description) -> TokenStream {
        let (widths, pieces) = (Widths::of(self.program), description.pieces());
        let [slot_count, slots] = packed(&widths.slots, self.slot_words());
        let [cell_count, cells] = packed(&widths.cells, self.cell_words());
        let lists = widths.lists.iter().map(|row| {
            let widths = row.iter().copied().map(number);
            quote!(&[#(#widths),*])
        });
        quote! {
            static DESCRIPTION: &[&str] = &[#(#pieces),*];

            impl Packed for Brain {
                const SLOTS: usize = #slot_count;
                const CELLS: usize = #cell_count;
                const LISTS: &'static [&'static [u8]] = &[#(#lists),*];

                #[inline(always)]
                fn description() -> &'static &'static [&'static str] {
                    &DESCRIPTION
                }

                #[inline(always)]
                fn slot_words(&self, take: &mut impl Take) {
                    let brain = self;
                    #slots
                }

                #[inline(always)]
                fn cell_words(blackboard: &Blackboard, take: &mut impl Take) {
                    #cells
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
