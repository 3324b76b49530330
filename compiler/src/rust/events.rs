//! A call for sending each event. It stands in the graph's module, where no name of ours can meet a field's.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::features::to_words;
use super::text::{doc, ident, number};
use super::values::scalars;
use super::{Out, names};
use crate::interface::Type;
use crate::machine::for_event;

impl Out<'_> {
    pub(super) fn sending(&self) -> TokenStream {
        let methods = self.program.interface.events.iter().enumerate().map(|(index, event)| {
            let list = &event.list;
            let (doc, name) =
                (doc(&list.doc, &format!("Sends the event `{}`.", list.name)), ident(&names::send(&list.name)));
            let fields: Vec<Ident> = list.fields.iter().map(|field| ident(&names::variable(&field.name))).collect();
            let types = list.fields.iter().map(|field| self.type_path(field.ty, "self"));
            let receive = format_ident!("receive_{index}");
            quote!(#doc pub fn #name(&mut self #(, #fields: #types)*) { self.#receive(#(#fields),*); })
        });
        if self.program.interface.events.is_empty() { TokenStream::new() } else { quote!(impl Brain { #(#methods)* }) }
    }

    /// What those calls call.
    pub(super) fn receiving(&self) -> TokenStream {
        let methods = self.program.interface.events().enumerate().map(|(index, (id, event))| {
            let args: Vec<Ident> = (0..event.list.fields.len()).map(|at| format_ident!("arg{at}")).collect();
            let fields = || event.list.fields.iter().map(|field| field.ty).zip(&args);
            let scalars = fields().flat_map(|(ty, arg)| match ty {
                Type::Enum(_) => vec![quote!(#arg as i32)],
                _ => scalars(ty, &quote!(#arg)),
            });
            let (name, event) = (format_ident!("receive_{index}"), number(index));
            let words = fields().flat_map(|(ty, arg)| to_words(ty, &quote!(#arg)));
            let live = self.if_interpreted(&quote!(rt::live::send(brain, #event, &[#(#words),*])));
            let (types, send) =
                (fields().map(|(ty, _)| self.type_path(ty, "super")), self.call(&for_event("send", id), scalars));
            quote! {
                pub(super) fn #name(&mut self #(, #args: #types)*) {
                    let brain = self;
                    #live
                    #send;
                }
            }
        });
        methods.collect()
    }
}
