//! What a map is drawn from. Sizes are in the game's units.

use serde::Serialize;

use crate::Colour;

/// Something to draw. It appears on the floor of its first point; a sphere appears on every floor that it cuts.
#[derive(Clone, Debug, Serialize)]
pub struct Shape {
    form: &'static str,
    points: Vec<[f32; 3]>,
    size: f32,
    colour: Colour,
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<Colour>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dashed: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
}

impl Shape {
    fn new(form: &'static str, points: Vec<[f32; 3]>, size: f32) -> Self {
        Self { form, points, size, colour: Colour::GREY, outline: None, dashed: false, label: String::new() }
    }

    /// A rectangle from its corner of least `x` and `y`.
    pub fn rect([x, y, z]: [f32; 3], [width, height]: [f32; 2]) -> Self {
        Self::new("rect", vec![[x, y, z], [x + width, y + height, z]], 0.0)
    }

    /// A filled polygon.
    pub fn polygon(corners: impl IntoIterator<Item = [f32; 3]>) -> Self {
        Self::new("polygon", corners.into_iter().collect(), 0.0)
    }

    /// A disc.
    pub fn circle(centre: [f32; 3], radius: f32) -> Self {
        Self::new("circle", vec![centre], radius)
    }

    /// A shaded ball, drawn as its section through each floor.
    pub fn sphere(centre: [f32; 3], radius: f32) -> Self {
        Self::new("sphere", vec![centre], radius)
    }

    /// A line with round ends, such as a tunnel, a shot or a route. A width of 0 is a hairline at any zoom.
    pub fn path(points: impl IntoIterator<Item = [f32; 3]>, width: f32) -> Self {
        Self::new("path", points.into_iter().collect(), width)
    }

    /// A diagonal cross, such as marks a death.
    pub fn cross(centre: [f32; 3], radius: f32) -> Self {
        Self::new("cross", vec![centre], radius)
    }

    /// Words on the map, the same size at any zoom.
    pub fn text(centre: [f32; 3], text: impl Into<String>) -> Self {
        Self::new("text", vec![centre], 0.0).label(text)
    }

    /// Sets the colour of the inside, the line or the words.
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// Adds a thin edge.
    pub fn outline(self, colour: Colour) -> Self {
        Self { outline: Some(colour), ..self }
    }

    /// Dashes the line or the edge.
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Adds words: below a round shape, and in the middle of any other.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}
