//! The code behind `usgraph`'s optional features and the Bevy plugin. None of it is compiled unless it is asked for.

mod bevy;
mod bevy_senses;
mod live;
mod rayon;
mod record;
mod save;
mod words;

use proc_macro2::TokenStream;
use quote::quote;

pub(super) use self::words::to_words;
use super::{Kin, Out};
use crate::record::Description;

#[derive(Clone, Debug, Default)]
pub struct Features {
    /// The code is inside `rt::with_serde!`, so it counts only where the runtime has that feature.
    pub serde: bool,
    /// With `trace` or `reload`.
    pub live: Option<Live>,
    /// Likewise inside `rt::with_record!`.
    pub record: Option<Description>,
    pub bevy: bool,
}

/// What a game needs to interpret its graph, and to watch its files. The runtime's `Embedded` explains each part.
#[derive(Clone, Debug)]
pub struct Live {
    pub trace: bool,
    pub reload: bool,
    pub program: Vec<u8>,
    pub files: Vec<LiveFile>,
    pub base: String,
}

#[derive(Clone, Debug)]
pub struct LiveFile {
    pub name: String,
    pub path: Option<String>,
    pub text: String,
}

impl Features {
    /// Those of a file, which follows the features of the build that includes it.
    pub fn of_file(description: Option<&Description>) -> Self {
        Self { serde: true, record: description.cloned(), ..Self::default() }
    }
}

impl Out<'_> {
    /// What goes in the graph's own module.
    pub(super) fn feature_interface(&self) -> TokenStream {
        let reloads = self.features.live.as_ref().is_some_and(|live| live.reload) && !matches!(self.kin, Kin::Head(_));
        let reloader = reloads.then(|| {
            quote!(
                #[allow(unused_imports)]
                pub use self::machine::reloader;
            )
        });
        let rest = match self.kin {
            Kin::Member(_) => None,
            _ if self.features.bevy => Some(self.bevy_interface()),
            _ => Some(self.parallel()),
        };
        quote!(#reloader #rest)
    }

    /// What goes beside the machine.
    pub(super) fn feature_machinery(&self) -> TokenStream {
        let (features, mut tokens) = (self.features, TokenStream::new());
        let live = features.live.as_ref().filter(|_| !matches!(self.kin, Kin::Head(_)));
        if let Some(live) = live {
            tokens.extend([self.words(), self.live(live)]);
        }
        if features.serde {
            let (words, save) = (live.is_none().then(|| self.words()), self.save());
            tokens.extend(self.gated("with_serde", &quote!(#words #save)));
        }
        tokens.extend(features.record.as_ref().map(|description| self.record(description)));
        if features.bevy {
            tokens.extend(if let Kin::Member(_) = self.kin { self.brain_mapping() } else { self.bevy_machinery() });
        }
        tokens
    }

    /// The way out of a method for a `brain` that is traced or reloaded.
    pub(super) fn if_interpreted(&self, value: &TokenStream) -> Option<TokenStream> {
        self.features.live.as_ref().map(|_| quote!(if brain.live.interpreted() { return #value; }))
    }
}
