//! What a game sees, bar the brain: enums, the blackboard, records, and the traits that it implements.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::text::{doc, ident, lexed};
use super::{Out, names};
use crate::family;
use crate::ids::EnumId;
use crate::interface::{EnumName, List, Variable};
use crate::machine::form::Value;
use crate::program::Program;

/// `variants` has each name and its doc comment.
pub(super) fn plain_enum<'a>(
    name: &str,
    variants: impl Iterator<Item = (&'a String, &'a String)>,
    default: bool,
) -> TokenStream {
    let (texts, docs): (Vec<_>, Vec<_>) = variants.map(|(name, text)| (name, doc(text, &format!("`{name}`")))).unzip();
    let variants: Vec<_> = texts.iter().map(|name| ident(&names::variant(name))).collect();
    let (name, derive) = (ident(name), default.then(|| quote!(, Default)));
    let marks = (0..variants.len()).map(|index| (default && index == 0).then(|| quote!(#[default])));
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash #derive)]
        pub enum #name {
            #(#docs #marks #variants,)*
        }

        impl #name {
            /// Every variant, in the graph's order.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            /// The name that the graph uses.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    #(Self::#variants => #texts,)*
                }
            }
        }
    }
}

/// An enum for each choice of these graphs, with the evaluators that any of them gives it.
pub(super) fn choices(programs: &[&Program]) -> TokenStream {
    let enums = family::choices(programs).into_iter().map(|(choice, evaluators)| {
        let (name, text) = (ident(&names::ty(&choice.name)), &choice.name);
        let heading = doc(&choice.doc, &format!("The evaluators of `{text}`."));
        let docs = evaluators.iter().map(|it| doc(&it.doc, &format!("`{}`", it.name)));
        let variants: Vec<_> = evaluators.iter().map(|it| ident(&names::variant(&it.name))).collect();
        let texts = evaluators.iter().map(|it| &it.name);
        quote! {
            #heading
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum #name { #(#docs #variants,)* }

            impl super::rt::Choice for #name {
                const NAME: &'static ::core::primitive::str = #text;

                #[inline]
                fn named(name: &::core::primitive::str) -> ::core::option::Option<Self> {
                    match name {
                        #(#texts => ::core::option::Option::Some(Self::#variants),)*
                        _ => ::core::option::Option::None,
                    }
                }
            }
        }
    });
    quote! {
        /// An enum of each choice's evaluators, for `Brain::picked_in`.
        pub mod choices { #(#enums)* }
    }
}

