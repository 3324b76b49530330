//! Saving: the layout as static tables, `save` and `load`, and serde's traits.

use std::fmt::Debug;

use proc_macro2::TokenStream;
use quote::quote;
use usgraph_runtime::save::{self, Layout};

use crate::interface::Type;
use crate::layout::layout;
use crate::rust::text::lexed;
use crate::rust::{Kin, Out, family, names};

/// Data without text, for which the output of `Debug` is Rust.
fn plain(data: impl Debug) -> TokenStream {
    lexed(&format!("{data:?}"))
}

/// Fields of plain data, from the variables of the same names.
macro_rules! plain_fields {
    ($($field:ident),*) => {
        [$((stringify!($field), plain($field))),*].into_iter().map(|(name, value)| {
            let name = lexed(name);
            quote!(#name: #value,)
        }).collect::<TokenStream>()
    };
}

fn table<T>(rows: &[T], row: impl Fn(&T) -> TokenStream) -> TokenStream {
    let rows = rows.iter().map(row);
    quote!(Borrowed(&[#(#rows),*]))
}

fn scalars(scalars: &[save::Scalar]) -> TokenStream {
    table(scalars, |save::Scalar { name, slot, ty, default }| {
        let ty = match ty {
            save::ValueType::Enum(variants) => {
                let variants = table(variants, |name| quote!(Borrowed(#name)));
                quote!(Enum(#variants))
            }
            other => plain(other),
        };
        let rest = plain_fields!(slot, default);
        quote!(Scalar { name: Borrowed(#name), ty: ValueType::#ty, #rest })
    })
}

fn step(save::Step { path, mark, action, next }: &save::Step) -> TokenStream {
    let action = match action {
        save::Action::Arms { race, arms } => {
            let arms = table(arms, |(strand, start)| lexed(&format!("({strand}, Next::{start:?})")));
            quote!(Arms { race: #race, arms: #arms })
        }
        other => plain(other),
    };
    let (mark, next) = (plain(mark), next.map(plain));
    quote!(Step { path: Borrowed(#path), mark: #mark, action: Action::#action, next: [#(Next::#next),*] })
}

fn layout_table(layout: &Layout) -> TokenStream {
    let frames = table(&layout.frames, |frame| {
        let save::Frame { name, level, start, choice, step, timer, each, event, takes, commit, locals } = frame;
        let (start, locals) = (plain(start), scalars(locals));
        let rest = plain_fields!(level, choice, step, timer, each, event, takes, commit);
        quote!(Frame { name: Borrowed(#name), start: Next::#start, locals: #locals, #rest })
    });
    let choices = table(&layout.choices, |save::Choice { name, evaluators, original, fallback, last, last_record }| {
        let rest = plain_fields!(evaluators, original, fallback, last, last_record);
        quote!(Choice { name: Borrowed(#name), #rest })
    });
    let evaluators = table(&layout.evaluators, |save::Evaluator { frame, cooldown, bars, since }| {
        let (bars, rest) = (table(bars, |it| plain(it)), plain_fields!(frame, cooldown, since));
        quote!(Evaluator { bars: #bars, #rest })
    });
    let strands = table(&layout.strands, |save::Strand { name, levels, step, finished, ticket, wait }| {
        let rest = plain_fields!(levels, step, finished, ticket, wait);
        quote!(Strand { name: Borrowed(#name), #rest })
    });
    let inboxes = table(&layout.inboxes, |save::Inbox { name, most, length, sent, numbers, ages, taken, fields }| {
        let (fields, rest) = (scalars(fields), plain_fields!(most, length, sent, numbers, ages, taken));
        quote!(Inbox { name: Borrowed(#name), fields: #fields, #rest })
    });
    let (steps, levels) = (table(&layout.steps, step), table(&layout.levels, |it| plain(it)));
    let Layout { graph, slots, root, random, .. } = layout;
    let (root, rest) = (plain(root), plain_fields!(slots, random));
    quote! {
        static LAYOUT: rt::save::Layout = {
            use rt::save::{Cow::Borrowed, *};
            Layout {
                graph: Borrowed(#graph), root: Next::#root, #rest
                steps: #steps, frames: #frames, choices: #choices, evaluators: #evaluators, levels: #levels,
                strands: #strands, inboxes: #inboxes,
            }
        };
    }
}

/// An enum is stored by its variant's name, which outlives a change of their order.
fn serde_by_name(path: &str) -> TokenStream {
    let path = lexed(path);
    quote! {
        impl rt::serde::Serialize for super::#path {
            fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(Self::name(*self))
            }
        }

        impl<'de> rt::serde::Deserialize<'de> for super::#path {
            fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                rt::save::deserialize_variant(Self::ALL, Self::name, deserializer)
            }
        }
    }
}

impl Out<'_> {
    pub(super) fn save(&self) -> TokenStream {
        let ([layout, save, load], data) =
            (self.brain_save(), (!matches!(self.kin, Kin::Member(_))).then(|| self.data_saves()));
        quote! {
            #layout

            impl Brain {
                /// The brain's whole state, by the names in its graph. Serializing the brain writes the same.
                #[must_use]
                pub fn save(&self) -> rt::save::Save {
                    #save
                }

                /// The brain that was saved, and whether it must start a new pass because its step has left the graph.
                ///
                /// # Errors
                /// If the save is of another graph, or damaged, or in a newer format.
                pub fn load(save: &rt::save::Save) -> Result<(Self, Option<rt::save::Restart>), rt::save::LoadError> {
                    #load
                }
            }

            impl rt::serde::Serialize for Brain {
                fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    rt::serde::Serialize::serialize(&self.save(), serializer)
                }
            }

            impl<'de> rt::serde::Deserialize<'de> for Brain {
                fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    rt::save::deserialize_brain(Self::load, deserializer)
                }
            }

            #data
        }
    }

    /// The layout, and the bodies of `save` and `load`.
    fn brain_save(&self) -> [TokenStream; 3] {
        if let Kin::Head(members) = self.kin {
            // The last graph also takes a save that is of none of them, and says why it cannot load it.
            let names = members.iter().map(|it| &it.interface.name).take(members.len() - 1);
            let (patterns, (variants, modules)) =
                (names.map(|name| quote!(#name)).chain([quote!(_)]), family::paths(members));
            let load = quote!(match save.graph() {
                #(#patterns => #modules::Brain::load(save).map(|(brain, restart)| (Self::#variants(brain), restart)),)*
            });
            return [TokenStream::new(), family::each(members, &quote!(brain.save())), load];
        }
        let live_save = self.if_interpreted(&quote!(rt::live::save(brain)));
        let live_load = self.features.live.as_ref().map(|_| {
            quote!(if let Some(loaded) = rt::live::load(&mut brain, save) {
                return loaded.map(|restart| (brain, restart));
            })
        });
        let load = quote! {
            let mut brain = Self::new(0);
            #live_load
            let (words, restart) = LAYOUT.load(save)?;
            set_slots(&mut brain, &words);
            Ok((brain, restart))
        };
        [layout_table(&layout(self.program)), quote!(let brain = self; #live_save LAYOUT.save(&slots(brain))), load]
    }

    /// For the blackboard and the enums.
    fn data_saves(&self) -> TokenStream {
        let (interface, keys) = (&self.program.interface, self.key_table());
        let enums = interface.enums.ids().map(|id| names::enum_path(interface, id)).chain(["Task".to_owned()]);
        let graphs = matches!(self.kin, Kin::Head(_)).then(|| "Graph".to_owned());
        let (enums, name) = (enums.chain(graphs).map(|path| serde_by_name(&path)), &interface.name);
        quote! {
            #keys
            #(#enums)*

            impl rt::serde::Serialize for Blackboard {
                fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    rt::save::serialize_blackboard(#name, KEYS, |cell| read_cell(self, cell), serializer)
                }
            }

            impl<'de> rt::serde::Deserialize<'de> for Blackboard {
                fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let mut blackboard = Self::default();
                    let write = |cell, word| write_cell(&mut blackboard, cell, word);
                    rt::save::deserialize_blackboard(#name, KEYS, write, deserializer)?;
                    Ok(blackboard)
                }
            }
        }
    }

    fn key_table(&self) -> TokenStream {
        let interface = &self.program.interface;
        let names = interface.keys.iter().map(|key| &key.name);
        let types = interface.keys.iter().map(|key| match key.ty {
            Type::Enum(id) => {
                let variants = interface.enums[id].variants.iter().map(|variant| &variant.name);
                quote!(Enum(&[#(#variants),*]))
            }
            Type::Class => quote!(Name),
            other => plain(other),
        });
        quote!(static KEYS: &[rt::save::Key] = &[#((#names, rt::save::KeyType::#types)),*];)
    }
}
