//! A recording: what stays the same throughout, and the frames.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::Serialize;

use crate::frame::FrameData;
use crate::mind::Mind;
use crate::{Colour, Frame, Plot, Shape};

/// How a kind of character is drawn.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Icon {
    /// A disc.
    Dot,
    /// An arrowhead that points the way it last moved.
    Arrow,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
}

/// A kind of character, from [`Replay::kind`].
#[derive(Clone, Copy, Debug)]
pub struct Kind(pub(crate) usize);

/// Something that spreads over the map, from [`Replay::field`].
#[derive(Clone, Copy, Debug)]
pub struct Field(pub(crate) usize);

/// What stays the same from frame to frame. `page/recording.js` reads it.
#[derive(Default, Serialize)]
pub(crate) struct Stage {
    pub title: String,
    caption: String,
    size: [f32; 2],
    start: f32,
    period: f32,
    speed: f32,
    floors: Vec<(String, f32)>,
    kinds: Vec<(String, Colour, Icon, f32)>,
    keys: Vec<(String, Colour)>,
    fields: Vec<(String, Colour, Vec<Shape>)>,
    scenery: Vec<Shape>,
    pub names: BTreeMap<u32, String>,
    selected: Option<u32>,
    plots: Vec<String>,
}

/// A game being recorded.
#[derive(Default)]
pub struct Replay {
    pub(crate) stage: Stage,
    pub(crate) frames: Vec<FrameData>,
    /// Each distinct shape as JSON. Most shapes last many frames, which then hold only its number.
    pub(crate) shapes: IndexSet<String>,
    pub(crate) counters: IndexSet<String>,
    pub(crate) minds: BTreeMap<u32, Mind>,
}

impl Replay {
    /// Starts a recording of a map from the origin to `size`, with `period` seconds of game time between frames.
    pub fn new(title: impl Into<String>, size: [f32; 2], period: f32) -> Self {
        Self { stage: Stage { title: title.into(), size, period, speed: 1.0, ..Stage::default() }, ..Self::default() }
    }

    /// Sets the sentence or two under the title.
    pub fn caption(&mut self, caption: impl Into<String>) {
        self.stage.caption = caption.into();
    }

    /// Sets the game time of the first frame, in seconds.
    pub fn starts_at(&mut self, seconds: f32) {
        self.stage.start = seconds;
    }

    /// Sets how many seconds of the game play in one second, until the viewer changes it.
    pub fn speed(&mut self, speed: f32) {
        self.stage.speed = speed;
    }

    /// Chooses the character that is shown when the page opens.
    pub fn select(&mut self, id: u32) {
        self.stage.selected = Some(id);
    }

    /// Adds a floor, lowest first, with a panel of its own. A point belongs to the highest floor at or below it.
    pub fn floor(&mut self, name: impl Into<String>, z: f32) {
        self.stage.floors.push((name.into(), z));
    }

    /// Adds something that is drawn under every frame.
    pub fn scenery(&mut self, shape: Shape) {
        self.stage.scenery.push(shape);
    }

    /// Adds a kind of character to the legend. `radius` is in the game's units; icons stay visible at any zoom.
    pub fn kind(&mut self, name: impl Into<String>, colour: Colour, icon: Icon, radius: f32) -> Kind {
        self.stage.kinds.push((name.into(), colour, icon, radius));
        Kind(self.stage.kinds.len() - 1)
    }

    /// Explains in the legend what shapes of this colour are.
    pub fn key(&mut self, name: impl Into<String>, colour: Colour) {
        self.stage.keys.push((name.into(), colour));
    }

    /// Adds something that spreads, such as gas or fire. [`Frame::field`] says how strongly it tints each cell.
    pub fn field(&mut self, name: impl Into<String>, colour: Colour, cells: impl IntoIterator<Item = Shape>) -> Field {
        self.stage.fields.push((name.into(), colour, cells.into_iter().collect()));
        Field(self.stage.fields.len() - 1)
    }

    /// Shows a plot under the map.
    pub fn plot(&mut self, plot: &Plot) {
        self.stage.plots.push(plot.to_dark_svg());
    }

    /// Starts the next frame.
    pub fn frame(&mut self) -> Frame<'_> {
        self.frames.push(FrameData::default());
        Frame { replay: self }
    }
}
