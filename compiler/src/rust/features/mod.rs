//! The code behind `usgraph`'s optional features and the Bevy plugin. None of it is compiled unless it is asked for.

mod bevy;
mod live;
mod rayon;
mod save;
mod words;

use super::Out;

#[derive(Clone, Debug, Default)]
pub struct Features {
    /// The code is inside `rt::with_serde!`, so it counts only where the runtime has that feature.
    pub serde: bool,
    /// With `trace` or `reload`.
    pub live: Option<Live>,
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

impl Out<'_> {
    /// What goes in the graph's own module.
    pub(super) fn feature_interface(&mut self) {
        if self.features.live.as_ref().is_some_and(|live| live.reload) {
            self.lines("\n#[allow(unused_imports)]\npub use self::machine::reloader;");
        }
        if self.features.bevy {
            self.bevy_interface();
        } else {
            self.parallel();
        }
    }

    /// What goes beside the state machine.
    pub(super) fn feature_machinery(&mut self) {
        let features = self.features;
        if let Some(live) = &features.live {
            self.words();
            self.live(live);
        }
        if features.serde {
            self.lines("\nrt::with_serde! {");
            if features.live.is_none() {
                self.words();
            }
            self.save();
            self.lines("}");
        }
        if features.bevy {
            self.bevy_machinery();
        }
    }

    /// Opens a method of the brain with its way out for an agent that is traced or reloaded. The result ends in a space.
    pub(super) fn if_interpreted(&self, value: &str) -> String {
        match self.features.live {
            Some(_) => format!("if self.live.interpreted() {{\nreturn {value};\n}}\n "),
            None => String::new(),
        }
    }
}
