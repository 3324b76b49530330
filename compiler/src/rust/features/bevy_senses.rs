//! How a Bevy game answers for its factors and lists: the trait `lazy::Senses`, whose defaults read `Sensed`.

use proc_macro2::TokenStream;
use quote::quote;

use super::bevy::field;
use crate::rust::text::{doc, ident, lexed};
use crate::rust::{Out, names};

impl Out<'_> {
    pub(super) fn lazy_trait(&self) -> TokenStream {
        let interface = &self.program.interface;
        let agent = quote!(&self, agent: &super::rt::bevy::Agent<'_, super::Brain>);
        let lists = interface.lists.entries().map(|(id, list)| {
            let (name, record) = (field(&list.name), ident(&names::ty(&list.name)));
            let factors = self.factor_fields(Some(id)).map(|(factor, held)| {
                let (doc, name) = (doc(&factor.doc, &format!("The factor `{}`.", factor.name)), field(&factor.name));
                quote!(#doc fn #name(#agent, record: &super::sensed::#record) -> f32 { let _ = agent; record.#held })
            });
            let doc = doc(&list.doc, &format!("Calls `visit` with each record of `{}`.", list.name));
            quote! {
                #doc
                fn #name(#agent, visit: impl ::core::ops::FnMut(super::sensed::#record)) {
                    agent.sensed.#name.iter().copied().for_each(visit);
                }

                #(#factors)*
            }
        });
        let factors = self.factor_fields(None).map(|(factor, name)| {
            let doc = doc(&factor.doc, &format!("The factor `{}`.", factor.name));
            quote!(#doc fn #name(#agent) -> f32 { agent.sensed.#name })
        });
        quote! {
            /// For a game that answers only when a brain asks.
            pub mod lazy {
                /// Implement it for a `SystemParam`, and name that in the plugin's `with_senses`. Each method that you
                /// leave out reads `Sensed`. Any call may be skipped, so none may have side effects.
                pub trait Senses { #(#lists)* #(#factors)* }

                impl Senses for () {}
            }
        }
    }

    pub(super) fn bevy_senses(&self) -> TokenStream {
        let interface = &self.program.interface;
        let (params, ask) =
            (quote!(&self, agent: usize, blackboard: &Blackboard), quote!(self.senses, &self.agent(agent, blackboard)));
        let (mut visiting, mut methods) = (Vec::new(), Vec::new());
        for (id, list) in interface.lists.entries() {
            let (name, sensed) = (field(&list.name), ident(&names::ty(&list.name)));
            let (record, fields) =
                (lexed(&names::record_path(interface, id)), list.fields.iter().map(|it| field(&it.name)));
            let factors: Vec<_> = self.factor_fields(Some(id)).map(|(factor, _)| field(&factor.name)).collect();
            let mut visit = quote!(visit(super::#record { id: it.id #(, #fields: it.#fields)* }););
            if !factors.is_empty() {
                visiting.push(quote!(#name: ::core::cell::Cell<Option<super::sensed::#sensed>>));
                visit =
                    quote!(let outer = self.visiting.#name.replace(Some(it)); #visit self.visiting.#name.set(outer););
            }
            methods.push(quote! {
                fn #name(#params, mut visit: impl FnMut(super::#record)) {
                    S::#name(#ask, |it| if self.exists(it.id) { #visit });
                }

                #(fn #factors(#params, _: &super::#record) -> f32 {
                    self.visiting.#name.get().map_or(0.0, |record| S::#factors(#ask, &record))
                })*
            });
        }
        methods.extend(self.factor_fields(None).map(|(_, name)| quote!(fn #name(#params) -> f32 { S::#name(#ask) })));
        let host = quote!(impl<S: super::lazy::Senses> super::Senses for rt::bevy::Host<'_, Brain, S> { #(#methods)* });
        let host = self.has_senses().then_some(host);
        quote! {
            #[doc(hidden)]
            #[derive(Default)]
            pub struct Visiting { #(#visiting),* }

            #host
        }
    }
}
