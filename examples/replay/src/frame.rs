//! One moment of a recording.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::{Character, Field, Kind, Replay, Shape};

#[derive(Default, Serialize)]
pub(crate) struct FrameData {
    /// Id, kind, x, y and z of each character in turn.
    characters: Vec<(u32, usize, f32, f32, f32)>,
    shapes: Vec<usize>,
    /// A field's number, and a byte for each of its cells in Base64.
    fields: Vec<(usize, String)>,
    counters: Vec<(usize, f32)>,
    events: Vec<(String, Option<u32>)>,
}

/// The frame being recorded. It shows only what it is told: nothing carries over from the frame before.
pub struct Frame<'a> {
    pub(crate) replay: &'a mut Replay,
}

impl Frame<'_> {
    fn data(&mut self) -> &mut FrameData {
        self.replay.frames.last_mut().expect("a `Frame` is made by adding one")
    }

    /// Shows a character. It glides between frames, so one that is replaced or teleported should get a new id.
    pub fn character(&mut self, id: u32, kind: Kind, position: [f32; 3]) -> Character<'_> {
        let [x, y, z] = position.map(|value| (value * 100.0).round() / 100.0);
        self.data().characters.push((id, kind.0, x, y, z));
        Character::new(self.replay, id)
    }

    /// Draws a shape over the scenery and the fields, and under the characters.
    pub fn shape(&mut self, shape: Shape) {
        let (number, _) = self.replay.shapes.insert_full(serde_json::to_string(&shape).expect("a shape is plain data"));
        self.data().shapes.push(number);
    }

    /// Gives a field's strength, from 0 to 1, in each of its cells.
    pub fn field(&mut self, field: Field, strengths: impl IntoIterator<Item = f32>) {
        let bytes: Vec<u8> = strengths.into_iter().map(|strength| (strength * 255.0).round() as u8).collect();
        self.data().fields.push((field.0, BASE64_STANDARD.encode(bytes)));
    }

    /// Gives a figure that is shown above the map, with its history.
    pub fn counter(&mut self, name: &str, value: f32) {
        let (number, _) = self.replay.counters.insert_full(name.to_owned());
        self.data().counters.push((number, value));
    }

    /// Adds a line to the list of events. Clicking it goes to this frame and selects the character.
    pub fn event(&mut self, text: impl Into<String>, character: Option<u32>) {
        self.data().events.push((text.into(), character));
    }
}
