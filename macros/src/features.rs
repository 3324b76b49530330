//! Finds what `usgraph`'s features ask of the generated code. That crate passes them on to this one.

use std::path::Path;

use usgraph_compiler::check::Checked;
use usgraph_compiler::record::Description;
use usgraph_compiler::rust::{Features, Live};
use usgraph_program::program::Program;

/// `base` is what the name of the graph's file is relative to.
pub fn features(checked: &Checked, program: &Program, base: &Path, inline: bool, bevy: bool) -> Features {
    let record = cfg!(feature = "record").then(|| Description::new(checked, program));
    Features { record, serde: cfg!(feature = "serde"), live: live(checked, program, base, inline), bevy }
}

#[cfg(any(feature = "reload", feature = "trace"))]
fn live(checked: &Checked, program: &Program, base: &Path, inline: bool) -> Option<Live> {
    let (trace, reload) = (cfg!(feature = "trace"), cfg!(feature = "reload"));
    // The builder's folders and the graph's text stay out of a game that only traces.
    let files = checked.sources.iter().zip(&checked.identities).enumerate();
    let files = files.map(|(index, (source, identity))| usgraph_compiler::rust::LiveFile {
        name: source.name.clone(),
        path: (reload && !(inline && index == 0)).then(|| identity.clone()),
        text: if reload { source.text.clone() } else { String::new() },
    });
    let base = if reload { base.to_string_lossy().into_owned() } else { String::new() };
    Some(Live { trace, reload, program: program.to_bytes(), files: files.collect(), base })
}

#[cfg(not(any(feature = "reload", feature = "trace")))]
fn live(_: &Checked, _: &Program, _: &Path, _: bool) -> Option<Live> {
    None
}
