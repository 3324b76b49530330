//! The machine's constants, structs and functions as Rust.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::text::{doc, ident, lexed, number};
use super::values::ty;
use super::{Out, names};
use crate::machine::form::{Access, Ambient, Function, Inline};

/// A debug build inlines nothing, and then compiles faster.
pub(super) fn inline_always() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

fn borrowed(access: Option<Access>) -> Option<TokenStream> {
    access.map(|access| if access == Access::Changes { quote!(&mut) } else { quote!(&) })
}

impl Out<'_> {
    pub(super) fn items(&self) -> TokenStream {
        let constants = self.machine.constants.iter().map(|group| {
            let heading = self.arm_comment(group.doc);
            let names = group.values.iter().map(|(name, _)| ident(&name.to_ascii_uppercase()));
            let values = group.values.iter().map(|&(_, value)| Literal::i32_unsuffixed(value));
            quote!(#heading #(const #names: i32 = #values;)*)
        });
        let structs = self.machine.structs.iter().map(|it| {
            let (doc, name) = (self.private_doc(&it.doc), ident(&it.name));
            let (fields, types) =
                (it.fields.iter().map(|(name, _)| ident(name)), it.fields.iter().map(|(_, of)| ty(of)));
            quote!(#doc #[derive(Clone, Copy, Default)] struct #name { #(#fields: #types,)* })
        });
        let functions = self.machine.functions.iter().rev().map(|function| self.function(function));
        constants.chain(structs).chain(functions).collect()
    }

    fn private_doc(&self, text: &str) -> Option<TokenStream> {
        self.to_be_read.then(|| doc(text, ""))
    }

    fn function(&self, function: &Function) -> TokenStream {
        let inline = match function.inline {
            Inline::Always => inline_always(),
            Inline::Never => quote!(#[inline(never)]),
            Inline::IfSmall | Inline::Maybe => quote!(#[inline]),
        };
        let generics = function.needs.get(&Ambient::Game).map(|access| {
            let bound = if *access == Access::Changes { self.game() } else { self.senses() };
            quote!(<G: #bound>)
        });
        let ambients = function.needs.iter().map(|(&ambient, &access)| self.ambient(ambient, access));
        let params = function.params.iter().map(|param| {
            let (name, borrowed, of) = (ident(&param.name), borrowed(param.lent), ty(&param.ty));
            quote!(#name: #borrowed #of)
        });
        let (params, result) = (ambients.chain(params), function.result.iter().map(ty));
        let (doc, name) = (self.private_doc(&function.doc), ident(&function.name));
        let body = self.block(&function.body, true);
        quote!(#doc #inline fn #name #generics(#(#params),*) #(-> #result)* { #body })
    }

    fn ambient(&self, ambient: Ambient, access: Access) -> TokenStream {
        let borrowed = borrowed(Some(access));
        match ambient {
            Ambient::Crowd => quote!(brains: &mut [Brain], blackboards: &mut [Blackboard]),
            Ambient::Brain => quote!(brain: #borrowed Brain),
            Ambient::Blackboard => quote!(blackboard: #borrowed Blackboard),
            Ambient::Game => quote!(game: #borrowed G),
            Ambient::Agent => quote!(agent: usize),
            Ambient::Dt => quote!(dt: f32),
            Ambient::Hints => {
                let (mutable, words) = ((access == Access::Changes).then(|| quote!(mut)), number(self.machine.hints));
                quote!(#mutable hints: &[u32; #words])
            }
            Ambient::Record(list) => {
                let record = lexed(&names::record_path(&self.program.interface, list));
                quote!(record: &super::#record)
            }
            Ambient::Event => quote!(event: usize),
            Ambient::Memo => quote!(memo: &mut Memo),
            Ambient::RecordMemo => quote!(record_memo: &mut RecordMemo),
            Ambient::Report => quote!(report: &mut dyn FnMut(rt::Score<'_, rt::Entity>)),
        }
    }
}
