//! Packs a recording and the viewer into one page.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::Replay;
use crate::frame::FrameData;
use crate::replay::Stage;

/// The viewer's modules, each after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("../page/elements.js"),
    include_str!("../page/recording.js"),
    include_str!("../page/paint.js"),
    include_str!("../page/map.js"),
    include_str!("../page/inspector.js"),
    include_str!("../page/panels.js"),
    include_str!("../page/viewer.js"),
];

#[derive(Serialize)]
struct Scene<'a> {
    stage: &'a Stage,
    frames: &'a [FrameData],
    shapes: Vec<&'a String>,
    counters: Vec<&'a String>,
}

/// Each mind is packed apart, so that the page unpacks only those that are clicked.
#[derive(Serialize)]
struct Packed {
    version: u32,
    scene: String,
    minds: BTreeMap<u32, String>,
}

/// Base64 also means that no text of the game's can end the page's script.
fn pack(text: &str) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 5))
}

impl Replay {
    /// The recording alone, as the JSON that a [live page](Self::live_page) passes to `viewer.show`.
    pub fn to_json(&self) -> String {
        let (shapes, counters) = (self.shapes.iter().collect(), self.counters.iter().collect());
        let scene = Scene { stage: &self.stage, frames: &self.frames, shapes, counters };
        let scene = pack(&serde_json::to_string(&scene).expect("a scene is plain data"));
        let minds = self.minds.iter().map(|(&id, mind)| (id, pack(&mind.lines))).collect();
        serde_json::to_string(&Packed { version: 1, scene, minds }).expect("strings are plain data")
    }

    /// The whole page. It needs no network. `#t=90&select=7` after its address opens it paused at that second.
    pub fn to_html(&self) -> String {
        Self::live_page(&format!("await viewer.open({});", self.to_json()))
    }

    /// The viewer with no recording, driven by `script`: a JavaScript module that can use `viewer` and `element`.
    pub fn live_page(script: &str) -> String {
        let lines = MODULES.iter().chain([&script]).flat_map(|module| module.lines());
        let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
        include_str!("../page/page.html").replacen("/* style */", include_str!("../page/style.css"), 1).replacen(
            "/* script */",
            &script.join("\n"),
            1,
        )
    }
}
