//! The Bevy side of a graph: its plugin, a type for each task, the `Sensed` component, and the glue to `usgraph-bevy`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::ids::ListId;
use crate::interface::{Event, GameFactor, Interface, Task, Type, Variable};
use crate::program::SlotType;
use crate::rust::text::{doc, ident, lexed};
use crate::rust::values::place;
use crate::rust::{Kin, Out, family, names};

pub(super) fn field(name: &str) -> Ident {
    ident(&names::value(name))
}

/// The field of a sensed record that holds this factor. Beside a field of its own name it is `NAME_factor`, with as many
/// `_` after that as set it apart from the others.
fn factor_field(interface: &Interface, list: ListId, factor: &GameFactor) -> String {
    let is_field = |name: &str| name == "id" || interface.lists[list].fields.iter().any(|field| field.name == name);
    if !is_field(&factor.name) {
        return names::value(&factor.name);
    }
    let mut name = format!("{}_factor", factor.name);
    while is_field(&name) || interface.factors.iter().any(|other| other.of == Some(list) && other.name == name) {
        name.push('_');
    }
    name
}

impl Out<'_> {
    /// Each factor of this list, or of none, with the field that holds it.
    pub(super) fn factor_fields(&self, of: Option<ListId>) -> impl Iterator<Item = (&GameFactor, Ident)> {
        let interface = &self.program.interface;
        let name = move |factor: &GameFactor| {
            of.map_or_else(|| names::value(&factor.name), |list| factor_field(interface, list, factor))
        };
        interface.factors.iter().filter(move |factor| factor.of == of).map(move |factor| (factor, ident(&name(factor))))
    }

    fn public_factors(&self, of: Option<ListId>) -> TokenStream {
        let declare = |(factor, name): (&GameFactor, Ident)| {
            let doc = doc(&factor.doc, &format!("The factor `{}`.", factor.name));
            quote!(#doc pub #name: f32,)
        };
        self.factor_fields(of).map(declare).collect()
    }

    pub(super) fn bevy_interface(&self) -> TokenStream {
        let interface = &self.program.interface;
        let tasks = interface.tasks.iter().map(|task| {
            let (doc, name) = (doc(&task.doc, &format!("The task `{}`.", task.name)), ident(&names::ty(&task.name)));
            let fields = self.public_fields(&task.params, "super");
            quote!(#doc #[derive(Clone, Copy, Debug, PartialEq)] pub struct #name { #fields })
        });
        let lists = interface.lists.iter().map(|list| {
            let doc = doc(&list.doc, &format!("The records of `{}`.", list.name));
            let (name, record) = (field(&list.name), ident(&names::ty(&list.name)));
            quote!(#doc pub #name: rt::bevy::Vec<sensed::#record>,)
        });
        let records = interface.lists.entries().map(|(id, list)| {
            let about_id = "The record is passed over once this has been despawned.";
            self.record_struct(list, about_id, &self.public_factors(Some(id)))
        });
        let events = self.bevy_events();
        let (factors, lazy) = (self.public_factors(None), self.lazy_trait());
        quote! {
            /// Ticks every entity that has this graph's `Brain`.
            pub type Plugin = rt::bevy::GraphPlugin<Brain>;

            /// The tasks with their arguments. An agent has the component `Running<T>` while it runs the task `T`.
            pub mod tasks { #(#tasks)* }

            /// The game's factors and target lists for one agent. Your systems keep this component up to date.
            #[derive(Clone, Debug, Default, PartialEq)]
            pub struct Sensed { #factors #(#lists)* }

            /// The records that `Sensed` holds: each list's fields, and the game's factors for them.
            pub mod sensed { #(#records)* }

            #events
            #lazy
        }
    }

    fn bevy_events(&self) -> Option<TokenStream> {
        let events = &self.program.interface.events;
        let types = events.iter().map(|Event { list, .. }| {
            let (doc, name) = (doc(&list.doc, &format!("The event `{}`.", list.name)), ident(&names::ty(&list.name)));
            let (declared, fields) =
                (self.public_fields(&list.fields, "super"), list.fields.iter().map(|it| field(&it.name)));
            let send = ident(&names::send(&list.name));
            quote! {
                #doc
                #[derive(Clone, Copy, Debug, PartialEq)]
                pub struct #name { #declared }

                impl #name {
                    /// Addresses it to an agent. Trigger the result, or write it as a message.
                    #[must_use]
                    pub fn to(self, agent: super::rt::Entity) -> super::rt::bevy::Sent<Self> {
                        super::rt::bevy::sent(agent, self)
                    }
                }

                impl super::rt::bevy::GraphEvent for #name {
                    type Brain = super::Brain;

                    fn send(self, brain: &mut super::Brain) {
                        brain.#send(#(self.#fields),*);
                    }
                }
            }
        });
        (!events.is_empty()).then(|| {
            quote! {
                /// The events that a game sends to an agent.
                pub mod events { #(#types)* }
            }
        })
    }

    pub(super) fn bevy_machinery(&self) -> TokenStream {
        let interface = &self.program.interface;
        let pair = |task: &Task| {
            let (variant, ty) = (ident(&names::variant(&task.name)), ident(&names::ty(&task.name)));
            quote!(#variant #ty)
        };
        let tasks = interface.tasks.iter().map(pair);
        let plain = interface.tasks.iter().filter(|task| task.params.is_empty()).map(pair);
        let entities = interface.keys.iter().filter(|key| key.ty == Type::Entity).map(|key| field(&key.name));
        let events = interface.events.iter().map(|event| ident(&names::ty(&event.list.name)));
        let methods = interface.tasks.iter().map(|task| {
            let args: Vec<Ident> = (0..task.params.len()).map(|index| format_ident!("arg{index}")).collect();
            let types = task.params.iter().map(|param| self.type_path(param.ty, "super"));
            let (fields, has_args) = (task.params.iter().map(|param| field(&param.name)), !task.params.is_empty());
            let [name, variant, ty] = [names::task, names::variant, names::ty].map(|rename| ident(&rename(&task.name)));
            quote! {
                #[inline]
                fn #name(&mut self, step: &mut rt::Step<'_, Blackboard> #(, #args: #types)*) -> Status {
                    self.called(step, #has_args, Call::#variant(super::tasks::#ty { #(#fields: #args),* }))
                }
            }
        });
        let (senses, reflection) = (self.bevy_senses(), self.bevy_reflection());
        let mapping = self.entity_mapping();
        quote! {
            rt::bevy::implement! {
                tasks: [#(#tasks),*],
                plain: [#(#plain),*],
                entities: [#(#entities),*],
                events: [#(#events),*],
            }

            impl<S> super::Tasks for rt::bevy::Host<'_, Brain, S> {
                fn abort(&mut self, step: &mut rt::Step<'_, Blackboard>, task: super::Task) {
                    self.aborted(step, task);
                }

                #(#methods)*
            }

            #senses
            #mapping
            #reflection
        }
    }

    /// Some slots may hold an event's number, which is no entity that a cloner knows, and so stays.
    pub(super) fn brain_mapping(&self) -> TokenStream {
        let body = if let Kin::Head(members) = self.kin {
            let (variants, modules) = family::paths(members);
            quote!(match brain { #(Brain::#variants(brain) => #modules::map_brain(brain, map),)* })
        } else {
            let slots = self.program.slots.iter().filter(|slot| slot.ty == SlotType::Entity).map(place);
            quote!(#(#slots = #slots.map(&mut map);)*)
        };
        quote!(pub fn map_brain(brain: &mut Brain, mut map: impl FnMut(rt::Entity) -> rt::Entity) { #body })
    }

    /// How a copy of an agent comes to refer to the copies of other entities.
    fn entity_mapping(&self) -> TokenStream {
        let brain = self.brain_mapping();
        let lists = self.program.interface.lists.iter().map(|list| {
            let (name, fields) =
                (field(&list.name), list.fields.iter().filter(|it| it.ty == Type::Entity).map(|it| field(&it.name)));
            quote! {
                for it in &mut sensed.#name {
                    it.id = map(it.id);
                    #(it.#fields = it.#fields.map(&mut map);)*
                }
            }
        });
        quote! {
            #brain

            fn map_sensed(sensed: &mut super::Sensed, mut map: impl FnMut(rt::Entity) -> rt::Entity) {
                #(#lists)*
            }
        }
    }

    /// Declares the graph's data again for `usgraph-bevy`, whose feature decides whether it is reflected.
    fn bevy_reflection(&self) -> TokenStream {
        let (interface, mut tokens) = (&self.program.interface, TokenStream::new());
        let typed = |it: &Variable| {
            let (name, ty) = (field(&it.name), self.type_path(it.ty, "super"));
            let remote = match it.ty {
                Type::Name | Type::Class => quote!(#[reflect(remote = rt::bevy::reflection::remote::Name)]),
                Type::Rotator => quote!(#[reflect(remote = rt::bevy::reflection::remote::Rotator)]),
                _ => TokenStream::new(),
            };
            quote!(#remote #name: #ty,)
        };
        let factors = |of| self.factor_fields(of).map(|(_, name)| quote!(#name: f32,));
        for (id, declared) in interface.enums.entries() {
            let variants = declared.variants.iter().map(|variant| ident(&names::variant(&variant.name)));
            tokens.extend(self.reflect(&names::enum_path(interface, id), &quote!(enum), &quote!(#(#variants,)*)));
        }
        let mut sensed: TokenStream = factors(None).collect();
        for (id, list) in interface.lists.entries() {
            let path = format!("sensed::{}", names::ty(&list.name));
            let fields = list.fields.iter().map(typed).chain(factors(Some(id)));
            tokens.extend(self.reflect(&path, &quote!(struct), &quote!(id: rt::Entity, #(#fields)*)));
            let (name, path) = (field(&list.name), lexed(&path));
            sensed.extend(quote!(#name: rt::bevy::Vec<super::#path>,));
        }
        let component = quote!(#[reflect(Component, Default)] struct);
        tokens.extend(self.reflect("Blackboard", &component, &interface.keys.iter().map(typed).collect()));
        tokens.extend(self.reflect("Sensed", &component, &sensed));
        tokens
    }

    /// `path` is from the graph's module.
    fn reflect(&self, path: &str, keyword: &TokenStream, members: &TokenStream) -> TokenStream {
        let known_as = format!("{}::{path}", names::value(&self.program.interface.name));
        let (module, name) = known_as.rsplit_once("::").expect("it starts with the graph's name");
        let (path, name) = (lexed(path), ident(name));
        quote!(rt::bevy::reflect! { #module, super::#path, #keyword #name { #members } })
    }
}
