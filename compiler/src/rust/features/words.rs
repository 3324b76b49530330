//! Brains and blackboards as plain words, which is how saves and the interpreter see them.

use proc_macro2::TokenStream;
use quote::quote;

use crate::interface::{Cell, Type};
use crate::program::SlotType;
use crate::rust::text::number;
use crate::rust::values::{place, scalars};
use crate::rust::{Kin, Out};

/// The word of one scalar of a type.
fn to_word(ty: Type, scalar: &TokenStream) -> TokenStream {
    match ty {
        Type::Float | Type::Vec3 | Type::Rotator => quote!(u64::from(#scalar.to_bits())),
        Type::Int | Type::Name | Type::Class | Type::Bool | Type::Enum(_) => quote!(u64::from(#scalar as u32)),
        Type::Entity => quote!(rt::entity_to_word(#scalar)),
    }
}

/// The words of a value.
pub(in crate::rust) fn to_words(ty: Type, value: &TokenStream) -> Vec<TokenStream> {
    scalars(ty, value).iter().map(|part| to_word(ty, part)).collect()
}

/// The type of a slot that holds no unsigned number.
fn type_of(slot: SlotType) -> Option<Type> {
    match slot {
        SlotType::Bool => Some(Type::Bool),
        SlotType::Int => Some(Type::Int),
        SlotType::Float => Some(Type::Float),
        SlotType::Entity => Some(Type::Entity),
        _ => None,
    }
}

impl Out<'_> {
    /// One scalar of a type, from its word.
    pub(super) fn scalar_of(&self, ty: Type, word: &TokenStream) -> TokenStream {
        match ty {
            Type::Float | Type::Vec3 | Type::Rotator => quote!(f32::from_bits(#word as u32)),
            Type::Int | Type::Name | Type::Class => quote!(#word as i32),
            Type::Bool => quote!(#word != 0),
            Type::Entity => quote!(rt::entity_from_word(#word)),
            Type::Enum(_) => {
                let path = self.type_path(ty, "super");
                quote!(#path::ALL[#word as usize])
            }
        }
    }

    /// The type and the place of each cell of `blackboard`.
    fn cells(&self) -> impl Iterator<Item = (Type, TokenStream)> {
        let keys = self.program.interface.keys.entries();
        keys.flat_map(move |(key, it)| (0..it.ty.parts()).map(move |part| (it.ty, self.key(Cell { key, part }))))
    }

    /// The word of each cell of `blackboard`.
    pub(super) fn cell_words(&self) -> impl Iterator<Item = TokenStream> {
        self.cells().map(|(ty, place)| to_word(ty, &place))
    }

    /// The word of each slot of `brain`.
    pub(super) fn slot_words(&self) -> impl Iterator<Item = TokenStream> {
        self.program.slots.iter().map(|slot| {
            let place = place(slot);
            type_of(slot.ty).map_or(quote!(#place as u64), |ty| to_word(ty, &place))
        })
    }

    pub(super) fn words(&self) -> TokenStream {
        let brain = (!matches!(self.kin, Kin::Head(_))).then(|| self.brain_words());
        let cells: Vec<_> = (0..self.cells().count()).map(number).collect();
        let (cell_words, places) = (self.cell_words(), self.cells().map(|(_, place)| place));
        let values = self.cells().map(|(ty, _)| self.scalar_of(ty, &quote!(word)));
        quote! {
            #brain

            fn read_cell(blackboard: &Blackboard, cell: usize) -> u64 {
                match cell {
                    #(#cells => #cell_words,)*
                    _ => 0,
                }
            }

            fn write_cell(blackboard: &mut Blackboard, cell: usize, word: u64) {
                match cell {
                    #(#cells => #places = #values,)*
                    _ => {}
                }
            }
        }
    }

    fn brain_words(&self) -> TokenStream {
        let (slots, count) = (&self.program.slots, number(self.program.slots.len()));
        let (reads, mut writes) = (self.slot_words(), Vec::new());
        for (id, slot) in slots.entries() {
            let (index, ty) = (number(id.0), type_of(slot.ty));
            let (place, word) = (place(slot), quote!(words[#index]));
            let value = ty.map_or(quote!(#word as _), |ty| self.scalar_of(ty, &word));
            writes.push(quote!(#place = #value;));
        }
        quote! {
            fn slots(brain: &Brain) -> [u64; #count] {
                [#(#reads),*]
            }

            fn set_slots(brain: &mut Brain, words: &[u64]) {
                #(#writes)*
            }
        }
    }
}