impl Out<'_> {
    pub(super) fn interface(&self) -> TokenStream {
        [self.enums(), self.blackboard(), self.records(), self.tasks(), self.senses_trait(), self.sending()]
            .into_iter()
            .collect()
    }

    fn enums(&self) -> TokenStream {
        let mut tokens = TokenStream::new();
        let mut inline: [BTreeMap<&str, Vec<(&str, EnumId)>>; 2] = Default::default();
        for (id, declared) in self.program.interface.enums.entries() {
            match &declared.name {
                EnumName::Declared(name) | EnumName::Key(name) => tokens.extend(self.users_enum(name, id)),
                EnumName::Field { list, field } => inline[0].entry(list).or_default().push((field, id)),
                EnumName::Param { task, param } => inline[1].entry(task).or_default().push((param, id)),
            }
        }
        for (module, owners) in ["fields", "params"].into_iter().zip(inline).filter(|(_, owners)| !owners.is_empty()) {
            let owners = owners.into_iter().map(|(owner, enums)| {
                let (doc, name) = (doc(&format!("Those of `{owner}`."), ""), ident(&names::value(owner)));
                let enums = enums.into_iter().map(|(name, id)| self.users_enum(name, id));
                quote!(#doc pub mod #name { #(#enums)* })
            });
            let doc = doc(&format!("The enums that are written in place as the types of {module}."), "");
            let module = ident(module);
            tokens.extend(quote!(#doc pub mod #module { #(#owners)* }));
        }
        tokens
    }

    fn users_enum(&self, name: &str, id: EnumId) -> TokenStream {
        let declared = &self.program.interface.enums[id];
        let variants = declared.variants.iter().map(|variant| (&variant.name, &variant.doc));
        [doc(&declared.doc, &format!("The enum `{name}`.")), plain_enum(&names::ty(name), variants, true)]
            .into_iter()
            .collect()
    }

    fn blackboard(&self) -> TokenStream {
        let keys = &self.program.interface.keys;
        let fields = self.public_fields(keys.iter(), "self");
        let defaults = keys.iter().map(|key| {
            let parts: Vec<Value> = key.default.iter().map(|&word| Value::Literal(key.ty.kind(), word)).collect();
            let (name, value) = (ident(&names::value(&key.name)), self.assemble(key.ty, &parts, "self"));
            quote!(#name: #value,)
        });
        quote! {
            /// One agent's typed memory.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Blackboard { #fields }

            impl ::core::default::Default for Blackboard {
                fn default() -> Self {
                    Self { #(#defaults)* }
                }
            }
        }
    }

    pub(super) fn public_fields<'v>(
        &self,
        fields: impl IntoIterator<Item = &'v Variable>,
        module: &str,
    ) -> TokenStream {
        let field = |field: &Variable| {
            let (doc, name) = (doc(&field.doc, &format!("`{}`", field.name)), ident(&names::value(&field.name)));
            let ty = self.type_path(field.ty, module);
            quote!(#doc pub #name: #ty,)
        };
        fields.into_iter().map(field).collect()
    }

    /// `id` is the doc comment of that field, and `more` are fields after the list's own.
    pub(super) fn record_struct(&self, list: &List, id: &str, more: &TokenStream) -> TokenStream {
        let (heading, id) = (doc(&list.doc, &format!("A record of `{}`.", list.name)), doc(id, ""));
        let (name, fields) = (ident(&names::ty(&list.name)), self.public_fields(&list.fields, "super"));
        quote! {
            #heading
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct #name { #id pub id: super::rt::Entity, #fields #more }
        }
    }

    fn records(&self) -> TokenStream {
        let lists = &self.program.interface.lists;
        let id = "Tells the record from the others, from one tick to the next.";
        let records = lists.iter().map(|list| self.record_struct(list, id, &TokenStream::new()));
        let module = quote! {
            /// The records of the target lists.
            pub mod targets { #(#records)* }
        };
        if lists.is_empty() { TokenStream::new() } else { module }
    }

    fn tasks(&self) -> TokenStream {
        let tasks = &self.program.interface.tasks;
        let names = plain_enum("Task", tasks.iter().map(|task| (&task.name, &task.doc)), false);
        let methods = tasks.iter().map(|task| {
            let (doc, name) = (doc(&task.doc, &format!("The task `{}`.", task.name)), ident(&names::task(&task.name)));
            let params = task.params.iter().map(|param| ident(&names::param(&param.name)));
            let types = task.params.iter().map(|param| self.type_path(param.ty, "self"));
            quote!(#doc fn #name(&mut self, step: &mut rt::Step<'_, Blackboard> #(, #params: #types)*) -> rt::Status;)
        });
        quote! {
            /// Names a task.
            #names

            /// The graph's tasks, which the game implements.
            pub trait Tasks {
                #(#methods)*

                /// Ends a task that was running and will not be called again.
                fn abort(&mut self, step: &mut rt::Step<'_, Blackboard>, task: Task) {
                    let _ = (step, task);
                }
            }
        }
    }

    fn senses_trait(&self) -> TokenStream {
        let interface = &self.program.interface;
        let record = |list| lexed(&names::record_path(interface, list));
        let lists = interface.lists.entries().map(|(id, list)| {
            let doc = doc(&list.doc, &format!("Calls `visit` with each record of `{}`.", list.name));
            let (name, record) = (ident(&names::value(&list.name)), record(id));
            let slice = names::slice(interface, &list.name).map(|name| ident(&name)).into_iter();
            quote! {
                #doc fn #name(&self, agent: usize, blackboard: &Blackboard, visit: impl ::core::ops::FnMut(#record));

                #(
                    /// The same records, if the game keeps them side by side. A slice is scored faster.
                    fn #slice(&self, agent: usize, blackboard: &Blackboard) -> ::core::option::Option<&[#record]> {
                        let _ = (agent, blackboard);
                        ::core::option::Option::None
                    }
                )*
            }
        });
        let factors = interface.factors.iter().map(|factor| {
            let doc = doc(&factor.doc, &format!("The factor `{}`, which is then clamped to 0 to 1.", factor.name));
            let (name, record) = (ident(&names::value(&factor.name)), factor.of.map(record).into_iter());
            quote!(#doc fn #name(&self, agent: usize, blackboard: &Blackboard #(, record: &#record)*) -> f32;)
        });
        let senses = quote! {
            /// What the graph asks of the game. Any call may be skipped, so none may have side effects.
            pub trait Senses { #(#lists)* #(#factors)* }
        };
        if self.has_senses() { senses } else { TokenStream::new() }
    }
}
