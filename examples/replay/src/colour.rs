//! Colours that read well on the viewer's dark page and on a white plot.

use serde::{Serialize, Serializer};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub(crate) [u8; 4]);

#[expect(missing_docs, reason = "each is its name")]
impl Colour {
    pub const RED: Self = Self::hex(0xF2555A);
    pub const ORANGE: Self = Self::hex(0xF78C3B);
    pub const YELLOW: Self = Self::hex(0xE8B931);
    pub const GREEN: Self = Self::hex(0x3FC380);
    pub const CYAN: Self = Self::hex(0x35C4DC);
    pub const BLUE: Self = Self::hex(0x5B8DF6);
    pub const PURPLE: Self = Self::hex(0xB57BF0);
    pub const GREY: Self = Self::hex(0x8B96A8);
    pub const WHITE: Self = Self::hex(0xF2F5FA);
    pub const FLOOR: Self = Self::hex(0x2A3345);
    pub const WALL: Self = Self::hex(0x505C75);
}

impl Colour {
    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xFF).to_be_bytes())
    }

    /// The same colour with an opacity from 0 to 1.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.0[3] = (opacity * 255.0).round() as u8;
        self
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("#{:08x}", u32::from_be_bytes(self.0)))
    }
}
