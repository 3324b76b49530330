//! Finds what `usgraph`'s features ask of the generated code. That crate passes them on to this one.

use usgraph_compiler::build::DiskLoader;
use usgraph_compiler::check::{Checked, Loaded, Loader, Origin};
use usgraph_compiler::rust::{Features, Live, LiveFile};

/// Reads from the disk, and notes the answers so that a running game can give them again.
pub struct Reading {
    disk: DiskLoader,
    loaded: Vec<String>,
}

impl Loader for Reading {
    fn identify(&mut self, name: &str) -> String {
        self.disk.identify(name)
    }

    fn load(&mut self, from: &Origin, path: &str) -> Result<Loaded, String> {
        self.disk.load(from, path).inspect(|loaded| self.loaded.push(loaded.origin.identity.clone()))
    }
}

impl Reading {
    pub fn new(disk: DiskLoader) -> Self {
        Self { disk, loaded: Vec::new() }
    }

    pub fn features(&self, checked: &Checked, inline: bool, bevy: bool) -> Features {
        let (trace, reload) = (cfg!(feature = "trace"), cfg!(feature = "reload"));
        let live = (trace || reload).then(|| {
            let files = checked.sources.iter().zip(&checked.identities).enumerate();
            let files = files.map(|(index, (source, identity))| LiveFile {
                name: source.name.clone(),
                path: (reload && !(inline && index == 0)).then(|| identity.clone()),
                text: source.text.clone(),
            });
            let uses = self.loaded.iter().filter_map(|used| checked.identities.iter().position(|it| it == used));
            // The builder's folders stay out of a game that only traces.
            let base = if reload { self.disk.base.to_string_lossy().into_owned() } else { String::new() };
            Live { trace, reload, files: files.collect(), uses: uses.collect(), base }
        });
        Features { serde: cfg!(feature = "serde"), live, bevy }
    }
}
